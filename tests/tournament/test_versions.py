"""What a replay takes from the record, and the forgeries that it still catches."""

import pytest
from msgspec.structs import replace

from mus.rules.refusal import Conflict
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.formats import FORMATS
from mus.tournament.replay import first_fault
from mus.tournament.stage import Stage
from tests.tournament.night import KNOCKOUT, LEAGUE, SWISS, Night, stages
from tests.tournament.test_replay import forged, where


@pytest.fixture(scope="module")
def history():
    knockout = KNOCKOUT | {"rules": {"preset": "standard", "target": 30}}
    night = Night(8, SWISS | {"rounds": 2, "qualifiers": 4}, knockout, tables=3)
    night.do(c.PlaceFixture("t-m1", table=2))
    return night.play_out().events


def with_method(history, **changes):
    index = where(history, e.StageDrawn)
    return forged(history, index, method=replace(history[index].method, **changes)), index


def test_a_draw_stores_its_versions_and_its_resolved_options(history):
    method = history[where(history, e.StageDrawn)].method
    tiebreaks = ("buchholz", "sonneborn_berger", "game_difference")
    assert method.options == Stage("swiss", rounds=2, tiebreaks=tiebreaks)
    assert (method.format_version, method.draw_version, method.ranking_version) == (2, 2, 1)
    assert method.tiebreak_versions == dict.fromkeys((*tiebreaks, "lots"), 1)
    assert first_fault(history) is None


@pytest.mark.parametrize(
    "unknown",
    [
        {"format_version": 99},
        {"draw_version": 99},
        {"ranking_version": 99},
        {"tiebreak_versions": {"buchholz": 99}},
    ],
)
def test_an_unknown_version_needs_a_newer_release(history, unknown):
    fault = first_fault(with_method(history, **unknown)[0])
    assert fault.too_new
    assert "version 99" in fault.reason and "needs a newer release" in fault.reason


def test_a_later_kind_of_history_needs_a_newer_release(history):
    assert first_fault(forged(history, 0, history_version=99)).too_new


@pytest.mark.parametrize(
    "options",
    [{"rounds": 1}, {"format": "ceros"}, {"tiebreaks": None}, {"qualifiers": 2}],
    ids=["against the organiser", "another format", "not resolved", "no option of the draw"],
)
def test_recorded_options_must_be_the_organiser_s_resolved(history, options):
    recorded = history[where(history, e.StageDrawn)].method.options
    events, index = with_method(history, options=replace(recorded, **options))
    fault = first_fault(events)
    assert (fault.index, fault.reason) == (index, "the rules give StageDrawn with another method")


@pytest.mark.parametrize("options", [{"tiebreaks": ("luck",)}, {"lives": 3}])
def test_recorded_options_must_be_ones_that_the_format_takes(history, options):
    recorded = history[where(history, e.StageDrawn)].method.options
    events, _ = with_method(history, options=replace(recorded, **options))
    assert "the rules refuse" in first_fault(events).reason


@pytest.mark.parametrize(
    ("stage", "change"),
    [(0, {"target": 30}), (1, {"target": 40}), (1, {"preset": "basque"})],
    ids=["inherited", "set over a preset", "another preset"],
)
def test_recorded_rules_must_agree_with_the_organiser_s(history, stage, change):
    index = where(history, e.StageDrawn, stage)
    rules = history[index].rules
    other = type(rules)(*[replace(rules.stage, **change)] * 3)
    assert first_fault(forged(history, index, rules=other)).index == index


def test_a_new_history_may_not_leave_out_a_method(history):
    index = where(history, e.StageDrawn)
    assert first_fault(forged(history, index, method=None)).index == index


def test_an_old_history_may_not_leave_out_a_table_once_it_has_held_a_method(history):
    old = forged(history, 0, history_version=1)
    assert first_fault(old) is None
    index = where(old, e.StageRanked)
    assert first_fault([*old[:index], *old[index + 1 :]]).index == index


def test_a_forged_table_or_ranking_is_named(history):
    index = where(history, e.StageRanked)
    assert (
        first_fault(forged(history, index, groups=(history[index].groups[0][::-1],))).index == index
    )
    index = where(history, e.TournamentRanked)
    assert first_fault(forged(history, index, places=history[index].places[::-1])).index == index


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"table": 1}, "t-m1 is at table 1 already"),
        ({"table": 4}, "there is no table 4"),
        ({"table": 0}, "there is no table 0"),
        ({"table": None}, "the table of t-m2 does not change"),
        ({"match": "t-m99"}, "t-m99 is no match that is still to be played"),
    ],
)
def test_an_impossible_seating_is_named(history, change, reason):
    index = where(history, e.TableAssigned, 1)
    fault = first_fault(forged(history, index, **change))
    assert (fault.index, fault.reason) == (index, reason)


def test_a_pair_at_two_tables_is_named():
    night = Night(4, LEAGUE, tables=3)
    waiting = next(fixture for fixture in night.live() if not fixture.table)
    fault = first_fault([*night.events, e.TableAssigned(waiting.id, 3)])
    assert fault.index == len(night.events) and "at another table already" in fault.reason


def test_any_possible_seating_stands():
    night = Night(4, tables=5)
    assert first_fault(forged(night.events, where(night.events, e.TableAssigned), table=5)) is None


@pytest.mark.parametrize("command", [c.PlaceFixture("t-m1", table=3), c.Amend(tables=1)])
def test_the_organiser_s_word_on_tables_must_be_carried_out(command):
    night = Night(4, tables=3)
    before = list(night.events)
    cause, *_ = night.do(command)
    assert first_fault(night.events) is None
    assert first_fault([*before, cause]).index == len(before)


@pytest.mark.parametrize(
    "absurd",
    [
        {"tables": 10**12},
        {"stages": stages(LEAGUE | {"legs": 10**9})},
        {"stages": stages(*[SWISS | {"qualifiers": 2}] * 500)},
    ],
)
def test_an_absurd_size_is_refused(history, absurd):
    assert first_fault(forged(history, 0, **absurd)).index == 0


def test_a_draw_of_absurdly_many_matches_is_refused_before_it_is_made():
    events = Night(300, KNOCKOUT, start=False).events
    events = [*forged(events, 0, stages=stages(LEAGUE | {"legs": 20})), e.TournamentStarted()]
    assert "897000 matches" in first_fault(events).reason


def test_a_drawn_stage_keeps_the_default_of_its_day(monkeypatch):
    night = Night(4, LEAGUE)
    monkeypatch.setitem(FORMATS["round_robin"].options, "legs", 2)
    night.do(c.Amend(stages=stages(LEAGUE | {"qualifiers": 2}, KNOCKOUT)))
    night.do(c.Amend(stages=stages(LEAGUE | {"legs": 1})))
    for other in LEAGUE, LEAGUE | {"legs": 2}:
        with pytest.raises(Conflict, match="stage 1 is drawn"):
            night.do(c.Amend(stages=stages(other)))
    assert len(night.play_out().fixtures()) == 6
    assert first_fault(night.events) is None
