"""Reading Server-Sent Events, in process or over HTTP."""

import json
import time
import zlib
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

PATIENCE = 30


class Frames:
    def __init__(self, chunks):
        self.chunks = iter(chunks)

    def rest(self):
        """Every frame until the stream ends, which it must."""
        deadline = time.monotonic() + PATIENCE
        for chunk in self.chunks:
            assert time.monotonic() < deadline, "the stream neither ended nor showed it"
            for line in chunk.splitlines():
                if line.startswith(b"data: "):
                    yield json.loads(line.removeprefix(b"data: "))

    def next(self):
        return next(self.rest())

    def until(self, wanted):
        return next(filter(wanted, self.rest()))


@contextmanager
def http_stream(url, path, token=None):
    """Gives the reply and its frames."""
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)) as connection:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        connection.request("GET", f"/api/v1{path}", headers=headers)
        with connection.getresponse() as reply:
            yield reply, Frames(reply)


class PageStream:
    """Reads one of the pages' own streams as their scripts do. Feed it the bytes of the body."""

    def __init__(self, *, gzipped):
        self._unpack = zlib.decompressobj(31).decompress if gzipped else bytes
        self._unread, self._lines = b"", []

    def feed(self, data):
        """Give the events that are now complete, as (name, data). A page's data is its HTML."""
        *events, self._unread = (self._unread + self._unpack(data)).split(b"\n\n")
        return [self._read(event.decode()) for event in events]

    def _read(self, event):
        fields = dict(line.split(": ", 1) for line in event.split("\n"))
        name = fields.get("event", "message")
        if name != "page":
            return name, fields["data"]
        old, self._lines = self._lines, []
        for piece in json.loads(fields["data"]):
            self._lines += [piece] if isinstance(piece, str) else old[slice(*piece)]
        return name, "\n".join(self._lines)
