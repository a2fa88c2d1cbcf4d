"""Start a program from a process that serves requests.

Under gevent, `subprocess` forks the whole server and runs its hooks in the copy, which holds up
the loop and fails in a thread. `posix_spawn` does neither.
"""

import os
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count


class SpawnedProcess:
    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], files: Mapping[int, int]
    ) -> None:
        """`files` gives our descriptor for each of the child's. Its standard error is dropped."""
        # By way of numbers above all of these, so that none is overwritten before it is copied.
        spare = dict(zip(files, count(max(*files, *files.values()) + 1), strict=False))
        actions: list[tuple[int | str, ...]] = [
            *((os.POSIX_SPAWN_DUP2, files[theirs], spare[theirs]) for theirs in files),
            *((os.POSIX_SPAWN_DUP2, spare[theirs], theirs) for theirs in files),
            (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
        ]
        self.pid = os.posix_spawn(
            command[0], [*command], environment, file_actions=actions, setsigmask=()
        )
        self.status: int | None = None
        """As `Popen.returncode`."""

    def is_running(self) -> bool:
        self._wait(os.WNOHANG)
        return self.status is None

    def kill(self) -> None:
        if self.is_running():
            with suppress(ProcessLookupError):  # gevent reaps it before it tells us.
                os.kill(self.pid, signal.SIGKILL)
            self._wait(0)

    def _wait(self, options: int) -> None:
        if self.status is None:
            pid, status = os.waitpid(self.pid, options)
            self.status = os.waitstatus_to_exitcode(status) if pid else None
