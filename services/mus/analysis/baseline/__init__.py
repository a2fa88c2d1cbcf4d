"""A small model of the chance. `python -m tests.analysis.baseline` fits it."""
