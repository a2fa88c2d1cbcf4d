"""A short run with every kind of fault, and then proof that each check can fail."""

import re
from contextlib import contextmanager
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from mus.app.core.service import Service
from tests.chaos import checks
from tests.chaos.clerk import Clerk, Deed
from tests.chaos.evening import chaos_server, play_through, schedule
from tests.chaos.faults import possible_faults
from tests.support.tampering import as_superuser

SEED = 7


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    with chaos_server(tmp_path_factory.mktemp("chaos") / "data") as server:
        yield play_through(server, schedule(len(possible_faults()), SEED), SEED, halls=1, naps=(1,))


@contextmanager
def tampered(evening, change, undo):
    with Service(evening.server.settings) as service:
        as_superuser(service, change)
        yield
        as_superuser(service, undo)


def finding(check, evening):
    return " ".join(check(evening))


@pytest.mark.parametrize("check", checks.CHECKS)
def test_nothing_is_lost(evening, check):
    assert evening.played
    assert list(check(evening)) == []


def test_the_faults_struck_writes_under_way(evening):
    assert any(write.attempts > 1 for write in evening.acknowledged)


@pytest.mark.parametrize("outage", ["Redis dead", "Redis frozen", "Clock set back"])
def test_meanwhile_moves_are_accepted_series_settle_and_reads_answer(evening, outage):
    """The bystander asserts each answer, and notes it only if it was right."""
    for what in ("a move", "the standings", "from the last move to settled"):
        assert evening.timings[f"{outage}: {what}"]


def test_without_postgres_the_answer_is_503_until_it_is_back(evening):
    assert evening.timings["Postgres dead: a 503"]
    assert evening.timings["Postgres back: until the first 200"]


def test_a_frozen_postgres_keeps_nobody_waiting_for_good(evening):
    assert evening.timings["Postgres frozen: a 503"]
    assert evening.timings["Postgres frozen: /readyz says 503"]


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(evening):
    if not evening.server.disk:
        pytest.skip("no small disk can be mounted here")
    assert evening.timings["Disk full: until a 503 that says so"]
    assert evening.timings["Room on the disk again: until the first 200"]


def test_a_lost_command_would_be_found(evening):
    match = evening.played[0]
    hide = f"UPDATE events SET stream = 'lost' WHERE stream = '{match}' AND version > 1"
    with tampered(evening, hide, f"UPDATE events SET stream = '{match}' WHERE stream = 'lost'"):
        found = finding(checks.every_acknowledged_command_is_stored_exactly_once, evening)
    assert match in found


def test_a_doubled_command_would_be_found(evening):
    match = evening.played[0]
    double = (
        "INSERT INTO events SELECT stream, version + 9000, type, schema, at, actor, salt, body,"
        f" hash FROM events WHERE stream = '{match}' AND version = 2"
    )
    with tampered(evening, double, "DELETE FROM events WHERE version > 9000"):
        found = finding(checks.every_acknowledged_command_is_stored_exactly_once, evening)
    assert match in found


@pytest.mark.parametrize(
    ("change", "undo", "trace"),
    [
        (
            "UPDATE events SET type = 'lost' WHERE type = 'people_merged'",
            "UPDATE events SET type = 'people_merged' WHERE type = 'lost'",
            "0 of people_merged, not 1",
        ),
        (
            "INSERT INTO events SELECT stream, version + 9000, type, schema, at, actor, salt, body,"
            " hash FROM events WHERE type = 'tie_decided'",
            "DELETE FROM events WHERE version > 9000",
            "2 of tie_decided, not 1",
        ),
        (*["UPDATE signups SET paid_for = -paid_for"] * 2, "0 of paid sign-up, not 1"),
    ],
)
def test_an_errands_write_lost_or_doubled_would_be_found(evening, change, undo, trace):
    with tampered(evening, change, undo):
        found = finding(checks.every_write_of_an_errand_left_its_traces_exactly_once, evening)
    assert trace in found


def test_a_retry_that_got_another_answer_would_be_found():
    answers = iter(({"stones": 2}, {"stones": 4}))
    clerk = Clerk(SimpleNamespace(failures=SimpleNamespace(count=0)), Random(SEED), [])
    clerk.write("tap a pad", "scope", lambda: next(answers), dict, moments=["later"])
    with pytest.raises(AssertionError, match="stones: 2 became 4"):
        clerk.send_again()


def test_the_errands_make_every_kind_of_write_and_one_left_out_would_be_found(evening):
    deeds = [deed for deed in evening.deeds if deed.kind != "order a tie"]
    whole = replace(evening, deeds=deeds, deeds_among_faults=len(deeds))
    found = finding(checks.every_kind_of_write_was_made_among_the_faults, whole)
    assert found == "never: order a tie"


def test_a_token_made_twice_would_be_found(evening):
    writes = list(evening.acknowledged)
    writes.remove(next(write for write in writes if write.path.endswith("/tokens")))
    check = checks.every_tournament_pair_and_token_was_made_exactly_once
    assert "tokens for tables" in finding(check, replace(evening, acknowledged=writes))


def test_a_series_settled_twice_would_be_found(evening):
    double = (
        "INSERT INTO events SELECT 'again', 1, type, schema, at, actor, salt, body, hash"
        f" FROM events WHERE stream = '{evening.tournaments[0]}' AND type = 'fixture_settled'"
        " LIMIT 1"
    )
    with tampered(evening, double, "DELETE FROM events WHERE stream = 'again'"):
        assert "settled 2 times" in finding(checks.every_series_is_settled_exactly_once, evening)


def test_a_stale_read_model_would_be_found(evening):
    with Service(evening.server.settings) as service:
        service.database.run("UPDATE documents SET body = '{}' WHERE name LIKE 'standings%%'")
        service.database.run("UPDATE people SET name = 'Stale'")
        service.database.run("UPDATE ratings SET mean = mean + 1")
        service.database.run("DELETE FROM season_lines")
        service.database.run("UPDATE analyses SET body = '{}'")
    found = finding(checks.the_read_models_equal_a_rebuild, evening)
    assert re.search(r"standings\S* differs", found)
    assert all(f"{table} a" in found for table in ("people", "ratings", "season_lines"))
    assert "analyses t" in found


def test_a_tournament_that_never_reached_its_mirror_would_be_found(evening, monkeypatch):
    monkeypatch.setattr(checks, "PATIENCE", 0)
    scope = evening.tournaments[0]
    published = [Deed("publish a tournament", scope, {"publication": 1}, struck=False)]
    empty = SimpleNamespace(send=lambda *_: SimpleNamespace(status=404))
    check = checks.every_published_tournament_is_mirrored_whole
    assert scope in finding(check, replace(evening, deeds=published, peer=empty))


def test_an_export_that_does_not_verify_would_be_found(evening):
    swap = "UPDATE texts SET content = reverse(content)"
    with tampered(evening, swap, swap):
        assert evening.tournaments[0] in finding(checks.every_export_verifies, evening)
