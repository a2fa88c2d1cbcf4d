"""A webhook receiver on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Event, Thread
from typing import NamedTuple

PATIENCE = 30


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.put(Received(self.path, dict(self.headers), body))
        self.server.may_answer.wait(PATIENCE)
        self.send_response(self.server.status)
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.status, self.headers = 204, {}
        self.received = Queue()
        self.may_answer = Event()
        self.may_answer.set()

    def handle_error(self, *_):
        """A sender that has given up is no fault of the receiver's."""

    def next(self):
        return self.received.get(timeout=PATIENCE)

    def taken(self):
        return [self.received.get() for _ in range(self.received.qsize())]


@contextmanager
def receiving(tls=None):
    with Receiver() as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        Thread(target=receiver.serve_forever, args=[0.01]).start()
        try:
            yield receiver
        finally:
            receiver.may_answer.set()
            receiver.shutdown()
