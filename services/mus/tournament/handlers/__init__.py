"""The handlers of a tournament's commands, and the steps that they share."""
