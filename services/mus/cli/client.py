"""A small client of the HTTP API that can lose its connection without losing or doubling a move."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from typing import Any, Self

import msgspec
import urllib3

from mus.rules.text import Json

# 502 and 504 are a proxy's way of saying that the connection failed.
_PASSING = frozenset({429, 502, 503, 504})
_TIMEOUT = urllib3.Timeout(connect=5, read=30)
_LONGEST_PAUSE = 1.0


class ClientError(Exception):
    """A request has failed for good."""


class Refused(ClientError):
    def __init__(self, request: str, status: int, problem: Json) -> None:
        self.status = status
        self.code = problem.get("code")
        super().__init__(f"{request} got {status}: {problem.get('detail', 'no reason given')}")


class Acknowledged(msgspec.Struct, frozen=True):
    """A write that the server has confirmed, and must therefore keep."""

    method: str
    path: str
    body: Any
    key: str
    reply: Json
    attempts: int
    seconds: float


class Client:
    """An API client that retries, and that threads may share. Paths are below `/api/v1`.

    A request is tried again for `patience` seconds, a write always under its first key.
    `on_acknowledged` is called in the thread that wrote.
    """

    def __init__(
        self,
        url: str,
        token: str,
        *,
        connections: int = 16,
        patience: float = 60,
        on_acknowledged: Callable[[Acknowledged], None] = lambda _: None,
    ) -> None:
        self.url = url.rstrip("/")
        self._token = token
        self._patience = patience
        self._on_acknowledged = on_acknowledged
        self._pool = urllib3.PoolManager(maxsize=connections, retries=False, timeout=_TIMEOUT)
        self._stopped = threading.Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._pool.connection_from_url(self.url).close()

    def stop(self) -> None:
        """Make every thread's next request, or present pause, fail."""
        self._stopped.set()

    def pause(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise ClientError("stopped")

    def check(self) -> None:
        """Fail at once, without retrying, if no server is at the address."""
        try:
            status = self._pool.request("GET", f"{self.url}/healthz").status
        except urllib3.exceptions.HTTPError as error:
            raise ClientError(f"no server answers at {self.url}: {_cause(error)}") from error
        if status != 200:
            raise ClientError(f"{self.url} is no Mus server: /healthz got {status}")

    def get(self, path: str, token: str | None = None) -> Json:
        return self._send("GET", path, None, self._headers(token))[0]

    def items(self, path: str, token: str | None = None) -> Iterator[Json]:
        """A whole list, each page fetched only when it is reached."""
        page = self.get(path, token)
        yield from page["items"]
        while page["next"] is not None:
            page = self.get(f"{path}{'&' if '?' in path else '?'}cursor={page['next']}", token)
            yield from page["items"]

    def post(self, path: str, body: Any = None, token: str | None = None) -> Json:
        return self._write("POST", path, {} if body is None else body, token)

    def put(self, path: str, body: Any, token: str | None = None) -> Json:
        return self._write("PUT", path, body, token)

    def _write(self, method: str, path: str, body: Any, token: str | None) -> Json:
        """Send a write. `body` goes as JSON, unless it is a file's bytes."""
        is_file, key, began = isinstance(body, bytes), str(uuid.uuid4()), time.perf_counter()
        kind = "application/octet-stream" if is_file else "application/json"
        headers = self._headers(token) | {"Content-Type": kind, "Idempotency-Key": key}
        data = body if is_file else msgspec.json.encode(body)
        reply, attempts = self._send(method, path, data, headers)
        seconds = time.perf_counter() - began
        self._on_acknowledged(Acknowledged(method, path, body, key, reply, attempts, seconds))
        return reply

    def _headers(self, token: str | None) -> dict[str, str]:
        return {"Authorization": f"Bearer {token or self._token}"}

    def _send(
        self, method: str, path: str, data: bytes | None, headers: dict[str, str]
    ) -> tuple[Json, int]:
        url, deadline = f"{self.url}/api/v1{path}", time.monotonic() + self._patience
        attempts, pause = 0, 0.0
        while True:
            self.pause(pause)
            attempts, pause = attempts + 1, min(2 * pause or 0.05, _LONGEST_PAUSE)
            try:
                response = self._pool.request(method, url, body=data, headers=headers)
            except urllib3.exceptions.HTTPError as error:
                failure = ClientError(f"{self.url} has stopped answering: {_cause(error)}")
            else:
                if response.status < 300:
                    return msgspec.json.decode(response.data), attempts
                failure = Refused(f"{method} {path}", response.status, _problem(response.data))
                if response.status not in _PASSING:
                    raise failure
                pause = max(pause, _retry_after(response))
            if time.monotonic() + pause > deadline:
                raise failure


def _problem(data: bytes) -> Json:
    try:
        return msgspec.json.decode(data, type=Json)
    except msgspec.DecodeError:
        return {}


def _retry_after(response: urllib3.BaseHTTPResponse) -> int:
    seconds = response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0


def _cause(error: Exception) -> str:
    cause = error.__cause__ or error
    return getattr(cause, "strerror", None) or str(cause)
