"""Viewers cannot take the connections that moves need."""

from contextlib import ExitStack

import pytest

from mus.app.core.context import authenticate
from mus.rules.refusal import Unavailable
from mus.store import pool
from mus.store.viewers import viewing


def test_with_every_viewer_s_connection_taken_a_move_is_made_and_a_read_is_refused(local):
    match = local.friendly("tally")["id"]
    database = local.service.database
    database._pool._patience_seconds = 0.05
    with ExitStack() as viewers:
        with viewing(True), pytest.raises(Unavailable):
            for _ in range(pool.POOL_SIZE):
                viewers.enter_context(database.connection())
        assert local.send("GET", f"/matches/{match}").problem == (503, "busy")
        assert local.play(match, {"type": "stones", "side": 0, "stones": 3})["stones"] == [3, 0]
        with viewing(True):
            authenticate(local.service, local.admin)  # As the desk and the pads do first of all.
            assert database.row("SELECT 1") == (1,)
    assert local.get(f"/matches/{match}")["stones"] == [3, 0]
