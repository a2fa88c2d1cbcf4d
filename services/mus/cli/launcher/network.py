"""The port that the server listens on, and the addresses by which people reach it."""

import errno
import http.client
import ipaddress
import socket
import urllib.error
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import psutil

from mus.cli.launcher.errors import LaunchError

EVERY_INTERFACE = "0.0.0.0"

# Containers, virtual machines and VPNs, which no phone in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def reserve(host: str, port: int) -> socket.socket:
    """Bind the port now, so that one in use is reported before anything is started."""
    with _explained(host, port):
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        listener = socket.socket(family, kind)
        try:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
        except OSError:
            listener.close()
            raise
    return listener


def listen(listener: socket.socket) -> None:
    with _explained(*listener.getsockname()[:2]):
        listener.listen(socket.SOMAXCONN)


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise LaunchError(f"Cannot listen on {host}: it is not a host name.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LaunchError(
                f"Port {port} on {host} is already in use. Choose another with --port."
            ) from None
        raise LaunchError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def local_url(listener: socket.socket) -> str:
    """The address to use on this machine."""
    host, port = listener.getsockname()[:2]
    host = {EVERY_INTERFACE: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def answers(url: str) -> bool:
    """Whether a GET succeeds. The server is on this machine, so no proxy applies."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        direct.open(url, timeout=2).close()
    except urllib.error.HTTPError as refusal:
        refusal.close()
        return False
    except (OSError, http.client.HTTPException):
        return False
    return True


def lan_addresses() -> list[str]:
    """This machine's addresses on the local network.

    Read from the interfaces: a bar's router may have no route to anywhere.
    """
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    interfaces = {
        name: [one.address for one in addresses if one.family == socket.AF_INET]
        for name, addresses in psutil.net_if_addrs().items()
        if name in up
    }
    return likeliest_first(interfaces)


def likeliest_first(interfaces: Mapping[str, Sequence[str]]) -> list[str]:
    """Order each interface's addresses by how likely a phone is to reach them."""
    ranked = [
        (name.startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, name[0] != "w", str(ip))
        for name, addresses in interfaces.items()
        for ip in map(ipaddress.ip_address, addresses)
        if not ip.is_loopback
    ]
    return [rank[-1] for rank in sorted(ranked)]
