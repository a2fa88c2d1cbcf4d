"""Montpellier, 2018: a league whose table showed three pairs level."""

from tests.regulations.tables import by_sheet, final, play, table

STAGE = {"format": "round_robin", "rank_by": ["wins"], "ties": "shared"}
# Pair 1 beats all, and pair 5 nobody. The other three beat each other in a ring, by any score.
SHEET = {
    **{(1, other): (2, 0) for other in (2, 3, 4, 5)},
    **{(other, 5): (2, 1) for other in (2, 3, 4)},
    (2, 3): (2, 0),
    (3, 4): (2, 1),
    (4, 2): (2, 1),
}


def test_three_pairs_share_second_place_and_the_next_is_fifth(local):
    standings = play(local.tournament(5, stages=[STAGE]), by_sheet(SHEET, "games"))
    assert table(standings, "won", "place", "decided_by") == [
        (1, 4, 1, "wins"),
        *((pair, 2, 2, "shared") for pair in (2, 3, 4)),
        (5, 0, 5, "wins"),
    ]
    assert final(standings) == [(1, 1), (2, 2), (2, 3), (2, 4), (5, 5)]
