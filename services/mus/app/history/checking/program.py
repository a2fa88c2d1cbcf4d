"""A program: `program CPU_SECONDS SECONDS FILE…` runs one check, and writes its verdict as JSON.

Its standard input is a `CheckOrder`, and each FILE is one of that order's descriptors.
"""

import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

NICENESS = 10


def main(cpu_seconds: int, seconds: int, *files: int) -> None:
    _close_all_but({0, 1, 2, *files})
    _restrain(cpu_seconds, seconds)
    # Importing is much of a small check's work, so it too waits for the lower priority.
    from mus.app.history.checking.orders import carry_out

    sys.stdout.buffer.write(carry_out(sys.stdin.buffer.read()))


def _close_all_but(kept: set[int]) -> None:
    """Close what else was inherited, such as the socket that a restarted server must bind."""
    for descriptor in {int(each.name) for each in Path("/dev/fd").iterdir()} - kept:
        with suppress(OSError):  # One was the listing's own.
            os.close(descriptor)


def _restrain(cpu_seconds: int, seconds: int) -> None:
    """Have the kernel keep the time, which it does even if the server has died meanwhile."""
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would keep the names.
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
    signal.alarm(seconds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
