from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import psycopg
import pytest

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from mus.rules.refusal import Refusal
from mus.store import schema
from tests.support.api import WORKED_DEAL, LocalApi

ONE_STONE = {"type": "stones", "side": 0, "stones": 1}


@pytest.mark.parametrize(
    "statement", ["UPDATE events SET body = '{}'", "DELETE FROM events", "TRUNCATE events"]
)
def test_the_database_itself_refuses_to_change_an_event(local, service, statement):
    local.friendly()
    with pytest.raises(psycopg.errors.RaiseException, match="append-only"):
        service.database.run(statement)


@pytest.fixture
def race(local, service, monkeypatch):
    """Sends two requests, and holds each back until both have decided on the same state."""

    def race(match, *commands, key=None):
        barrier, append, turns = Barrier(2), service.events.append, iter(range(2))

        def append_together(*arguments):
            if next(turns, None) is not None:
                barrier.wait(30)
            append(*arguments)

        def send(command):
            path = f"/matches/{match}/commands"
            return local.send("POST", path, command, token=local.admin, key=key)

        monkeypatch.setattr(service.events, "append", append_together)
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(send, commands))

    return race


def test_of_two_racing_answers_to_a_bet_one_stands(local, race):
    match = local.friendly("scribed")["id"]
    local.play(match, *WORKED_DEAL[:3])
    replies = race(match, {"type": "accept", "seat": 1}, {"type": "decline", "seat": 3})
    assert sorted(reply.status for reply in replies) == [200, 422]
    types = [event["type"] for event in local.items(f"/matches/{match}/events")]
    assert types.count("bet_accepted") + types.count("bet_declined") == 1


def test_two_racing_moves_that_are_both_legal_both_count(local, race):
    match = local.friendly("tally")["id"]
    assert sorted(reply.json["stones"][0] for reply in race(match, ONE_STONE, ONE_STONE)) == [1, 2]


def test_a_request_racing_its_own_retry_counts_once(local, race):
    match = local.friendly("tally")["id"]
    first, second = race(match, ONE_STONE, ONE_STONE, key="tap-1")
    assert first.json == second.json
    assert local.get(f"/matches/{match}")["stones"] == [1, 0]


def test_a_move_is_one_statement_and_reads_nothing(local, service, monkeypatch):
    match = local.friendly("tally")
    local.play(match["id"], *[ONE_STONE] * 30, token=match["table_token"])
    rows, queries = service.database.rows, []
    monkeypatch.setattr(service.database, "rows", lambda *a: queries.append(a[0]) or rows(*a))
    local.play(match["id"], ONE_STONE, token=match["table_token"], key="tap")
    assert ["INSERT INTO events" in query for query in queries] == [True]


class TestWhatAProcessRemembersIsNotTrusted:
    @pytest.fixture
    def cup(self, local):
        return local.tournament(4, tables=2)

    @pytest.fixture
    def match(self, cup):
        return cup.matches()[0]["id"]

    @pytest.fixture
    def table(self, local, cup, match):
        table = local.post(f"{cup.path}/tokens", {"role": "table", "table": 1})
        local.play(match, {"type": "start", "mode": "scribed"}, token=table["token"])
        return table

    @pytest.fixture
    def elsewhere(self, settings, table):
        with Service(settings) as other:
            yield LocalApi(other)

    def send(self, local, match, table, command):
        return local.send("POST", f"/matches/{match}/commands", command, token=table["token"])

    def test_a_token_revoked_elsewhere(self, local, cup, match, table, elsewhere):
        elsewhere.ok("DELETE", f"{cup.path}/tokens/{table['id']}")
        assert self.send(local, match, table, WORKED_DEAL[0]).problem == (401, "revoked_token")

    def test_a_match_moved_to_another_table(self, local, match, table, elsewhere):
        elsewhere.patch(f"/matches/{match}", {"table": 2})
        assert self.send(local, match, table, WORKED_DEAL[0]).problem == (403, "table_only")

    def test_a_move_that_has_become_legal(self, local, match, table, elsewhere):
        elsewhere.play(match, WORKED_DEAL[0])
        assert self.send(local, match, table, WORKED_DEAL[1]).status == 200


def test_another_process_catches_up_from_the_tail(local, settings):
    match = local.friendly("tally")["id"]
    with Service(settings) as other:
        for api in [local, LocalApi(other)] * 3:
            stones = api.play(match, ONE_STONE)["stones"]
    assert stones == [6, 0]


def test_migrations_run_once_however_many_start_together(database_url, redis_url, tmp_path):
    settings = Settings(database_url, redis_url, tmp_path)
    with ThreadPoolExecutor(4) as pool:
        prepared = list(pool.map(prepare, [settings] * 4))
    assert len({each.admin_token for each in prepared}) == 1
    assert sum(each.is_new for each in prepared) == 1
    with Service(settings) as service:
        assert schema.version(service.database) == max(schema.migrations())


def test_migrations_are_numbered_without_a_gap():
    """One that filled a gap later would never run on a database already past it."""
    numbers = list(schema.migrations())
    assert numbers == list(range(1, len(numbers) + 1))


def test_a_newer_database_is_refused(service, settings):
    service.database.run("INSERT INTO migrations (version) VALUES (9999)")
    with pytest.raises(Refusal, match=r"version 9999.*install a newer release"):
        prepare(settings)


def test_a_database_of_another_key_is_refused(settings):
    with pytest.raises(Refusal, match="another server key"):
        prepare(replace(settings, secret_key="x" * 40))
