"""Small models of the chance and of luck. `python -m tests.analysis.baseline` fits them."""
