"""Blas de Otero, 2009: two groups, and then each winner meets the other runner-up."""

from tests.regulations.tables import by_sheet, final, number, play, table

BY_GROUP = [{"stage": 1, "group": group, "places": [1, 2]} for group in (1, 2)]
STAGES = [
    {"format": "round_robin", "groups": 2},
    {"format": "single_elimination", "third_place": True, "from": BY_GROUP},
]
# The seeds snake into groups 1, 4, 5 and 2, 3, 6. No other two pairs meet.
GROUPS = {
    (5, 1): (2, 0),
    (5, 4): (2, 1),
    (1, 4): (2, 0),
    (3, 6): (2, 0),
    (3, 2): (2, 1),
    (6, 2): (2, 0),
}
KNOCKOUT = {(6, 5): (2, 1), (3, 1): (2, 0), (6, 3): (2, 1), (1, 5): (2, 1)}


def test_the_semi_finals_cross(local):
    def result_of(match, *pairs):
        return by_sheet([GROUPS, KNOCKOUT][match["stage"] - 1], "games")(match, *pairs)

    cup = local.tournament(6, stages=STAGES)
    standings = play(cup, result_of)
    assert table(standings, "won", group=1) == [(5, 2), (1, 1), (4, 0)]
    assert table(standings, "won", group=2) == [(3, 2), (6, 1), (2, 0)]
    semis = [sorted(map(number, match["names"])) for match in cup.matches(stage=2, round=1)]
    assert sorted(semis) == [[1, 3], [5, 6]]
    assert final(standings)[:4] == [(1, 6), (2, 3), (3, 1), (4, 5)]
    assert {pair for _, pair in final(standings)[4:]} == {2, 4}
    for stage in standings["stages"][1], cup.read("/bracket")["stages"][1]:
        assert (stage["from"], stage["sources"]) == (BY_GROUP[0], BY_GROUP)
    assert cup.read()["stages"] == STAGES
