"""Holds a data folder and keeps its servers running."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
import psutil

from mus.cli.launcher.child import Child, Program
from mus.cli.launcher.data_folder import DataFolder, LaunchRecord, RecordedChild
from mus.cli.launcher.processes import ProcessId

_SHORTEST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
_STEADY_AFTER = 3.0


class Supervisor:
    def __init__(self, folder: DataFolder, sockets: Path) -> None:
        self.folder = folder
        self.sockets = sockets
        self.children: list[Child] = []
        self.resources = ExitStack()
        self._record = LaunchRecord(folder.identity, ProcessId.of(os.getpid()))
        self._pauses: dict[Child, float] = {}
        self._due: dict[Child, float] = {}
        folder.write_record(self._record)

    def start(self, program: Program) -> Child:
        child = Child(program)
        self.children.append(child)
        self._note(child)
        return child

    def publish(self, url: str, environment: dict[str, str]) -> None:
        """Tell other commands how to reach this server."""
        self._record.url = url
        self._record.environment = environment
        self.folder.write_record(self._record)

    def revive(self) -> None:
        """Start again whatever has died, more slowly if it keeps dying."""
        for child in self.children:
            if child.is_running():
                continue
            if child not in self._due:
                self._schedule(child)
            if time.monotonic() >= self._due[child]:
                self._restart(child)

    def stop(self) -> None:
        """Stop every child: the API and workers first, since they need Postgres and Redis."""
        for first in (True, False):
            group = [child for child in self.children if child.program.stops_first == first]
            for child in group:
                child.ask_to_stop()
            for child in group:
                child.wait_or_kill()
        self.resources.close()
        self.folder.drop_record()

    def _schedule(self, child: Child) -> None:
        name = child.program.name
        click.echo(f"{name} stopped: {child.cause_of_death()}. Starting it again.", err=True)
        steady = time.monotonic() - child.started > _STEADY_AFTER
        pause = 0 if steady else 2 * self._pauses.get(child, 0)
        self._pauses[child] = min(max(pause, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        self._due[child] = time.monotonic() + self._pauses[child]

    def _restart(self, child: Child) -> None:
        try:
            child.start()
            del self._due[child]
            self._note(child)
        except OSError as error:  # A full disk, say: the other servers go on.
            click.echo(f"Trouble starting {child.program.name}: {error}", err=True)
            if not child.is_running():
                self._due[child] = time.monotonic() + _LONGEST_PAUSE

    def _note(self, child: Child) -> None:
        program = child.program
        with suppress(psutil.NoSuchProcess):
            self._record.children[program.name] = RecordedChild(
                ProcessId.of(child.process.pid), int(program.stop_signal), program.patience
            )
        self.folder.write_record(self._record)


@contextmanager
def supervising(path: Path) -> Iterator[Supervisor]:
    """Take a data folder. Whatever is started on it is stopped on the way out."""
    folder = DataFolder(path)
    with folder.locked():
        _end_leftovers(folder)
        with folder.sockets() as sockets:
            supervisor = Supervisor(folder, sockets)
            try:
                yield supervisor
            finally:
                supervisor.stop()


def _end_leftovers(folder: DataFolder) -> None:
    """Stop any children that an earlier launcher left running when it was killed."""
    if record := folder.read_record():
        for child in record.children.values():  # One that is frozen would hold up the others.
            child.process.send(signal.SIGCONT)
        for child in reversed(record.children.values()):
            child.process.end(child.stop_signal, child.patience)
