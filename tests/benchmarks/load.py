"""A load generator light enough to share two cores with the server that it measures."""

import asyncio
import itertools
import json
import re
import socket
from contextlib import closing
from time import perf_counter

LONGEST_RUN_SECONDS = 300

_LENGTH = re.compile(rb"content-length: (\d+)", re.I)
_keys = itertools.count()


def request(method, path, body=None, token=None):
    """The bytes of a request. A write has an idempotency key, as `mus simulate` sends one."""
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\n"
    if token:
        head += f"Authorization: Bearer {token}\r\n"
    if body is None:
        return f"{head}\r\n".encode()
    body = json.dumps(body)
    head += f"Idempotency-Key: bench-{next(_keys)}\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def _whole_reply(received):
    """The body, once it has all come. Anything but success ends the benchmark."""
    head, separator, body = received.partition(b"\r\n\r\n")
    if not separator or len(body) < int(_LENGTH.search(head)[1]):
        return None
    if not head.startswith(b"HTTP/1.1 20"):
        raise RuntimeError(received[:600].decode())
    return body


class _Sender(asyncio.Protocol):
    def __init__(self, requests, done):
        self._requests, self._done, self._received = iter(requests), done, b""

    def connection_made(self, transport):
        self._transport = transport

    def send_next(self):
        if data := next(self._requests, None):
            self._transport.write(data)
        else:
            self._done.set_result(None)
            self._transport.close()

    def data_received(self, data):
        self._received += data
        if _whole_reply(self._received) is not None:
            self._received = b""
            self.send_next()

    def connection_lost(self, error):
        if not self._done.done():
            self._done.set_exception(error or ConnectionError("the server hung up"))


def seconds_to_send(port, queues):
    """Each queue goes down a connection of its own, one request after another."""

    async def run():
        loop = asyncio.get_running_loop()
        done = [loop.create_future() for _ in queues]
        senders = []
        for queue, future in zip(queues, done, strict=True):
            sender = _Sender(queue, future)
            await loop.create_connection(lambda sender=sender: sender, "127.0.0.1", port)
            senders.append(sender)
            # Gives each of the server's processes a chance to take a connection.
            await asyncio.sleep(0.002)
        started = perf_counter()
        for sender in senders:
            sender.send_next()
        await asyncio.wait_for(asyncio.gather(*done), LONGEST_RUN_SECONDS)
        return perf_counter() - started

    return asyncio.run(run())


class Line:
    """One connection, for latencies."""

    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self):
        self._socket.close()

    def send(self, data):
        self._socket.sendall(data)
        received = b""
        while (body := _whole_reply(received)) is None:
            if not (more := self._socket.recv(2**20)):
                raise ConnectionError("the server hung up")
            received += more
        return body

    def milliseconds(self, *requests):
        started = perf_counter()
        for data in requests:
            self.send(data)
        return (perf_counter() - started) * 1000


def line_to(port):
    return closing(Line(port))
