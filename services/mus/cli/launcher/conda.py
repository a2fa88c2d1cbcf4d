"""Installs a server from conda-forge, once, into a folder that no cleaner empties."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import platformdirs

from mus.cli.launcher.account import is_root
from mus.cli.launcher.errors import LaunchError, last_words

# Packages have their folder's name built in, so an install cannot be renamed into place.
_COMPLETE = ".complete"
_MOVED = ".moved"
"""Marks an install that was made in the cache folder, and needs a link there for that reason."""


def server_folders(chosen: Path | None = None) -> list[Path]:
    """Where downloaded servers are looked for. New ones go into the first.

    The other is where release 1.0.0 put them, which must do for a start without the internet.
    """
    if named := chosen or os.environ.get("MUS_CACHE"):
        return [Path(named).expanduser().resolve()]
    if is_root():  # Root's home is closed to the user that Postgres runs as.
        return [Path("/var/lib/mus-servers"), Path("/var/cache/mus")]
    # The same on macOS, whose own folder has a space in its name: conda's packages dislike those.
    shared = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    return [shared / "mus-servers", platformdirs.user_cache_path("mus")]


def installed(package: str, chosen: Path | None = None) -> list[Path]:
    """The `bin` folder of each complete install of a package."""
    return [
        mark.parent / "bin"
        for folder in server_folders(chosen)
        for mark in sorted(folder.glob(f"{package}-*/{_COMPLETE}"), reverse=True)
    ]


def install(package: str, major: int, chosen: Path | None = None) -> Path:
    """Install one major version of a package and return its `bin` folder."""
    prefix = server_folders(chosen)[0] / f"{package}-{major}"
    with _locked(prefix.parent):
        if not (prefix / _COMPLETE).exists():
            click.echo(f"Downloading {package} {major} into {prefix} (only this once).", err=True)
            _download(f"{package} {major}.*", prefix)
    return prefix / "bin"


def move_out_of_cache() -> None:
    """Move what release 1.0.0 downloaded to where no cleaner looks. It needs no internet.

    A link at the old place is made again whenever it is gone. What cannot be moved stays in use.
    """
    safe, *caches = server_folders()
    for cache in caches:
        for mark in list(cache.glob(f"*/{_COMPLETE}")):
            if not mark.parent.is_symlink():
                with suppress(OSError), _locked(safe):
                    _move(mark.parent, safe / mark.parent.name)
        for mark in safe.glob(f"*/{_MOVED}"):
            with suppress(OSError):
                _make_reachable(cache)
                _link(cache / mark.parent.name, mark.parent)


def _move(old: Path, new: Path) -> None:
    if new.exists():
        return
    (old / _MOVED).touch()
    try:
        old.rename(new)
    except OSError:  # The cache is on another disk.
        with tempfile.TemporaryDirectory(dir=new.parent, prefix="download-") as scratch:
            shutil.copytree(old, Path(scratch, new.name), symlinks=True).rename(new)
        os.sync()


def _link(old: Path, new: Path) -> None:
    if not old.is_symlink():
        shutil.rmtree(old, ignore_errors=True)
        old.symlink_to(new)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    _make_reachable(folder)
    with (folder / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _make_reachable(folder: Path) -> None:
    if not folder.exists():
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o755)


def _download(spec: str, prefix: Path) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=prefix.parent, prefix="download-") as scratch:
        # In a process of its own, so that the solver's threads and memory end with it.
        command = [sys.executable, "-P", "-m", "mus.cli.launcher.download", spec, prefix, scratch]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, umask=0o022)
    if done.returncode != 0:
        raise LaunchError(
            f"Could not download {spec} from conda-forge ({last_words(done.stderr)}). "
            "Connect to the internet for this first start, or install Postgres and Redis."
        )
    (prefix / _COMPLETE).touch()
