"""Installs a server from conda-forge, once, into a folder that no cleaner empties."""

import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import platformdirs

from mus.cli.launcher.account import is_root
from mus.cli.launcher.errors import LaunchError, last_words

# Packages have their folder's name built in, so an install cannot be renamed into place.
_COMPLETE = ".complete"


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
    _make_reachable(prefix.parent)
    with (prefix.parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / _COMPLETE).exists():
            click.echo(f"Downloading {package} {major} into {prefix} (only this once).", err=True)
            _download(f"{package} {major}.*", prefix)
    return prefix / "bin"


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
