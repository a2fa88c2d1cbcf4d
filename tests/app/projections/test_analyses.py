"""The workers' analysis of settled matches, and `GET M/analysis`."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from mus.app.core.service import Service
from mus.app.matches import analysis
from mus.app.projections import runner
from mus.app.projections.analyses import analyse_due
from mus.cli import bots
from mus.store.analyses import Analyses, StoredAnalysis
from tests.support.api import LocalApi
from tests.support.servers import call_mus
from tests.support.sharing import local

__all__ = ["local"]

RULES = {"preset": "standard", "games_to_win": 1, "target": 20}
TALLY = [
    {"type": "start", "mode": "tally"},
    {"type": "stones", "side": 1, "stones": 5},
    {"type": "win_game", "side": 0},
]
NOT_SETTLED = (409, "not_settled")


@cache
def scribed():
    return list(bots.scribe_match(RULES, Random(3)))


@pytest.fixture(autouse=True)
def _no_jobs_left(local):
    local.work()
    local.service.database.run("DELETE FROM analyses")


def played(local, commands=TALLY):
    match = local.friendly(**RULES)["id"]
    local.play(match, *commands)
    return match


def analysed(local):
    """The matches that a worker analyses, in its order."""
    local.work()
    return [each.match for each in analyse_due(local.service) if not each.failed]


def stored(local):
    return dict(local.service.database.rows("SELECT match, body FROM analyses"))


def read(local, match):
    return local.get(f"/matches/{match}/analysis")


def refusal(local, match):
    return local.send("GET", f"/matches/{match}/analysis").problem


def test_a_match_is_analysed_once_after_it_is_settled_and_not_before(local):
    cup = local.tournament(2, rules=RULES)
    match = cup.matches()[0]["id"]
    local.play(match, *scribed()[:-1])
    assert (analysed(local), refusal(local, match)) == ([], NOT_SETTLED)
    local.play(match, scribed()[-1])
    runner.project_pending(local.service, cup.id)
    assert (list(analyse_due(local.service)), refusal(local, match)) == ([], NOT_SETTLED)
    assert (analysed(local), analysed(local)) == ([match], [])

    figures, winner = read(local, match), local.get(f"/matches/{match}")["winner"]
    assert figures == json.loads(stored(local)[match])
    start = figures["deals"][0]["chance_before"]
    assert figures["luck"] + figures["play"] == pytest.approx(1 - winner - start)
    assert start == local.get(f"/matches/{match}", at=2)["chance"][0]
    assert figures["deals"][-1]["chance_after"] == 1 - winner
    assert b"Ane" not in stored(local)[match]
    local.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    assert (analysed(local), read(local, match)) == ([], figures)


def test_whoever_asks_before_a_worker_has_come_gets_the_figures_and_spares_it_the_work(local):
    match = played(local, scribed())
    assert local.fresh(f"/matches/{match}/analysis")["luck"] is not None
    assert analysed(local) == []


def test_a_reader_leaves_it_to_a_worker_that_is_there_but_not_for_long(local, clock, monkeypatch):
    quick, slow, done = played(local), played(local), []
    local.work()
    monkeypatch.setattr(local.service.redis, "has_worker", lambda: True)
    monkeypatch.setattr(clock, "while_asleep", lambda: clock.advance(seconds=1))
    assert read(local, slow)["swings"]
    monkeypatch.setattr(clock, "while_asleep", lambda: done.extend(analysed(local)))
    assert read(local, quick)["swings"] and done == [quick]


def test_a_bare_result_has_an_empty_analysis_and_leaves_no_job(local):
    cup = local.tournament(4)
    won, deserted = (match["id"] for match in cup.matches())
    local.result(won)
    local.result(deserted, None, absent=[0, 1])
    assert (analysed(local), stored(local)) == ([], {})
    for match in (won, deserted):
        figures = read(local, match)
        assert (figures["luck"], figures["play"], figures["deals"]) == (None, None, [])


def test_a_correction_has_it_redone_and_a_reopening_drops_it(local):
    match = played(local)
    assert analysed(local) == [match]
    local.result(match, [0, 1], reason="The sides were mixed up")
    assert refusal(local, match) == NOT_SETTLED
    assert analysed(local) == [match]
    assert read(local, match)["swings"][-1]["chance_after"] == 0
    local.post(f"/matches/{match}/reopen", {"reason": "They play on"})
    assert (analysed(local), stored(local), refusal(local, match)) == ([], {}, NOT_SETTLED)


def test_a_match_that_is_voided_loses_its_analysis(local):
    cup = local.tournament(4, rules=RULES)
    semis = [match["id"] for match in cup.matches()]
    for semi in semis:
        local.result(semi, [1, 0])
    [final] = [match["id"] for match in cup.matches(status="scheduled")]
    local.play(final, *TALLY)
    assert analysed(local) == [final]
    local.result(semis[0], [0, 1], reason="Wrong way round", void=[final])
    assert (analysed(local), stored(local), refusal(local, final)) == ([], {}, NOT_SETTLED)


def test_figures_for_a_result_that_has_since_changed_are_not_stored(local):
    match = played(local)
    local.work()
    job = local.service.analyses.take()
    local.result(match, [0, 1], reason="The sides were mixed up")
    local.work()
    local.service.analyses.put(job, StoredAnalysis(b"stale"))
    assert (stored(local), analysed(local)) == ({match: None}, [match])


def test_a_killed_workers_job_is_taken_up_again_without_redis(local):
    match = played(local)
    local.work()
    assert local.service.analyses.take().match == match
    local.service.redis.connection.flushdb()
    assert analysed(local) == []
    local.service.database.run("UPDATE analyses SET taken_at = taken_at - interval '6 s'")
    assert analysed(local) == [match]


def test_the_newest_goes_first_and_a_new_method_has_all_redone(local, monkeypatch):
    matches = []
    for _ in range(3):
        matches.insert(0, played(local))
        local.work()
    assert analysed(local) == matches
    monkeypatch.setattr(local.service, "analyses", Analyses(local.service.database, method=99))
    local.service.database.run("UPDATE analyses SET taken_at = 'epoch'")
    assert analysed(local) == matches


def test_a_failure_parks_nothing_and_is_tried_again_by_a_rebuild_which_gives_the_same(
    local, monkeypatch, caplog
):
    sound, failing = played(local, scribed()), played(local)
    real = analysis.analyse
    with monkeypatch.context() as patch:
        patch.setattr(analysis, "analyse", lambda e, _: real(e if len(e) > 20 else None))
        assert (analysed(local), analysed(local)) == ([sound], [])
    assert f"{failing} has no analysis" in caplog.text
    assert refusal(local, failing) == (503, "analysis_failed")
    assert local.fresh(f"/matches/{failing}")["status"] == "settled"
    assert local.service.streams.parked() == []

    before, settings = stored(local), local.service.settings
    places = {"MUS_DATABASE_URL": settings.database_url, "MUS_REDIS_URL": settings.redis_url}
    assert call_mus("rebuild", "--no-analyse", "--data", settings.data, **places).exit_code == 0
    assert {sound, failing} <= {*local.service.analyses.due_in([sound, failing])}
    local.service.database.run("UPDATE analyses SET body = 'spoilt', method = 99")
    rebuilt = call_mus("rebuild", "--data", settings.data, **places)
    assert rebuilt.exit_code == 0, rebuilt.output
    assert stored(local)[sound] == before[sound] and stored(local)[failing]


@pytest.mark.parametrize("keep", [bots.scribe_match, bots.tally_match])
def test_mus_replay_gives_the_same_from_the_text_record(local, tmp_path, keep):
    match = played(local, list(keep(RULES, Random(5))))
    figures = local.fresh(f"/matches/{match}/analysis")
    (tmp_path / "match.mus").write_bytes(local.send("GET", f"/matches/{match}/record").data)
    replayed = call_mus("replay", "--analyse", "--json", tmp_path / "match.mus")
    assert json.loads(replayed.stdout)["analysis"] == figures


def test_a_restored_backup_has_the_same_figures_and_the_jobs_that_were_left(
    local, database_url, tmp_path
):
    done = played(local, scribed())
    assert analysed(local) == [done]
    left, settings, file = played(local), local.service.settings, tmp_path / "mus.backup"
    local.work()
    saved = call_mus(
        "backup", file, "--data", settings.data, MUS_DATABASE_URL=settings.database_url
    )
    restored = call_mus("restore", file, "--data", tmp_path / "new", MUS_DATABASE_URL=database_url)
    assert (saved.exit_code, restored.exit_code) == (0, 0), saved.output + restored.output
    with Service(replace(settings, database_url=database_url)) as service:
        assert [each.match for each in analyse_due(service)] == [left]
        assert read(LocalApi(service), done) == read(local, done)
