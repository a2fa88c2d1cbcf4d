"""A whole match's analysis, from its events alone."""

import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest

from mus.analysis.match_analysis import analyse
from mus.analysis.odds.question import OddsQuestion
from mus.analysis.odds.rounds import hand_odds
from mus.analysis.verdict import Verdict, verdict_on
from mus.cli import bots
from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.outcome import Outcome
from mus.rules.record.writer import write_record
from mus.rules.retell import retell
from mus.rules.terms import MODES
from tests.rules.random_play import finished_play
from tests.rules.table import WORKED_HANDS, Table, keep, read, scribed, tally
from tests.support.servers import call_mus

RULES = {"preset": "standard", "games_to_win": 1}
KINGS, RAGS, ACES, TRASH = "Ro Rc Re Rb", "4o 5c 6e 7b", "1o 1c 1e 4b", "4c 5e 6b So"


def ended(table, winner=0):
    table.send(cmd.EnterResult(Outcome(winner, (2, 0) if winner == 0 else (0, 2)), keep("why")))
    return analyse(table.events)


def retold(events, **known):
    table = Table(**RULES)
    for told in retell(events, **known):
        table.send(told.command)
    return table.events


@pytest.mark.parametrize("mode", MODES)
def test_in_any_match_the_swings_lead_from_the_start_to_the_result(mode):
    tables = (finished_play(seed, mode) for seed in range(14))
    won = [t for t in tables if t.state.outcome and t.state.outcome.winner is not None]
    assert len(won) > 5
    for table in won:
        found, result = analyse(table.events), 1 - table.state.outcome.winner
        swings = found.swings
        assert (swings[0].chance_before, swings[-1].chance_after) == (found.chance_at_start, result)
        assert all(one.chance_after == next_.chance_before for one, next_ in pairwise(swings))
        assert [deal.deal for deal in found.deals] == [s.deal for s in swings if s.kind == "deal"]
        assert len({deal.deal for deal in found.deals}) == len(found.deals)
        assert (found.luck is None) == (found.play is None)
        if found.luck is not None:
            assert found.luck + found.play == pytest.approx(result - found.chance_at_start)
            assert found.luck == pytest.approx(sum(deal.luck or 0 for deal in found.deals))


def test_a_tally_swings_by_runs_of_stones_and_its_turning_points_are_the_three_largest():
    table = tally(games_to_win=1)
    for side, stones in ((0, 1), (0, 1), (1, 3), (1, 25), (0, 1), (1, 1), (0, 30)):
        table.do("stones", side=side, stones=stones)
    table.do("stones", side=1, stones=9).do("undo").do("win_game", side=1)
    found = analyse(table.events)
    stones = [(2, 0), (2, 28), (3, 28), (3, 29), (33, 29), (33, 40)]
    assert ([swing.stones for swing in found.swings], found.turning_points) == (stones, (1, 4, 5))
    assert (found.luck, found.play, found.deals, found.verdict) == (None, None, (), None)


def test_a_run_of_stones_ends_with_its_game():
    table = tally().do("stones", side=0, stones=40).do("stones", side=0, stones=40)
    swings = analyse(table.events).swings
    assert [(swing.game, swing.stones) for swing in swings] == [(1, (40, 0)), (2, (40, 0))]


def test_what_was_undone_or_reopened_leaves_no_trace():
    def played(table):
        return table.say("0 cut, 0 ordago, 1 accept")

    slipped = scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1).say("0 cut, 0 bet 2")
    played(slipped.do("undo").do("undo"))
    straight = played(scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1))
    assert analyse(slipped.events) == analyse(straight.events)
    reopened = tally(games_to_win=1).do("win_game", side=1)
    reopened.send(cmd.Reopen(keep("why")))
    other = tally(games_to_win=1).do("win_game", side=0)
    assert analyse(reopened.do("win_game", side=0).events) == analyse(other.events)


def test_each_bet_has_the_odds_of_its_hand_from_its_seat_given_what_was_declared():
    table = scribed(*WORKED_HANDS, mano=1).say("1 cut, 1 pass, 2 bet 2, 3 decline both")
    table.say("1 pass, 2 pass, 3 pass, 0 pass, 3 bet 2, 0 accept")
    hands, rules = table.state.deal.hands, table.state.rules
    declared = (False, False, True, True)
    [deal] = ended(table).deals
    assert [(bet.seat, bet.round, bet.call) for bet in deal.bets] == [
        (2, "grande", "bet"), (3, "grande", "decline"), (3, "pares", "bet"), (0, "pares", "accept")
    ]  # fmt: skip
    assert [bet.odds for bet in deal.bets[::3]] == [
        hand_odds(OddsQuestion(hands[2], 1), rules).grande,
        hand_odds(OddsQuestion(hands[0], 3, pares=declared), rules).pares,
    ]


def test_a_hand_first_seen_at_the_showdown_has_odds_and_one_never_seen_has_none():
    table = scribed(games_to_win=1).say("0 cut, 0 ordago, 1 accept")
    unseen = analyse([*table.events, ev.ResultEntered(Outcome(0, (1, 0)))])
    assert [bet.odds for bet in unseen.deals[0].bets] == [None, None] and unseen.luck is None
    table.do("show", hands=[hand.split() for hand in (KINGS, RAGS, ACES, TRASH)])
    best, worst = (bet.odds for bet in analyse(table.events).deals[0].bets)
    assert best == 1 and 0 < worst < 0.1


def test_a_dealt_match_and_a_scribes_full_record_of_it_agree_whatever_the_signals():
    events = bots.play_match(RULES, Random(4))
    assert any(isinstance(event, ev.SignalMade) for event in events)
    assert analyse(retold(events, cards=True, signals=False)) == analyse(events)


@pytest.mark.parametrize(
    ("luck", "play", "unjudged", "verdict"),
    [
        (0.25, 0.25, 0, Verdict(0, None)),
        (-0.4, 0.9, 0.1, Verdict(1, 0)),
        (-0.1, -0.4, 0, Verdict(None, 1)),
        (0.11, 0.39, 0, Verdict(None, None)),
        (-0.4, 0.9, 0.11, None),
    ],
)
def test_the_verdict_needs_large_figures_and_a_match_that_was_judged(luck, play, unjudged, verdict):
    assert verdict_on(luck, play, unjudged) == verdict


def test_four_kings_had_the_cards_and_a_pair_that_beat_them_played_better():
    won = scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1, target=5)
    assert analyse(won.say("0 cut, 0 ordago, 1 accept").events).verdict.had_the_cards == 0
    lost = scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1, target=2)
    lost.say("0 cut, 0 pass, 1 bet 2, 0 decline both, 0 pass, 1 bet 2, 0 decline both")
    assert analyse(lost.events).verdict == Verdict(had_the_cards=0, played_better=1)


def test_nobody_is_said_to_have_played_better_by_a_ruling_or_a_corrected_result():
    def begun():
        return scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1).say("0 cut")

    awarded = analyse(begun().award("match", side=1).events)
    corrected = ended(begun().say("0 ordago, 1 accept"), winner=1)
    assert (awarded.verdict, corrected.verdict) == (None, None)
    assert corrected.play < -0.4 and corrected.turning_points == (0,)


def test_a_substitute_in_the_middle_of_a_deal_changes_no_figure():
    def played(*changes):
        table = scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1).say("0 cut, 0 ordago")
        for change in changes:
            table.send(change)
        return analyse(table.say("1 accept").events)

    found = played(cmd.Relieve("j1", ev.Player("j4", keep("Miren"))))
    assert found == played() and found.luck > 0


def test_after_a_switch_to_tally_the_cards_already_dealt_are_luck_and_the_rest_is_play():
    def begun():
        return scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1).say("0 cut")

    found = analyse(begun().do("start", mode="tally").do("win_game", side=1).events)
    assert found.luck == analyse(begun().say("0 ordago, 1 accept").events).luck > 0
    assert found.play == pytest.approx(-found.chance_at_start - found.luck)
    assert ([swing.kind for swing in found.swings], found.verdict) == (["deal", "tally"], None)


def test_a_deal_that_was_struck_out_is_not_counted_among_those_whose_luck_was_missed():
    table = scribed(RAGS, KINGS, TRASH, ACES, games_to_win=1).award("redeal")
    found = analyse(table.deal(KINGS, RAGS, ACES, TRASH).say("0 cut, 0 ordago, 1 accept").events)
    assert [deal.judged for deal in found.deals] == ["nothing", "all"]
    assert found.deals_judged() == [("all", 1)]


def test_a_bare_result_and_a_tally_need_no_numpy():
    program = """
import sys
from mus.analysis.match_analysis import analyse
from mus.rules import commands, events, match, outcome, ruleset
opened = [match.match_opened(ruleset.BASIC, tuple(events.Player(n, n) for n in "abcd"))]
result = events.ResultEntered(outcome.Outcome(0, (2, 0)))
tallied = [*opened, *match.decide(match.fold(opened), commands.Start("tally"))]
tallied += [events.StonesTallied(0, 5), events.StonesPaid(0, 5, 5, "tally")]
print([len(analyse([*each, result]).swings) for each in (opened, tallied)], "numpy" in sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[1, 2] False\n", run.stderr


def test_mus_replay_tells_it_in_words_and_leaves_a_record_without_a_result(tmp_path):
    record = tmp_path / "match.mus"
    table = scribed(KINGS, RAGS, ACES, TRASH, games_to_win=1, target=2)
    record.write_text(write_record(table.events, read, opened=True))
    assert "no result, so it is not analysed" in call_mus("replay", "--analyse", record).stdout
    table.say("0 cut, 0 pass, 1 bet 2, 0 decline both, 0 pass, 1 bet 2, 0 decline both")
    record.write_text(write_record(table.events, read, opened=True))
    text = call_mus("replay", "--analyse", record).stdout
    assert "Ane and Bo had the cards; Ada and Cleo played better." in text
    assert "grande decline 100%  Ane" in text and "untested on people's" in text
    assert "had the cards" not in call_mus("replay", record).stdout
