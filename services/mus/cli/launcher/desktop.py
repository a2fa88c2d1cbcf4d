"""What the launcher asks of a laptop's desktop: to open a browser, and to stay awake."""

import os
import select
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE
from threading import Thread

from mus.cli.launcher import wsl
from mus.cli.launcher.processes import kill_group

_SECONDS_TO_AGREE = 5


def browser_opener() -> str | None:
    """The program that opens an address, if someone sits at this machine's own screen.

    Not `webbrowser`, which falls back on a text browser that takes over the terminal.
    """
    if "SSH_CONNECTION" in os.environ:
        return None
    if sys.platform == "darwin":
        return shutil.which("open")
    if wsl.is_wsl():
        return shutil.which("wslview") or shutil.which("explorer.exe")
    has_screen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return shutil.which("xdg-open") if has_screen else None


def open_browser(url: str) -> None:
    """Open the address without waiting. The browser outlives the server."""
    if opener := browser_opener():
        Thread(target=_open, args=(opener, url), name="browser", daemon=True).start()


def _open(opener: str, url: str) -> None:
    with suppress(OSError):
        subprocess.run(
            [opener, url], stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )


@contextmanager
def staying_awake() -> Iterator[bool]:
    """Keep the machine from sleeping, and say whether it agreed.

    It stays awake while a `cat` runs, and that ends with its input, even if the launcher is killed.
    """
    command = _inhibitor()
    if not (command and shutil.which(command[0])):
        yield False
        return
    with subprocess.Popen(
        [*command, "cat"], 0, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
    ) as holder:
        try:
            yield _echoes(holder)
        finally:
            kill_group(holder.pid)


def _inhibitor() -> list[str] | None:
    if sys.platform == "darwin":
        return ["caffeinate", "-d", "-i", "-s"]
    if wsl.is_wsl():
        return None  # Windows decides, and Linux would agree in vain.
    return ["systemd-inhibit", "--what=idle:sleep", "--who=Mus", "--why=Phones are using Mus"]


def _echoes(holder: subprocess.Popen[bytes]) -> bool:
    assert holder.stdin and holder.stdout
    try:
        holder.stdin.write(b"?")
    except BrokenPipeError:
        return False
    ready, _, _ = select.select([holder.stdout], [], [], _SECONDS_TO_AGREE)
    return bool(ready) and holder.stdout.read(1) == b"?"
