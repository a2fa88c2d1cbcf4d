"""Whole matches scored by a separate implementation, the worked deal, and published counts."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from mus.rules import hands
from mus.rules.cards import DECK
from mus.rules.replay import replay
from mus.rules.ruleset import BASIC
from tests.rules.table import ALL_PASS, WORKED_HANDS, Table, scribed

CASES = (Path(__file__).parent / "cases" / "matches.jsonl").read_text().splitlines()


@pytest.mark.parametrize("number", range(24))
def test_a_whole_match_scores_as_the_separate_implementation_did(number):
    case = json.loads(CASES[number])
    table = Table(**case["rules"]).do("start", mode="scribed")
    for deal in case["deals"]:
        for command in deal["commands"]:
            table.send(command)
        view = table.view()
        assert {key: view[key] for key in deal["expect"]} == deal["expect"]
    assert replay(table.events).divergence is None


@pytest.mark.parametrize(("preset", "stones"), [("basic", [4, 2]), ("standard", [7, 4])])
def test_the_worked_deal(preset, stones):
    table = scribed(*WORKED_HANDS, preset=preset)
    table.say(f"0 cut, 0 bet 2, 1 decline both, {ALL_PASS}")
    table.say("0 pass, 3 bet 2, 0 accept, 1 pass, 2 bet 2, 1 accept")
    assert table.stones == stones
    assert table.view()["mano"] == 1


def test_the_91390_hands_divide_as_published():
    by_ranks = Counter(combinations(sorted(card[0] for card in DECK), 4))
    pares, points = Counter(), Counter()
    for hand, ways in by_ranks.items():
        pares[hands.pares(hand, BASIC)] += ways
        points[hands.points(hand, BASIC)] += ways
    assert by_ranks.total() == 91_390
    assert (pares["par"], pares["medias"], pares["duples"]) == (43_776, 4_448, 3_486)
    assert sum(ways for total, ways in points.items() if total >= 31) == 24_444
    assert (points[31], points[30]) == (8_384, 3_024)
    assert len({tuple(hands.ranks(hand, BASIC)) for hand in by_ranks}) == 330
