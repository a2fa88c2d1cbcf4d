"""Two clubs make their draws in public. One uses balls, and the first out has the bye."""

from tests.regulations.tables import ended, final, play_round
from tests.support.calendars import verified


def ranks(cup):
    return {pair: rank for rank, pair in final(ended(cup))}


def hand_draws_verified(cup):
    return [(d.stage, d.round) for d in verified(cup).hand_draws]


def test_groups_and_semi_finals_drawn_in_public(local):
    stages = [
        {"format": "round_robin", "groups": 2, "qualifiers": 2},
        {"format": "single_elimination", "third_place": True},
    ]
    cup = local.tournament(7, start=False, stages=stages, draw="random", auto_advance=False)
    p1, p2, p3, p4, p5, p6, p7 = (pair["id"] for pair in cup.pairs)
    local.post(f"{cup.path}/start", {"groups": [[p3, p1, p2], [p7, p5, p4, p6]]})
    play_round(cup)
    drawn = local.post(f"{cup.path}/advance", {"pairings": [[p5, p4], [p2, p1]]})
    assert [warning["code"] for warning in drawn["warnings"]] == ["rematch", "rematch"]
    play_round(cup)
    play_round(cup)

    # 1 and 4 win the semi-finals. Of the thirds, 6 has won a match and 3 none.
    assert list(ranks(cup)) == [1, 4, 2, 5, 6, 3, 7]
    assert hand_draws_verified(cup) == [(1, None), (2, None)]


def test_ceros_drawn_with_balls_where_the_first_out_has_the_bye(local):
    stages = [{"format": "ceros", "lives": 2}]
    cup = local.tournament(5, start=False, stages=stages, draw="random", auto_advance=False)
    rounds = [
        ([3, 1, 2, 4, 5], []),  # 2 and 5 lose.
        ([5, 1, 4, 2, 3], []),  # 4 and 3 lose.
        ([5, 1, 2, 3, 4], ["second_bye", "rematch"]),  # 2 and 4 are out.
        ([1, 3, 5], []),  # 5 is out.
        ([3, 1], []),  # 3 is out.
    ]
    for number, (balls, warnings) in enumerate(rounds):
        local.post(f"{cup.path}/hat", {"bye": "first"})
        for ball in balls:
            hat = local.post(f"{cup.path}/hat/{cup.pairs[ball - 1]['id']}")
        drawn = local.post(f"{cup.path}/{'advance' if number else 'start'}", hat["draw"])
        assert [warning["code"] for warning in hat["warnings"]] == warnings
        assert drawn["warnings"] == hat["warnings"]
        play_round(cup)

    assert ranks(cup) == {1: 1, 3: 2, 5: 3, 2: 4, 4: 4}
    rows = cup.read("/standings")["stages"][0]["groups"][0]["rows"]
    assert {row["name"]: (row["won"], row["lost"], row["byes"]) for row in rows} == {
        "Pair 1": (4, 0, 1),
        "Pair 3": (2, 2, 1),
        "Pair 5": (0, 2, 2),
        "Pair 2": (1, 2, 0),
        "Pair 4": (1, 2, 0),
    }
    assert hand_draws_verified(cup) == [(1, None), (1, 2), (1, 3), (1, 4), (1, 5)]
