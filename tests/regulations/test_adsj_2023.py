"""ADSJ, 2023: a point for each game won, and ties by the score between the tied."""

from tests.regulations.tables import by_sheet, final, play, table

STAGE = {
    "format": "round_robin",
    "rank_by": ["points", "head_to_head_games"],
    "points": {"win": 0, "game": 1},
}
# Pair 1 wins one match but 3 + 2 + 2 = 7 games. Pairs 2 and 3 win two matches and 6 games each,
# and pair 3 beat pair 2. Pair 4 has 3 + 1 + 1 = 5.
SHEET = {
    (1, 3): (3, 0),
    (2, 1): (3, 2),
    (4, 1): (3, 2),
    (3, 2): (3, 0),
    (2, 4): (3, 1),
    (3, 4): (3, 1),
}


def test_the_pair_with_seven_games_is_champion_ahead_of_two_with_six(local):
    cup = local.tournament(4, stages=[STAGE], rules={"games_to_win": 3})
    standings = play(cup, by_sheet(SHEET, "games"))
    assert table(standings, "points", "won", "decided_by") == [
        (1, 7, 1, "points"),
        (3, 6, 2, "head_to_head_games"),
        (2, 6, 2, "head_to_head_games"),
        (4, 5, 1, "points"),
    ]
    assert final(standings) == [(1, 1), (2, 3), (3, 2), (4, 4)]
