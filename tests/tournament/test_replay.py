from itertools import takewhile

import pytest
from msgspec.structs import replace

from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.decider import decide, evolve
from mus.tournament.formats.drawing import DRAWS
from mus.tournament.replay import first_fault
from tests.tournament.night import KNOCKOUT, SWISS, Night, win


@pytest.fixture(scope="module")
def history():
    night = Night(7, SWISS | {"qualifiers": 4}, KNOCKOUT, draw="random", tables=2)
    night.do(c.Amend(name="text:Copa", private=True))
    night.do(c.AmendPair("t-p1", club="text:Getaria"))
    night.do(c.ReplacePlayer("t-p1", "t-j1", "text:Miren"))
    night.do(c.PlaceFixture("t-m1", scheduled_at="2027-03-05T19:00:00Z"))
    night.do(c.ReportResult("t-m2", night.state.fixtures["t-m2"].pairs[0], win(0)))
    night.do(c.NoteErasure(("text:Miren",)))
    return night.play_out().events


def where(history, kind, nth=0):
    return [index for index, event in enumerate(history) if isinstance(event, kind)][nth]


def forged(history, index, **changes):
    return [*history[:index], replace(history[index], **changes), *history[index + 1 :]]


def test_an_honest_history_has_no_fault(history):
    assert first_fault(history) is None


def test_a_draw_that_the_seed_does_not_give_is_named(history):
    index = where(history, e.StageDrawn)
    fault = first_fault(forged(history, index, entrants=history[index].entrants[::-1]))
    assert (fault.index, fault.reason) == (index, "the rules give StageDrawn with another entrants")


def test_another_seed_shows_at_the_draw(history):
    assert first_fault(forged(history, 0, seed="ff" * 32)).index == where(history, e.StageDrawn)


def test_a_seed_that_is_no_seed_is_a_fault_and_not_a_crash(history):
    assert "cannot be carried out" in first_fault(forged(history, 0, seed="luck")).reason


def test_a_match_that_does_not_follow_from_the_results_is_named(history):
    index = where(history, e.FixtureScheduled, -1)
    assert first_fault(forged(history, index, pairs=("t-p6", "t-p7"))).index == index


def test_dropping_any_consequence_is_noticed(history):
    consequences = e.FixtureScheduled | e.RoundDrawn | e.TournamentFinished
    consequences |= e.StageRanked | e.TournamentRanked
    for index, event in enumerate(history):
        if isinstance(event, consequences):
            rest = history[index + 1 :]
            tables = takewhile(lambda event: isinstance(event, e.TableAssigned), rest)
            assert index <= first_fault([*history[:index], *rest]).index <= index + len([*tables])


@pytest.mark.parametrize(
    "intruder",
    [
        e.FixtureVoided("t-m1", None),
        e.FixtureSettled("t-m1", win(0), 1, "hash"),
        e.FixtureBegun("t-m99", ()),
        e.TournamentStarted(),
    ],
)
def test_an_event_without_a_cause_is_named(history, intruder):
    assert first_fault([*history, intruder]).index == len(history)


def second_round_drawn_as(*pairings, rematches=0):
    """The history of a Swiss whose second round was drawn so, if the rules let that stand."""
    night = Night(8, SWISS)
    *first, last = night.live()
    for fixture in first:
        night.result(fixture, win(0))
    night.do(c.BeginFixture(last.id))
    command = c.SettleFixture(last.id, win(0), 1, "hash")
    settled, drawn, *_ = decide(night.state, command)
    pairings = tuple((f"t-p{a}", f"t-p{b}") for a, b in pairings)
    drawn = replace(drawn, draw=replace(drawn.draw, pairings=pairings, rematches=rematches))
    recorded = [*night.events, settled, drawn]
    return [*recorded, *decide(night.state, command, recorded)[2:]], len(recorded) - 1


@pytest.mark.parametrize("top", [[(1, 2), (3, 4)], [(1, 3), (2, 4)], [(1, 4), (2, 3)]])
def test_in_version_1_any_swiss_draw_that_meets_the_constraints_stands(monkeypatch, top):
    monkeypatch.delitem(DRAWS, 2)
    history, _ = second_round_drawn_as(*top, (5, 6), (7, 8))
    assert first_fault(history) is None


@pytest.mark.parametrize(
    ("pairings", "rematches"),
    [
        ([(1, 5), (2, 3), (4, 6), (7, 8)], 1),
        ([(1, 6), (2, 3), (4, 5), (7, 8)], 0),
        ([(1, 2), (3, 4), (5, 6)], 0),
        ([(1, 2), (3, 4), (5, 6), (7, 8)], 1),
    ],
    ids=["needless rematch", "unequal scores", "pairs left out", "false count"],
)
def test_a_swiss_draw_that_breaks_a_constraint_is_named(pairings, rematches):
    history, index = second_round_drawn_as(*pairings, rematches=rematches)
    assert first_fault(history).index == index


def test_a_stream_must_begin_with_its_creation(history):
    assert first_fault(history[1:]).index == 0
    with pytest.raises(ValueError, match="cannot begin with PairEntered"):
        evolve(None, history[1])
