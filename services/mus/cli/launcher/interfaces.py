"""Which of this machine's addresses a phone in the room can reach. Finding out sends nothing."""

import ipaddress
import re
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import psutil

Interfaces = Mapping[str, Sequence[str]]
"""Each interface's IPv4 addresses, by its name."""

# WSL2 keeps 10.255.255.254 on its loopback interface.
_LOOPBACK = re.compile(r"lo(opback)?\d*(:.*)?")
# VPNs and mobile data, which may well hold the default route, but lead out of the room.
_TUNNELS = (
    *("tun", "utun", "tap", "wg", "tailscale", "zt", "ppp", "ipsec", "gpd", "cscotun"),
    *("nordlynx", "proton", "CloudflareWARP", "ww"),
)
# For containers and virtual machines, unless one holds the default route.
_BRIDGES = (
    *("docker", "podman", "cni", "br-", "bridge", "veth", "virbr", "lxcbr", "lxdbr", "incusbr"),
    *("mpqemubr", "vmnet", "vmenet", "vnic", "vbox"),
)


def read_interfaces() -> Interfaces:
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return {
        name: [one.address for one in addresses if one.family == socket.AF_INET]
        for name, addresses in psutil.net_if_addrs().items()
        if name.partition(":")[0] in up
    }


def default_interface() -> str | None:
    """The interface of the default route. A bar's router may give none."""
    try:
        if sys.platform == "darwin":
            command = ["/sbin/route", "-n", "get", "default"]
            return _in_route_report(subprocess.run(command, capture_output=True, timeout=2).stdout)
        return _in_route_table(Path("/proc/net/route").read_text())
    except (OSError, subprocess.TimeoutExpired):
        return None


def _in_route_report(report: bytes) -> str | None:
    found = re.search(rb"interface: (\w+)", report)
    return found[1].decode() if found else None


def _in_route_table(table: str) -> str | None:
    rows = [line.split() for line in table.splitlines()[1:]]
    defaults = [
        (name.startswith(_TUNNELS), int(metric), name)
        for name, destination, _, _, _, _, metric, mask, *_ in rows
        if destination == mask == "00000000"
    ]
    return min(defaults)[-1] if defaults else None


def likeliest_first(
    interfaces: Interfaces, default: str | None = None, in_use: str | None = None
) -> list[str]:
    """Order the addresses by how likely a phone is to reach them.

    The one `in_use` stays ahead of its equals, since a new one would spoil the printed codes.
    """
    ranked = [
        (
            _doubts(name, ip, default),
            str(ip) != in_use,
            name != default,
            not ip.is_private,
            not name.startswith("w"),
            str(ip),
        )
        for name, addresses in interfaces.items()
        for ip in map(ipaddress.IPv4Address, addresses)
        if not (ip.is_loopback or _LOOPBACK.fullmatch(name))
    ]
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def _doubts(name: str, ip: ipaddress.IPv4Address, default: str | None) -> tuple[bool, bool]:
    virtual = name.startswith(_TUNNELS) or (name.startswith(_BRIDGES) and name != default)
    return virtual, ip.is_link_local


def is_connected(interfaces: Interfaces, default: str | None) -> bool:
    """Whether any address is on a real network, and was given by it."""
    return any(
        not (ip.is_loopback or _LOOPBACK.fullmatch(name) or any(_doubts(name, ip, default)))
        for name, addresses in interfaces.items()
        for ip in map(ipaddress.IPv4Address, addresses)
    )
