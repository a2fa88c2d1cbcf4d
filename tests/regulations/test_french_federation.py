"""French federation: by wins; only a loser counts its games, and its stones in those it lost."""

from tests.regulations.tables import by_sheet, final, play, table

STAGE = {"format": "round_robin", "rank_by": ["wins", "games_in_defeats", "stones_in_defeats"]}
# Pairs 1, 2 and 3 win two matches each. In its defeat pair 3 takes two games, and 1 + 2 + 3 stones
# in the others. Pairs 1 and 2 take one game each, with 10 + 10 + 10 and 20 + 11 + 0 stones.
# Pair 1 beat pair 2 and has by far the better stone difference, and neither counts.
SHEET = {
    (1, 2): [(40, 20), (0, 40), (40, 11), (40, 0)],
    (2, 3): [(40, 1), (39, 40), (40, 2), (39, 40), (40, 3)],
    (3, 1): [(40, 10), (40, 10), (0, 40), (40, 10)],
    (1, 4): [(40, 0)] * 3,
    (2, 4): [(40, 39)] * 3,
    (3, 4): [(40, 5)] * 3,
}


def test_pairs_level_on_wins_are_told_apart_by_their_defeats(local):
    cup = local.tournament(4, stages=[STAGE], rules={"games_to_win": 3, "target": 40})
    standings = play(cup, by_sheet(SHEET, "stones"))
    assert table(standings, "won", "games_in_defeats", "stones_in_defeats", "decided_by") == [
        (3, 2, 2, 6, "games_in_defeats"),
        (2, 2, 1, 31, "stones_in_defeats"),
        (1, 2, 1, 30, "stones_in_defeats"),
        (4, 0, 0, 3 * 39 + 3 * 5, "wins"),
    ]
    assert final(standings) == [(1, 3), (2, 2), (3, 1), (4, 4)]
