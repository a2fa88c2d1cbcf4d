"""Euskal Herria: a final of 64, in groups that mix the provinces, and then a knockout of 16."""

from mus.tournament.replay import first_fault
from tests.tournament.night import KNOCKOUT, LEAGUE, Night, number

PROVINCES = {
    "Gipuzkoa": 16,
    "Bizkaia": 14,
    "Nafarroa": 12,
    "Araba": 8,
    "Lapurdi": 6,
    "Nafarroa Beherea": 5,
    "Zuberoa": 3,
}
CLUBS = [f"text:{name}" for name, pairs in PROVINCES.items() for _ in range(pairs)]
STAGES = [
    LEAGUE | {"groups": 16},
    KNOCKOUT | {"name": "text:Azken txanpa", "from": {"stage": 1, "places": [1, 1]}},
]


def test_no_group_has_two_of_a_province_and_its_winners_play_a_knockout():
    night = Night(64, *STAGES, clubs=CLUBS, draw="random")
    groups = [sorted(map(number, group)) for group in night.draw().groups]
    assert [len({CLUBS[pair - 1] for pair in group}) for group in groups] == [4] * 16

    night.play_out(stage=1)  # The lower number wins.
    for each, group in enumerate(groups, 1):
        rows = night.rows(group=each).items()
        assert [(pair, row["won"]) for pair, row in rows] == list(
            zip(group, (3, 2, 1, 0), strict=True)
        )
    left = list(map(number, night.draw(2).groups[0]))
    assert sorted(left) == sorted(group[0] for group in groups)

    expected = {}
    while len(left) > 1:
        meetings = list(zip(left[::2], left[1::2], strict=True))
        left = list(map(min, meetings))
        expected |= dict.fromkeys(map(max, meetings), len(left) + 1)
    final = night.play_out().final()
    assert {pair: rank for pair, rank in final.items() if rank <= 16} == expected | {1: 1}
    for place in 1, 2, 3:
        ranks = sorted(final[group[place]] for group in groups)
        assert ranks == list(range(16 * place + 1, 16 * place + 17))
    assert first_fault(night.events) is None
