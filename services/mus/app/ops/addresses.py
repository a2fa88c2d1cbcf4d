"""The server's address for other devices: one that is set, or the laptop's, which may change."""

from pathlib import Path

import msgspec

from mus.app.ops.settings import Settings


class Lan(msgspec.Struct, frozen=True):
    """What `mus serve --lan` last saw of the network."""

    addresses: tuple[str, ...]
    """Likeliest first. While not `connected`, those that it last had."""

    port: int
    connected: bool = True
    behind_wsl: bool = False

    @property
    def urls(self) -> list[str]:
        return [f"http://{address}:{self.port}" for address in self.addresses]


def write_lan(file: Path, lan: Lan) -> None:
    draft = file.with_suffix(".new")
    draft.write_bytes(msgspec.json.encode(lan))
    draft.replace(file)


def read_lan(settings: Settings) -> Lan | None:
    try:
        file = settings.lan_file
        return msgspec.json.decode(file.read_bytes(), type=Lan) if file else None
    except OSError:
        return None


def public_urls(settings: Settings) -> list[str]:
    """The address for links and QR codes, then any others. Empty if the server knows none."""
    if settings.public_url:
        return [settings.public_url]
    return lan.urls if (lan := read_lan(settings)) else []
