"""Telling a process from a later one with the same id, and ending it."""

import ctypes
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self

import msgspec
import psutil

_PR_SET_PDEATHSIG = 1


class ProcessId(msgspec.Struct, frozen=True):
    pid: int
    started: float

    @classmethod
    def of(cls, pid: int) -> Self:
        # Linux counts from the boot, whose date moves whenever the clock is set.
        origin = psutil.boot_time() if sys.platform == "linux" else 0
        return cls(pid, round(psutil.Process(pid).create_time() - origin, 2))

    def is_running(self) -> bool:
        try:
            same = self == self.of(self.pid)
            return same and psutil.Process(self.pid).status() != psutil.STATUS_ZOMBIE
        except psutil.Error:
            return False

    def environment(self) -> dict[str, str]:
        try:
            return psutil.Process(self.pid).environ()
        except psutil.Error:
            return {}

    def send(self, number: int) -> None:
        if self.is_running():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def end(self, request: int, patience: float) -> None:
        """Ask the process to stop, then kill it and the group that it leads."""
        self.send(signal.SIGCONT)
        self.send(request)
        if not wait_until(lambda: not self.is_running(), patience):
            kill_group(self.pid)
            wait_until(lambda: not self.is_running(), patience)


def kill_group(leader: int) -> None:
    # macOS answers "not permitted" for a group that holds only zombies.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def signal_when_orphaned(number: int) -> Callable[[], object] | None:
    """A `preexec_fn` that has Linux signal the child if its parent is killed outright."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(number))


def wait_until(condition: Callable[[], bool], seconds: float, every: float = 0.02) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(every)
    return True
