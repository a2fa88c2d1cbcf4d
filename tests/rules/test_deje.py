from random import Random

import msgspec
import pytest

from mus.cli import bots
from mus.rules import events as ev
from mus.rules.match import fold
from mus.rules.replay import replay
from mus.rules.ruleset import PRESETS, Ruleset
from tests.rules.table import ALL_PASS, scribed, tally

BARE = ("R C 5 4", "1 4 5 6", "S 7 6 4", "C 7 6 5")
RICH = ("C C S 7", "R R R 1", "S S C 6", "R R 7 6")


def payments(events):
    return [(e.side, e.stones, e.reason) for e in events if isinstance(e, ev.StonesPaid)]


@pytest.mark.parametrize(
    ("calls", "paid"),
    [
        ("0 bet 10, 1 decline", [(0, 1, "declined")]),
        ("0 ordago, 3 decline", [(0, 1, "declined")]),
        ("0 bet 1, 1 raise 1, 2 decline", [(1, 1, "declined"), (1, 1, "deje")]),
        ("0 bet 3, 1 raise 5, 2 decline", [(1, 3, "declined"), (1, 1, "deje")]),
        ("0 bet 3, 1 raise 5, 2 raise 2, 3 decline", [(0, 8, "declined"), (0, 1, "deje")]),
        ("0 bet 4, 1 ordago, 0 decline", [(1, 4, "declined"), (1, 1, "deje")]),
        ("0 bet 4, 1 raise 2, 0 accept", []),
    ],
)
def test_only_a_declined_raise_pays_the_deje_and_at_once(calls, paid):
    table = scribed(*BARE, deje=True, min_bet=1).say(f"0 cut, {calls}")
    assert (payments(table.events), table.turn) == (paid, ("chica", [0]))


def test_it_waits_until_both_partners_have_declined():
    table = scribed(*BARE, preset="standard", deje=True).say("0 cut, 0 bet 2, 1 raise 2, 2 decline")
    assert table.stones == [0, 0]
    assert table.say("0 decline").stones == [0, 3]
    assert table.do("undo").stones == [0, 0]


def test_the_bonus_still_comes_at_the_count():
    table = scribed(*RICH, preset="standard", deje=True).say(f"0 cut, {ALL_PASS}, {ALL_PASS}")
    table.say(f"0 bet 2, 1 raise 2, 0 decline both, {ALL_PASS}")
    pares = [paid[2:] for paid in table.paid if paid[0] == "pares"]
    assert pares == [(2, "declined"), (1, "deje"), (2, "medias"), (1, "par")]


@pytest.mark.parametrize(("target", "reasons"), [(4, ["declined"]), (5, ["declined", "deje"])])
def test_it_can_win_the_game_and_never_spills_into_the_next(target, reasons):
    table = scribed(*BARE, deje=True, target=target).say("0 cut, 0 bet 4, 1 raise 2, 0 decline")
    assert [reason for *_, reason in payments(table.events)] == reasons
    assert (table.view()["finished_games"], table.stones) == ([[0, target]], [0, 0])


def test_a_tally_pays_what_is_tapped():
    assert tally(deje=True).do("stones", side=0, stones=3).stones == [3, 0]


def test_a_ruleset_stored_without_the_option_has_no_deje():
    stored = msgspec.to_builtins(PRESETS["standard"])
    del stored["deje"]
    assert msgspec.convert(stored, Ruleset).deje is False


def test_a_dealt_match_replays_only_under_the_rule_that_it_was_played_by():
    events = bots.play_match({"preset": "standard", "deje": True}, Random(3))
    assert "deje" in [reason for *_, reason in payments(events)]
    assert replay(events).state == fold(events) and replay(events).divergence is None
    without = msgspec.structs.replace(events[0], rules=PRESETS["standard"])
    assert replay([without, *events[1:]]).divergence
