"""What `mus serve --lan` does for the phones in the room."""

import os
import socket

from mus.cli.launcher import desktop, network, wsl
from mus.cli.launcher.lan import LanWatcher
from mus.cli.launcher.supervisor import Supervisor


class PhoneAccess:
    """Gives phones an address, follows it when it changes, and keeps the laptop awake."""

    def __init__(self, listener: socket.socket, supervisor: Supervisor) -> None:
        host, port = listener.getsockname()[:2]
        self._fixed = os.environ.get("MUS_PUBLIC_URL", "").rstrip("/")
        if not self._fixed and host not in (network.EVERY_INTERFACE, "::"):
            self._fixed = network.local_url(listener)
        self._watcher = None if self._fixed else LanWatcher(supervisor.sockets / "lan.json", port)
        self._awake = supervisor.resources.enter_context(desktop.staying_awake())

    @property
    def environment(self) -> dict[str, str]:
        if self._watcher:
            return {"MUS_LAN_FILE": str(self._watcher.file)}
        return {"MUS_PUBLIC_URL": self._fixed}

    @property
    def urls(self) -> list[str]:
        """Likeliest first. There is none while WSL2 hides the machine."""
        if not self._watcher:
            return [self._fixed]
        return [] if self._watcher.lan.behind_wsl else self._watcher.lan.urls

    @property
    def advice(self) -> list[str]:
        if self._awake:
            sleep = "This machine stays awake while Mus runs, as long as its lid is open."
        else:
            sleep = "Mus cannot keep this machine awake: turn sleep off in its power settings."
        return [*self._network_advice(), sleep]

    def _network_advice(self) -> list[str]:
        lan = self._watcher.lan if self._watcher else None
        if lan and lan.behind_wsl:
            return wsl.steps_to_mirror(lan.port)
        if lan and not lan.connected:
            return ["Phones can hardly reach that address. Join the Wi-Fi, and Mus will follow."]
        return []

    def follow(self) -> None:
        if self._watcher:
            self._watcher.follow()
