"""Taking back a result or a ruling, and what the ledger and the text record then say."""

from contextlib import suppress
from random import Random

import pytest

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.match import decide, fold, match_opened
from mus.rules.outcome import Outcome
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone
from mus.rules.record.writer import write_record
from mus.rules.refusal import Refusal
from mus.rules.replay import replay
from mus.rules.review import game_number, ledger
from mus.rules.ruleset import resolve
from mus.rules.state import Scoresheet

WIN = cmd.EnterResult(Outcome(0, (2, 0)))
TALLY, REOPEN = cmd.Start("tally"), cmd.Reopen("why")
DECLINED_BET = (
    cmd.Start("scribed"),
    cmd.Deal(),
    cmd.Cut(seat=0),
    cmd.Bet(2, seat=0),
    cmd.Decline(True, seat=1),
)
DEALT = (cmd.Start("dealt", secret="ab" * 32), *map(cmd.ClaimSeat, range(4)))


def award(side):
    return cmd.Rule("game", side, reason="late")


def played(*commands):
    players = tuple(ev.Player(name, name) for name in ("Ane", "Bo", "Cleo", "Dan"))
    events = [match_opened(resolve({}), players)]
    for command in commands:
        events += decide(fold(events), command)
    assert_is_told_truly(events)
    return fold(events)


def assert_is_told_truly(events):
    state = fold(events)
    assert replay(events).divergence is None
    standing = [e for e in ledger(events) if e.game == game_number(state) and not e.undone]
    paid = tuple(sum(e.payment.stones for e in standing if e.payment.side == s) for s in (0, 1))
    assert state.outcome or paid == state.score.stones
    for opened in (True, False):
        again = fold(play_alone(read_record(write_record(events, str, opened=opened).encode())))
        assert (again.score, again.outcome) == (state.score, state.outcome)


def test_a_bare_result_leaves_a_match_that_is_to_be_played():
    match = played(WIN, cmd.EnterResult(Outcome(1, (0, 2)), "misread"), REOPEN)
    assert (match.status, match.outcome, match.score) == ("scheduled", None, Scoresheet())


def test_a_tally_goes_on_from_where_it_was_and_can_still_be_undone():
    before = (TALLY, cmd.Stones(0, 5), cmd.Stones(1, 3), WIN, REOPEN)
    assert played(*before).score.stones == (5, 3)
    assert played(*before, cmd.Undo()).score.stones == (5, 0)


def test_a_match_ended_by_play_loses_the_move_that_ended_it():
    match = played(TALLY, cmd.WinGame(0), cmd.Stones(0, 38), cmd.Stones(0, 2), REOPEN)
    assert (match.status, match.score.games, match.score.stones) == ("playing", (1, 0), (38, 0))


def test_an_unfinished_deal_is_struck_out_with_its_stones():
    assert played(*DECLINED_BET).score.stones == (1, 0)
    match = played(*DECLINED_BET, WIN, REOPEN)
    assert (match.deal, match.score.stones, match.mano) == (None, (0, 0), 0)


def test_rulings_are_taken_back_one_by_one():
    assert played(award(1), award(1), REOPEN).score.games == (0, 1)
    assert played(award(1), award(1), REOPEN, REOPEN).score == Scoresheet()
    assert played(cmd.Rule("match", 1, reason="cheating"), REOPEN).score == Scoresheet()


def test_a_ruling_taken_back_at_once_leaves_the_deal_as_it_was():
    match = played(*DECLINED_BET, award(1), REOPEN)
    assert (match.deal, match.score.stones) == (played(*DECLINED_BET).deal, (1, 0))


def test_a_dealt_match_never_gets_a_deck_that_was_seen():
    match = played(*DEALT, award(1), REOPEN)
    assert (match.score, match.deal.number) == (Scoresheet(), 3)


def test_an_awarded_game_can_be_revoked_after_play_has_gone_on():
    revoke = cmd.Rule("revoke_game", 1, reason="wrong table")
    match = played(TALLY, cmd.Stones(1, 9), award(1), cmd.Stones(0, 7), revoke)
    assert match.score == Scoresheet(stones=(7, 0))


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ((REOPEN,), "no_result"),
        ((TALLY, award(0), cmd.Stones(0, 1), REOPEN), "no_result"),
        ((*DEALT, WIN, REOPEN), "secret_shown"),
        ((WIN, cmd.Void(), REOPEN), "match_void"),
        ((award(0), cmd.Rule("revoke_game", 1)), "not_awarded"),
    ],
)
def test_what_cannot_be_taken_back_is_refused(commands, code):
    with pytest.raises(Refusal) as refused:
        played(*commands)
    assert refused.value.code == code


@pytest.mark.parametrize("start", [(TALLY,), (cmd.Start("scribed"),), DEALT])
def test_any_mix_of_play_rulings_and_taking_back_replays_and_is_told_truly(start):
    for seed in range(60):
        dice = Random(seed)
        players = tuple(ev.Player(name, name) for name in ("Ane", "Bo", "Cleo", "Dan"))
        events = [match_opened(resolve({}), players)]
        for command in (*start, *(any_command(dice) for _ in range(120))):
            with suppress(Refusal):
                events += decide(fold(events), command)
        assert_is_told_truly(events)


def any_command(dice):
    side, seat = dice.randrange(2), dice.randrange(4)
    if dice.random() < 0.2:
        rulings = [award(side), cmd.Rule("stones", side, 9), cmd.Rule("revoke_game", side)]
        corrected = cmd.EnterResult(Outcome(0, (2, 1)), "misread")
        return dice.choice([*rulings, cmd.Rule("redeal"), corrected, cmd.Undo(), *[REOPEN] * 4])
    calls = [cmd.Cut(seat=seat), cmd.Bet(2, seat=seat), cmd.Decline(True, seat=seat)]
    return dice.choice([*calls, cmd.Deal(), cmd.Stones(side, 15)])
