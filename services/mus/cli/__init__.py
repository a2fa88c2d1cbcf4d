"""The `mus` command, and the launcher of local servers."""

import gc

# Set before any program's imports, during which the collector would run hundreds of times and
# find nothing. Later, one bracket is thousands of short-lived dicts, which die without it.
gc.set_threshold(20_000)
