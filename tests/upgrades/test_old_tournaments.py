"""Tournaments of every format, made by release 1.0.0, open, verify, rank and play on as then."""

from contextlib import contextmanager

import pytest

from mus.app.core.service import Service
from mus.app.ops.settings import Settings
from mus.app.projections.rebuild import rebuild_read_models
from mus.audit.verifier import verify
from mus.tournament.standings.ranking import final_ranking, stage_tables
from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN, call_mus
from tests.upgrades.answers import as_far_as
from tests.upgrades.frozen import FOLDER, MOMENTS, answers_of, export_of, state_of
from tests.upgrades.scripts import PLANS, play_to_the_end

RANKED_BY = ("pair", "rank", "won", "lost", "byes", "decided_by", "measure", "among")


def assert_ranks_as_then(moment, name):
    then, state = answers_of(moment)[name]["standings"], state_of(moment, name)
    tables = stage_tables(state)
    rows = [row for table in tables.values() for group in table for row in group]
    rows_then = [row for s in then["stages"] for group in s["groups"] for row in group["rows"]]
    assert [[getattr(row, key) for key in RANKED_BY] for row in rows] == [
        [row[key] for key in RANKED_BY] for row in rows_then
    ]
    if moment == "finished":
        final = [(row["rank"], row["pair"], row["stage"]) for row in then["final"]]
        assert final_ranking(state, tables) == final


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("name", PLANS)
def test_an_old_export_verifies(moment, name):
    report = verify(export_of(moment, name))
    assert report.shuffles and bool(report.champions) == (moment == "finished")


@pytest.mark.parametrize("moment", MOMENTS)
@pytest.mark.parametrize("name", PLANS)
def test_an_old_history_ranks_as_it_did(moment, name):
    assert_ranks_as_then(moment, name)


def test_the_old_tournaments_hold_what_they_are_kept_for():
    states = [state_of("half", name) for name in PLANS]
    assert len({stage.format for state in states for stage in state.stages}) == 5
    for state in states:
        assert state.status == "running" and state.withdrawn and state.hall.seated
        assert any(fixture.corrections for fixture in state.fixtures.values())
    tables = (t for name in PLANS for t in stage_tables(state_of("finished", name)).values())
    rows = [row for table in tables for group in table for row in group]
    assert {"head_to_head", "game_difference", "sonneborn_berger"} <= {r.decided_by for r in rows}
    assert any(row.byes and row.decided_by == "buchholz" for row in rows)


@pytest.fixture
def restored(database_url, redis_url, tmp_path):
    @contextmanager
    def restore(moment):
        backup = FOLDER / moment / "mus.backup"
        done = call_mus("restore", backup, "--data", tmp_path, MUS_DATABASE_URL=database_url)
        assert done.exit_code == 0, done.output
        settings = Settings(database_url, redis_url, tmp_path, admin_token=ADMIN_TOKEN)
        with Service(settings) as service:
            local = LocalApi(service)
            assert_answers_as_then(local, moment)
            assert not any(each.fault for each in rebuild_read_models(service))
            assert_answers_as_then(local, moment)
            yield local

    return restore


def paths():
    return {n: f"/tournaments/{a['tournament']['id']}" for n, a in answers_of("half").items()}


def assert_answers_as_then(local, moment):
    answers = answers_of(moment)
    for name, path in paths().items():
        for part, then in answers[name].items():
            now = local.fresh(path if part == "tournament" else f"{path}/{part}")
            assert as_far_as(now, then) == then, (name, part)


def verified(local, path):
    local.work()
    return verify(local.send("GET", f"{path}/export").data.decode().splitlines())


def test_half_played_tournaments_play_on_to_the_end_that_their_release_reached(restored):
    ends = answers_of("finished")
    with restored("half") as local:
        for name, path in paths().items():
            void = local.items(f"{path}/matches", status="void")
            play_to_the_end(local, path.rpartition("/")[2])
            assert local.items(f"{path}/matches", status="void") == void, name
            then = ends[name]["standings"]
            assert as_far_as(local.fresh(f"{path}/standings"), then) == then, name
            last = [event["type"] for event in local.items(f"{path}/events")[-2:]]
            assert last == ["tournament_ranked", "tournament_finished"], name
            assert verified(local, path).champions == [then["final"][0]["name"]], name


def test_finished_tournaments_take_a_correction_and_then_store_their_ranking(restored):
    with restored("finished") as local:
        for name, path in paths().items():
            match = [m for m in local.items(f"{path}/matches") if m["status"] == "settled"][-1]
            correction = {"reason": "Read the wrong way round", "keep_draw": True}
            local.result(match["id"], match["games"][::-1], **correction)
            play_to_the_end(local, path.rpartition("/")[2])
            stored = [e for e in local.items(f"{path}/events") if e["type"] == "tournament_ranked"]
            final = local.fresh(f"{path}/standings")["final"]
            assert as_far_as(final, stored[-1]["places"]) == stored[-1]["places"], name
            assert verified(local, path).champions, name
