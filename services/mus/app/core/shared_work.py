"""Do a tournament's long jobs one at a time, and each once for all who wait for it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from tempfile import SpooledTemporaryFile
from threading import Lock, Timer
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary, finalize

from mus.app.core.cache import BoundedCache
from mus.app.core.slices import sliced

T = TypeVar("T")

IN_MEMORY_BYTES = 2**18
FILES_KEPT = 16
KEPT_SECONDS = 60.0
"""A file may hold a name that is then erased through another process, so none is kept longer."""
BLOCK_BYTES = 2**16


class SharedFile:
    """A temporary file that any number of replies can read at once, each at its own pace."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 (closed with `self`)
        finalize(self, self._file.close)
        self._lock = Lock()
        digest = sha256()
        for chunk in sliced(chunks):
            self._file.write(chunk)
            digest.update(chunk)
        self._file.flush()  # So that a full disk is reported here, and not to a reader.
        self.size = self._file.tell()
        self.digest = digest.hexdigest()

    def __iter__(self) -> Iterator[bytes]:
        for start in sliced(range(0, self.size, BLOCK_BYTES)):
            with self._lock:
                self._file.seek(start)
                block = self._file.read(BLOCK_BYTES)
            yield block


@dataclass
class _Turn:
    lock: Lock = field(default_factory=Lock)


@dataclass
class _Job:
    turn: _Turn
    begun: int = -1
    result: Any = None


class SharedWork:
    """It checks no access. A job's name must tell apart readers who may see different things."""

    def __init__(self, drop_others: Callable[[], None] = lambda: None) -> None:
        """`drop_others` lets go of files that are kept elsewhere, whenever these are dropped."""
        self._drop_others = drop_others
        self._turns: WeakValueDictionary[str, _Turn] = WeakValueDictionary()
        self._jobs: WeakValueDictionary[Hashable, _Job] = WeakValueDictionary()
        self._files: BoundedCache[Hashable, tuple[Hashable, SharedFile]] = BoundedCache(FILES_KEPT)
        self._expiry: Timer | None = None
        self._moments = count()
        self._lock = Lock()

    def result(self, scope: str, name: Hashable, make: Callable[[], T]) -> T:
        """Give what `make` gave in a run that began after this call, and so is not out of date.

        `make` must read the state itself, and ask for no other job of the scope.
        """
        with self._lock:
            asked, turn = next(self._moments), self._turns.setdefault(scope, _Turn())
            job = self._jobs.setdefault((scope, name), _Job(turn))
        with turn.lock:
            if job.begun < asked:
                begun = next(self._moments)
                job.result, job.begun = make(), begun
            return cast("T", job.result)

    def file(
        self, scope: str, name: Hashable, version: Hashable, write: Callable[[], Iterable[bytes]]
    ) -> SharedFile:
        """As `result`, for a file that is also kept for whoever asks with the same version."""

        def kept() -> SharedFile | None:
            known = self._files.get((scope, name))
            return known[1] if known and known[0] == version else None

        def make() -> SharedFile:
            file = kept() or SharedFile(write())
            self._files.put((scope, name), (version, file))
            self.drop_files_soon()
            return file

        return kept() or self.result(scope, name, make)

    def drop_files(self) -> None:
        """Keep none of the files. Each is deleted once its last reader has finished."""
        with self._lock:
            self._files.clear()
            self._drop_others()
            if self._expiry:
                self._expiry.cancel()
            self._expiry = None

    def drop_files_soon(self) -> None:
        """Call this after keeping a file."""
        with self._lock:
            if self._expiry is None:
                self._expiry = Timer(KEPT_SECONDS, self.drop_files)
                self._expiry.daemon = True
                self._expiry.start()
