import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from mus.cli.client import Client, ClientError, Refused

DROP = None


class Scripted(BaseHTTPRequestHandler):
    """Gives the next status of the script, or hangs up as a killed server does."""

    protocol_version = "HTTP/1.1"

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.seen.append((self.headers["Idempotency-Key"], body, self.client_address))
        status = self.server.script.pop(0)
        if status is DROP:
            self.close_connection = True
            return
        reply = b'{"code": "a_code", "detail": "a cause"}'
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        if status == 429:
            self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@pytest.fixture
def scripted():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.seen, server.retry_after = [], "0"
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_write_is_repeated_under_one_key_and_acknowledged_once(scripted):
    scripted.script, heard = [DROP, 503, 429, 200], []
    with Client(scripted.url, "token", on_acknowledged=heard.append) as client:
        client.post("/move", {"type": "mus"})
    [write] = heard
    assert write.attempts == 4
    assert {seen[:2] for seen in scripted.seen} == {(write.key, b'{"type":"mus"}')}


def test_two_writes_have_two_keys_and_one_connection(scripted):
    scripted.script = [200, 200]
    with Client(scripted.url, "token") as client:
        client.post("/move")
        client.post("/move")
    keys, _, connections = map(set, zip(*scripted.seen, strict=True))
    assert (len(keys), len(connections)) == (2, 1)


@pytest.mark.parametrize("status", [302, 409, 422, 500, 429])
def test_a_refusal_or_too_long_a_wait_is_neither_repeated_nor_acknowledged(scripted, status):
    scripted.script, scripted.retry_after, heard = [status], "3600", []
    with (
        Client(scripted.url, "token", on_acknowledged=heard.append) as client,
        pytest.raises(Refused, match="a cause") as caught,
    ):
        client.post("/move")
    assert (caught.value.status, caught.value.code) == (status, "a_code")
    assert (len(scripted.seen), heard) == (1, [])


def test_a_server_that_is_not_there_is_given_up_on():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        with Client(url, "token", patience=0.1) as client:
            with pytest.raises(ClientError, match="no server answers"):
                client.check()
            with pytest.raises(ClientError, match="stopped answering"):
                client.get("/tournaments")
