"""The `mus` command, and the launcher of local servers."""

import gc
import os

# Set before any program's imports, during which the collector would run hundreds of times and
# find nothing. Later, one bracket is thousands of short-lived dicts, which die without it.
gc.set_threshold(20_000)

# Our matrices are small. numpy's own threads would triple the CPU that they take, on cores that
# moves need.
for _library in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")
