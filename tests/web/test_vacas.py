"""With vacas the winner may have fewer games, and the vacas alone do not show a match in play."""

import pytest

from tests.web.pages import Visitor

RULES = {"games_to_win": 4, "vacas_to_win": 2}


@pytest.fixture(scope="module")
def cup(local):
    """One semi-final was won with 8 games to 9. The other is at 2-1 in games, and 7-0 in stones."""
    cup = local.tournament(4, rules=RULES, tables=2)
    decided, in_play = cup.matches()
    local.result(decided["id"], None, vacas=[[4, 3], [0, 4], [4, 2]])
    games = [{"type": "stones", "side": side, "stones": 40} for side in (0, 1, 0)]
    stones = {"type": "stones", "side": 0, "stones": 7}
    local.play(in_play["id"], {"type": "start", "mode": "tally"}, *games, stones)
    local.work()
    return cup


def scores(shown):
    return [shown[key] for key in ("score", "total_games", "vaca_games", "games")]


def test_lists_and_slots_tell_the_three_scores_apart(cup):
    decided, in_play = cup.matches()
    assert scores(decided) == [[2, 1], [8, 9], [4, 2], [8, 9]]
    assert scores(in_play) == [[0, 0], [2, 1], [2, 1], [2, 1]]
    slots = cup.read("/bracket")["stages"][0]["rounds"][0]["slots"]
    assert [scores(slot) for slot in slots] == [scores(decided), [None] * 4]


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("", "Pair 1 (won) 2 Pair 4 1"),
        ("", "Pair 2 7 stones (2 games) 0 Pair 3 0 stones (1 game) 0"),
        ("/bracket", "Pair 1 (won) 2 Pair 4 1"),
        ("/bracket", "Pair 2 (2 games) 0 Pair 3 (1 game) 0"),
        ("/pairs", "Beat Pair 4 2–1"),
        ("/pairs", "Meets Pair 2 0–0 (1–2)"),
        ("/desk", "Pair 2 7 stones (2 games) 0"),
        ("/print/draw", "2–1 Pair 4"),
        ("/hall?show=results", "Pair 1 2–1 Pair 4"),
        ("/hall?show=matches", "Pair 2 217–0Vacas 0–0 Pair 3"),
        ("/hall?show=bracket", "Pair 1 2 Pair 4 1 Pair 2 (2) 0 Pair 3 (1) 0"),
    ],
)
def test_a_page_shows_the_vacas_and_the_games_of_one_in_play(app, cup, address, shown):
    assert shown in Visitor(app, cup.organiser).open(f"/t/{cup.id}{address}").text
