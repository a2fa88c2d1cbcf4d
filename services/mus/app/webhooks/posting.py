"""One HTTP request to a receiver: to a vetted address, within a deadline, and never redirected.

An HTTP library would look the name up again after the check, and might be told otherwise.
"""

import socket
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from ipaddress import ip_address
from threading import Timer
from typing import NamedTuple

import msgspec
import truststore

from mus.app.webhooks.guard import Address, Networks, Target, permitted, read_target
from mus.rules.refusal import Refusal

CONNECT_SECONDS = 3.0
ANSWER_SECONDS = 15.0
MOST_ADDRESSES = 3
LONGEST_PROBLEM = 4096


class PostResult(NamedTuple):
    """How a request went. The reply's body is left out, lest the log serve to read servers."""

    status: int | None = None
    error: str | None = None
    retry_after: int = 0
    code: str | None = None
    """Of the problem, if the reply is one."""

    @property
    def accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


def _resolve(host: str) -> list[Address]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [ip_address(entry[4][0]) for entry in found]


def _connect(address: Address, port: int) -> socket.socket:
    return socket.create_connection((str(address), port), CONNECT_SECONDS)


@cache
def _tls() -> ssl.SSLContext:
    """Trust what the system trusts. On macOS, Python by itself would not ask the keychain."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


@dataclass(frozen=True)
class Poster:
    allowed: Networks
    resolve: Callable[[str], list[Address]] = _resolve
    connect: Callable[[Address, int], socket.socket] = _connect
    tls: Callable[[], ssl.SSLContext] = _tls
    answer_seconds: float = ANSWER_SECONDS

    def post(self, url: str, headers: Mapping[str, str], body: bytes) -> PostResult:
        try:
            target = read_target(url)
            with self._reach(target) as connection, _deadline(connection, self.answer_seconds):
                return self._exchange(connection, target, headers, body)
        except Refusal as refusal:
            return PostResult(error=refusal.detail)
        except OSError as error:
            return PostResult(error=error.strerror or str(error))
        except (HTTPException, ValueError):
            return PostResult(error="the answer was not HTTP")

    def _reach(self, target: Target) -> socket.socket:
        *first, last = permitted(self.resolve(target.host), self.allowed)[:MOST_ADDRESSES]
        for address in first:
            with suppress(OSError):
                return self.connect(address, target.port)
        return self.connect(last, target.port)

    def _exchange(
        self, connection: socket.socket, target: Target, headers: Mapping[str, str], body: bytes
    ) -> PostResult:
        connection.settimeout(self.answer_seconds)
        if target.secure:
            connection = self.tls().wrap_socket(connection, server_hostname=target.host)
        with connection, closing(HTTPConnection(target.host, target.port)) as http:
            http.sock, http.auto_open = connection, 0
            own = {"Host": target.authority, "Connection": "close"}
            http.request("POST", target.path, body, {**headers, **own})
            with http.getresponse() as reply:
                wait = reply.headers.get("Retry-After", "").strip()[:9]
                seconds = int(wait) if wait.isdecimal() else 0
                return PostResult(reply.status, retry_after=seconds, code=_code_in(reply))


class _ProblemCode(msgspec.Struct):
    code: str


def _code_in(reply: HTTPResponse) -> str | None:
    if reply.headers.get_content_type() == "application/problem+json":
        with suppress(msgspec.DecodeError, RecursionError, HTTPException, OSError, ValueError):
            return msgspec.json.decode(reply.read(LONGEST_PROBLEM), type=_ProblemCode).code
    return None


@contextmanager
def _deadline(connection: socket.socket, seconds: float) -> Iterator[None]:
    """Cut the connection after so long. A socket's own timeout starts anew with each byte."""
    ends = time.monotonic() + seconds
    with connection.dup() as handle:
        timer = Timer(seconds, _cut, [handle])
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if time.monotonic() >= ends:
                raise TimeoutError(f"no answer within {seconds:g} seconds")


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
