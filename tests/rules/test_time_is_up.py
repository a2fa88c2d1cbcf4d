"""A last game that is cut short, and a deciding game with a shorter target."""

import pytest

from mus.rules.commands import EnterResult
from mus.rules.match import fold
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone
from mus.rules.record.writer import write_record
from mus.rules.refusal import Refusal
from mus.rules.replay import replay
from mus.rules.results import BareResult, as_it_stands, read_result
from mus.rules.ruleset import resolve
from mus.rules.views.score import score_of_match
from tests.rules.table import WORKED_HANDS, Table, cards, keep, read

WON, LOST = (40, 10), (10, 40)


def result(stones, *, allow_short=True, **rules):
    return read_result(resolve(rules), BareResult(stones=stones), None, allow_short=allow_short)


def recorded_again(table):
    assert replay(table.events).divergence is None
    return fold(play_alone(read_record(write_record(table.events, read, opened=True).encode())))


@pytest.mark.parametrize(
    ("stones", "rules", "winner", "games", "vacas"),
    [
        ([WON, LOST, WON, LOST, (25, 18)], {"games_to_win": 3}, 0, (2, 2), ()),
        ([WON, LOST, (18, 25)], {}, 1, (1, 1), ()),
        ([WON, (0, 39)], {}, 0, (1, 0), ()),
        ([WON, (7, 7)], {}, 0, (1, 0), ()),
        ([(3, 4)], {}, 1, (0, 0), ()),
        ([WON, WON, LOST, (0, 30)], {"vacas_to_win": 2}, 0, (2, 1), ((2, 0), (0, 1))),
        ([WON, WON, LOST, LOST, (1, 2)], {"vacas_to_win": 2}, 1, (2, 2), ((2, 0), (0, 2), (0, 0))),
        ([WON, (30, 2)], {"deciding_target": 30}, 0, (1, 0), ()),
    ],
)
def test_vacas_decide_then_games_then_the_unfinished_game(stones, rules, winner, games, vacas):
    outcome = result(stones, **rules)
    assert (outcome.winner, outcome.games, outcome.vacas) == (winner, games, vacas)
    assert (outcome.stones, outcome.unfinished) == (tuple(stones[:-1]), stones[-1])


@pytest.mark.parametrize(
    ("stones", "options", "cause"),
    [
        ([WON, LOST, (18, 18)], {}, "level in games, and at 18–18"),
        ([(25, 18), WON], {}, "25–18 is no finished game"),
        ([WON, WON, (25, 18)], {}, "goes on after the match was won"),
        ([WON, LOST, (41, 18)], {}, "exactly 40"),
        ([WON, LOST, (25, 18)], {"allow_short": False}, "needs the organiser and a reason"),
        ([WON, LOST, WON], {"deciding_target": 30}, "exactly 30"),
        ([WON], {"deciding_target": 41}, "cannot be longer"),
    ],
)
def test_a_score_that_cannot_stand_says_why(stones, options, cause):
    with pytest.raises(Refusal, match=cause):
        result(stones, **options)


def test_a_running_score_with_an_awarded_game_stands_and_survives_its_record():
    table = Table().do("rule", award="game", side=1, reason=keep("Late")).do("start", mode="tally")
    table.do("stones", side=0, stones=40).do("stones", side=0, stones=5)
    match = table.state
    told = as_it_stands(match.score)
    outcome = read_result(match.rules, told, match, allow_short=False, time_is_up=True)
    table.send(EnterResult(outcome, keep("Time ran out")))
    score = score_of_match(table.state)
    assert (score.winner, score.score, score.stones) == (0, (1, 1), (5, 0))
    assert (score.finished_games, score.unfinished_game) == (((40, 0),), (5, 0))
    assert recorded_again(table).outcome == outcome


def test_only_the_last_game_of_the_last_vaca_is_shorter():
    table = Table(vacas_to_win=2, deciding_target=20).do("start", mode="tally")
    for side in (0, 1, 0, 1, 1, 0, 1, 1):
        table.do("win_game", side=side)
    outcome = table.state.outcome
    assert [max(game) for game in outcome.stones] == [40] * 7 + [20]
    assert recorded_again(table).outcome == outcome
    assert result(outcome.stones, allow_short=False, vacas_to_win=2, deciding_target=20) == outcome


def test_an_ordago_pays_up_to_the_deciding_target():
    table = Table(deciding_target=20)
    for side in (0, 1):
        table.do("rule", award="game", side=side, reason=keep("Late"))
    table.do("start", mode="scribed").do("deal", hands=cards(*WORKED_HANDS))
    table.say("0 cut, 0 ordago, 1 accept")
    assert table.state.outcome.stones == ((20, 0),)
    assert recorded_again(table).outcome == table.state.outcome
