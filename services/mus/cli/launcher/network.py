"""The port that the server listens on, and its address on this machine."""

import errno
import http.client
import socket
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager

from mus.cli.launcher.errors import LaunchError

EVERY_INTERFACE = "0.0.0.0"


def reserve(host: str, port: int) -> socket.socket:
    """Bind the port now, so that one in use is reported before anything is started."""
    with _explained(host, port):
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, kind, _, _, address = min(found, key=lambda one: one[0] != socket.AF_INET)
        listener = socket.socket(family, kind)
        try:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            # gunicorn sets this too late for those who connect while it starts, and each of
            # their replies would wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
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
