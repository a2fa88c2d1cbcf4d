"""A data folder: its lock, its sockets, and the record of what runs on it."""

import fcntl
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.processes import ProcessId


class RecordedChild(msgspec.Struct, frozen=True):
    process: ProcessId
    stop_signal: int
    patience: float


class LaunchRecord(msgspec.Struct):
    """What runs on a folder: for other commands to reach it, and the next start to clear up."""

    folder: str
    launcher: ProcessId
    children: dict[str, RecordedChild] = {}
    url: str | None = None
    environment: dict[str, str] = {}
    """What the launcher added to its own environment, which is never written down."""

    def settings(self) -> dict[str, str]:
        given = self.launcher.environment().items()
        chosen = {name: value for name, value in given if name.startswith("MUS_") and value}
        return {**chosen, **self.environment}


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.cluster = self.path / "postgres"
        self.logs = self.path / "logs"
        self._record = self.path / "running.json"

    @property
    def identity(self) -> str:
        """An id for the folder that survives a rename, and differs for a copy."""
        status = self.path.stat()
        return f"{status.st_dev}:{status.st_ino}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Lock the folder. The kernel holds the lock, so no crash can leave it behind."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = os.open(self.path, os.O_RDONLY | os.O_DIRECTORY)
        except OSError as error:
            reason = "it is a file" if self.path.is_file() else error.strerror
            raise LaunchError(f"Cannot use {self.path} as the data folder: {reason}.") from None
        try:
            self._take(lock)
            yield
        finally:
            os.close(lock)

    def _take(self, lock: int) -> None:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            record = self.read_record()
            where = f" at {record.url}" if record and record.url else ""
            which = f" (process {record.launcher.pid})" if record else ""
            raise LaunchError(f"Mus is already running on {self.path}{where}{which}.") from None

    def read_record(self) -> LaunchRecord | None:
        try:
            record = msgspec.json.decode(self._record.read_bytes(), type=LaunchRecord)
        except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
            return None  # A power cut may tear the file, but ends its processes too.
        # The processes in a copied folder's record belong to the original.
        return record if record.folder == self.identity else None

    def running_server(self) -> LaunchRecord | None:
        record = self.read_record()
        return record if record and record.url and record.launcher.is_running() else None

    def write_record(self, record: LaunchRecord) -> None:
        draft = self._record.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_bytes(msgspec.json.encode(record))
        draft.replace(self._record)

    def drop_record(self) -> None:
        self._record.unlink(missing_ok=True)

    @contextmanager
    def sockets(self) -> Iterator[Path]:
        """A folder for Unix sockets, whose paths may be only about 100 bytes long."""
        folder = self._usual_sockets()
        if _is_own_folder(folder):
            shutil.rmtree(folder)
        try:
            folder.mkdir(mode=0o700)
        except FileExistsError:  # Another user has taken the name.
            folder = Path(tempfile.mkdtemp(prefix="mus-", dir=folder.parent))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _usual_sockets(self) -> Path:
        """The sockets' folder, the same at every start so that clients can reconnect."""
        # Not TMPDIR, which may be long or closed to `nobody`. systemd sets RUNTIME_DIRECTORY.
        base = os.environ.get("RUNTIME_DIRECTORY") or "/tmp"
        digest = hashlib.sha256(self.identity.encode()).hexdigest()[:12]
        return Path(base if os.access(base, os.W_OK) else tempfile.gettempdir(), f"mus-{digest}")


def _is_own_folder(path: Path) -> bool:
    try:
        status = path.lstat()
    except FileNotFoundError:
        return False
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.geteuid()
