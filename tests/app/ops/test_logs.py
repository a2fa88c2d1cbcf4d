import json
import logging
import os
import re
import socket
from contextlib import suppress

import pytest

from mus.app.ops import logs
from mus.cli.launcher.processes import wait_until
from tests.support.api import WORKED_DEAL
from tests.support.servers import PATIENCE


def entries(server, **wanted):
    lines = [line for line in server.output.split("\n")[:-1] if line.startswith("{")]
    return [entry for entry in map(json.loads, lines) if wanted.items() <= entry.items()]


def record(message, level=logging.INFO, error=None):
    exc_info = error and (type(error), error, None)
    return logging.LogRecord("mus.test", level, __file__, 1, message, (), exc_info)


def test_a_requests_id_follows_it_into_the_worker(api, server):
    match = api.tournament(2).matches()[0]["id"]
    path = f"/matches/{match}/result"
    request_id = api.send("PUT", path, {"games": [2, 0]}, token=api.admin).headers["X-Request-Id"]

    assert wait_until(lambda: entries(server, message="settled", match=match), PATIENCE)
    [answered] = entries(server, request_id=request_id, message="answered")
    [settled] = entries(server, request_id=request_id, message="settled")
    assert (answered["path"], answered["status"]) == (f"/api/v1{path}", 200)
    assert settled["process"] == server.pid_of("Worker 1") != answered["process"]


@pytest.mark.parametrize(("given", "kept"), [("from-the-proxy.1", True), ('"a b"', False)])
def test_a_callers_own_id_is_kept_if_it_is_plain(api, given, kept):
    reply = api.send("GET", "/key", headers={"X-Request-Id": given})
    assert (reply.headers["X-Request-Id"] == given) == kept


def test_the_log_holds_no_token_and_no_card(api, server):
    begins, cup = len(server.output), api.tournament(2, private=True)
    viewer, match = cup.token("viewer"), cup.matches()[0]["id"]
    api.play(match, {"type": "start", "mode": "dealt"})
    seats = api.claim_seats(match)
    hands = [api.get(f"/matches/{match}", token=seat)["hand"] for seat in seats]
    discard = {"type": "discard", "cards": hands[0]}
    assert api.send("POST", f"/matches/{match}/commands", discard, token=seats[0]).status == 422
    api.play(api.friendly("scribed")["id"], WORKED_DEAL[0])
    for token in (api.admin, cup.organiser, viewer, "mistyped-secret"):
        api.transport("POST", f"/enter/{token}", None, {})
        api.send("GET", "/nothing", token=token)
        api.transport("GET", f"/api/v1/nothing?token={token}", None, {})
    api.transport("GET", f"/pasted/{cup.organiser}/{api.admin}", None, {})
    with socket.create_connection(("127.0.0.1", server.port)) as raw:
        raw.sendall(f"GET /enter/{viewer}\r\n\r\n".encode())  # gunicorn quotes such a line.
        assert b" 400 " in raw.recv(100)
    cup.read()

    log = server.output[begins:]
    assert entries(server, path="/enter/-") and entries(server, logger="gunicorn.error")
    for token in (api.admin, cup.organiser, viewer, "mistyped-secret", *seats):
        assert token.rpartition("_")[2] not in log
    cards = {card for hand in hands for card in hand}
    assert not cards & set(re.findall(r"(?<![\w.:-])\w+", log))
    assert "♠" not in log


def test_an_exception_is_logged_without_what_it_choked_on():
    entry = json.loads(
        logs.LineFormatter("json").format(record("failed", error=KeyError("Ro Rc Re Rb")))
    )
    assert entry["error"] == "KeyError"


def test_a_terminal_gets_plain_lines_and_only_of_trouble():
    assert logs.chosen({}, terminal=True) == ("text", "warning")
    line = logs.LineFormatter("text").format(record("Redis is away", logging.WARNING))
    assert re.fullmatch(r"\d\d:\d\d:\d\d warning Redis is away", line)


def test_a_warning_is_not_repeated_at_once():
    repeats = logs.Repeats()
    assert [repeats.filter(record("away", logging.WARNING)) for _ in range(2)] == [True, False]


def test_a_log_that_nobody_reads_holds_nothing_up():
    out, into = os.pipe()
    with os.fdopen(out, "rb", 0) as reader, os.fdopen(into, "w") as writer:
        handler = logs.Unblocking(writer)
        handler.setFormatter(logs.LineFormatter("json"))
        for _ in range(2000):
            handler.emit(record("x" * 1000))
        os.set_blocking(out, False)
        with suppress(BlockingIOError):
            reader.readall()
        handler.emit(record("again"))
        assert json.loads(reader.readall())["dropped_before"] > 0
