"""Reading Server-Sent Events, in process or over HTTP."""

import json
import time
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
