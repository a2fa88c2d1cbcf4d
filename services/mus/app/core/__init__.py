"""What every use case builds on: the wiring, the write handler and the repositories."""
