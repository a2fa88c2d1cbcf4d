import json
import socket

import pytest
from gevent import GreenletExit

from mus.cli.http_server import _write_problem


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [
        (GreenletExit, 503, "stopping"),
        (SystemExit, 503, "stopping"),
        (ValueError, 500, "internal_server_error"),
    ],
)
def test_a_request_cut_short_by_the_end_of_its_process_may_be_tried_again(error, status, code):
    ours, theirs = socket.socketpair()
    with ours, theirs:
        try:
            raise error
        except error:
            _write_problem(ours, 500, "Internal Server Error", "")
        head, body = theirs.recv(1000).split(b"\r\n\r\n")
    assert (int(head.split()[1]), json.loads(body)["code"]) == (status, code)
    assert (b"Retry-After" in head) == (status == 503)
