"""Tell other programs what happened, to the Standard Webhooks specification."""
