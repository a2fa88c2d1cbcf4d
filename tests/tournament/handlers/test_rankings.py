"""Final tables and the final ranking are stored, and stored again when they change."""

from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.formats.round_robin import RoundRobin
from mus.tournament.replay import first_fault
from mus.tournament.standings import ranking
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, Night, stages

STORED = e.StageRanked | e.StageReopened | e.TournamentRanked


def stored(events):
    return [type(event) for event in events if isinstance(event, STORED)]


def refuse(*_):
    raise AssertionError("this should not be worked out")


def test_each_is_stored_once_as_it_ends():
    night = Night(4, LEAGUE | {"qualifiers": 2}, KNOCKOUT).play_out()
    assert stored(night.events) == [e.StageRanked, e.StageRanked, e.TournamentRanked]
    assert [place.pair for place in night.events[-2].places] == ["t-p1", "t-p2", "t-p3", "t-p4"]


def test_what_is_stored_is_what_is_shown(monkeypatch):
    night = Night(4, LEAGUE).play_out()
    before = night.standings()
    derive = RoundRobin.standings
    monkeypatch.setattr(RoundRobin, "standings", lambda *args: [derive(*args)[0][::-1]])
    monkeypatch.setitem(ranking.RANKINGS, 1, refuse)
    assert night.standings() == before


def test_no_table_is_worked_out_for_a_result_in_a_running_stage(monkeypatch):
    night = Night(8, LEAGUE | {"qualifiers": 4}, LEAGUE).play_out(stage=1)
    monkeypatch.setattr(RoundRobin, "standings", refuse)
    assert stored(night.beat(1, 2, stage=2)) == []


def test_a_correction_stores_again_only_what_it_changes():
    night = Night(4, LEAGUE).play_out()
    assert stored(night.beat(1, 2, games=(2, 1))) == [e.StageRanked]
    assert stored(night.beat(2, 1)) == [e.StageRanked, e.TournamentRanked]
    assert night.final() == {2: 1, 1: 2, 3: 3, 4: 4}
    assert first_fault(night.events) is None


def test_a_disqualification_afterwards_changes_the_stored_ranking():
    night = Night(4).play_out()
    assert stored(night.do(c.Withdraw("t-p1", disqualified=True))) == [e.TournamentRanked]
    assert night.final()[1] == 4


def test_a_result_taken_back_takes_the_table_and_the_ranking_with_it():
    night = Night(4, LEAGUE).play_out()
    assert stored(night.do(c.ConcludeFixture(night.between(1, 2).id, None))) == [e.StageReopened]
    assert (night.rows()[1]["won"], night.final(), night.state.ranking) == (2, {}, None)
    assert stored(night.beat(1, 2)) == [e.StageRanked, e.TournamentRanked]


def test_fewer_qualifiers_reopen_a_stage_of_ceros():
    night = Night(6, CEROS | {"qualifiers": 4}, auto_advance=False)
    while night.play_out().state.status != "finished":
        night.do(c.Advance())
    assert stored(night.do(c.Amend(stages=stages(CEROS)))) == [e.StageReopened]
