"""Python loads this from PYTHONPATH. It moves `time.time` by the seconds that a file holds."""

import mmap
import os
import time
from pathlib import Path

with Path(os.environ["CHAOS_CLOCK"]).open("rb") as file:
    shift = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")

real_time = time.time
time.time = lambda: real_time() + shift[0]
