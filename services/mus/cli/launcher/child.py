"""One server process of the launcher's."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mus.cli.launcher.errors import LaunchError, last_words
from mus.cli.launcher.processes import kill_group, signal_when_orphaned, wait_until

_LARGEST_LOG = 5_000_000
# Once glibc has freed one large block it keeps twice as much in hand, and each thread gets a heap
# of its own. A server would then never give back what a large draw or download needed for a moment.
_ALLOCATOR = {
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(2**21),
    "MALLOC_ARENA_MAX": "1",
}


@dataclass(frozen=True)
class Program:
    """How to run a server. Without a `log`, it shares the launcher's standard error."""

    name: str
    command: Sequence[str]
    options: dict[str, Any] = field(default_factory=dict)
    log: Path | None = None
    stop_signal: int = signal.SIGTERM
    patience: float = 5
    stops_first: bool = False
    before_start: Callable[[], None] = lambda: None


class Child:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.start()

    def start(self) -> None:
        program = self.program
        program.before_start()
        self._log_start = _make_room(program.log) if program.log else 0
        environment = {**_ALLOCATOR, **program.options.get("env", os.environ)}
        options: dict[str, Any] = {**program.options, "env": environment}
        with program.log.open("ab") if program.log else nullcontext() as log:
            self.process = subprocess.Popen(
                program.command,
                stdin=subprocess.DEVNULL,
                stdout=log or subprocess.DEVNULL,
                stderr=log,
                # Ctrl-C then reaches the launcher alone, which stops its children in order.
                start_new_session=True,
                preexec_fn=signal_when_orphaned(program.stop_signal),
                **options,
            )
        self.started = time.monotonic()

    def is_running(self) -> bool:
        if self.process.returncode is None and self.process.poll() is not None:
            kill_group(self.process.pid)  # gunicorn's workers would outlive it
        return self.process.returncode is None

    def wait_for(self, answers: Callable[[], bool], seconds: float) -> None:
        if not wait_until(lambda: not self.is_running() or answers(), seconds):
            raise LaunchError(f"{self.program.name} did not answer within {seconds:.0f} seconds.")
        self.check_started()

    def check_started(self) -> None:
        if not self.is_running():
            raise LaunchError(f"{self.program.name} could not start: {self.cause_of_death()}")

    def cause_of_death(self) -> str:
        status = self.process.returncode
        if status < 0:
            return f"signal {-status}"
        if status == 0 or self.program.log is None:
            return f"exit status {status}"
        output = self.program.log.read_bytes()[self._log_start :].decode(errors="replace")
        return f"{last_words(output)} (see {self.program.log})"

    def ask_to_stop(self) -> None:
        self.process.send_signal(self.program.stop_signal)
        self.process.send_signal(signal.SIGCONT)

    def wait_or_kill(self) -> None:
        if not wait_until(lambda: not self.is_running(), self.program.patience):
            kill_group(self.process.pid)
            self.process.wait()


def _make_room(log: Path) -> int:
    """Set a long log aside, and return where the next line will start."""
    log.parent.mkdir(exist_ok=True)
    if log.exists() and log.stat().st_size > _LARGEST_LOG:
        log.replace(log.with_suffix(".old"))
    return log.stat().st_size if log.exists() else 0
