"""A program: `program ORDER CPU_SECONDS SECONDS` verifies the export on its standard input.

ORDER is the descriptor of a file with a `CheckOrder`. The verdict is written as JSON.
"""

import os
import resource
import signal
import sys

NICENESS = 10


def main(order_descriptor: int, cpu_seconds: int, seconds: int) -> None:
    _restrain(cpu_seconds, seconds)
    # Importing is much of a small check's work, so it too waits for the lower priority.
    import msgspec

    from mus.app.history.checking.limits import CheckOrder
    from mus.audit.verdict import as_json, verdict_on

    with os.fdopen(order_descriptor, "rb") as file:
        order = msgspec.msgpack.decode(file.read(), type=CheckOrder)
    sys.stdout.buffer.write(as_json(verdict_on(sys.stdin.buffer, order.key)))


def _restrain(cpu_seconds: int, seconds: int) -> None:
    """Have the kernel keep the time, which it does even if the server has died meanwhile."""
    os.nice(NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would keep the names.
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds + 1))
    signal.alarm(seconds)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
