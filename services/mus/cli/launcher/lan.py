"""Follow the laptop's address on the local network, and tell the API's processes of it."""

import time
from contextlib import suppress
from pathlib import Path

import click

from mus.app.ops.addresses import Lan, write_lan
from mus.cli.launcher import interfaces, wsl
from mus.cli.launcher.errors import LaunchError

SECONDS_BETWEEN_LOOKS = 2


class LanWatcher:
    def __init__(self, file: Path, port: int) -> None:
        self.file = file
        self.lan = _looked_up(Lan((), port, behind_wsl=wsl.is_behind_nat()))
        if not self.lan.addresses:
            raise LaunchError("This machine is on no network. Join the Wi-Fi, or leave out --lan.")
        write_lan(file, self.lan)
        self._due = 0.0

    def follow(self) -> None:
        """Look again, if it is time to."""
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + SECONDS_BETWEEN_LOOKS
        with suppress(OSError):  # A full disk, say: the next look tries again.
            if (lan := _looked_up(self.lan)) != self.lan:
                write_lan(self.file, lan)
                before, self.lan = self.lan, lan
                _announce(before, lan)


def _looked_up(before: Lan) -> Lan:
    found, default = interfaces.read_interfaces(), interfaces.default_interface()
    connected = interfaces.is_connected(found, default)
    if before.addresses and not connected:
        # Wi-Fi drops out, and mostly comes back with the same address.
        return Lan(before.addresses, before.port, False, before.behind_wsl)
    addresses = interfaces.likeliest_first(found, default, next(iter(before.addresses), None))
    return Lan(tuple(addresses), before.port, connected, before.behind_wsl)


def _announce(before: Lan, now: Lan) -> None:
    if now.addresses[0] != before.addresses[0]:
        news = f"This machine's address is now {now.urls[0]}/, and no longer {before.urls[0]}/."
        click.echo(news, err=True)
    elif now.connected != before.connected:
        click.echo(f"The network is {'back' if now.connected else 'gone'}.", err=True)
