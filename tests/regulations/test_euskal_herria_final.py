"""Euskal Herria: a final of 64, in groups that mix the provinces, and then a knockout of 16."""

from tests.regulations.tables import final, number, play, table
from tests.support.clubs import Club

PROVINCES = {
    "Gipuzkoa": 16,
    "Bizkaia": 14,
    "Nafarroa": 12,
    "Araba": 8,
    "Lapurdi": 6,
    "Nafarroa Beherea": 5,
    "Zuberoa": 3,
}
HOMES = dict(enumerate((name for name, pairs in PROVINCES.items() for _ in range(pairs)), 1))
ENTRIES = "Pareja,Jugador 1,Jugador 2,Herrialdea\n" + "".join(
    f"Pair {pair},Ane {pair},Bo {pair},{province}\n" for pair, province in HOMES.items()
)
STAGES = [
    {"format": "round_robin", "groups": 16},
    {"format": "single_elimination", "name": "Azken txanpa", "from": {"places": [1, 1]}},
]


def test_no_group_has_two_of_a_province_and_its_winners_play_a_knockout(local):
    def lower_number_wins(match, *pairs):
        if match["stage"] == 2:
            beaten_in[max(pairs)] = match["round"]
        return {"games": [2 * (pair == min(pairs)) for pair in pairs]}

    cup, beaten_in = local.tournament(0, start=False, stages=STAGES, draw="random"), {}
    local.post(f"{cup.path}/pairs/import", ENTRIES.encode(), club="Herrialdea")
    local.post(f"{cup.path}/start")
    met = [(match["group"], [*map(number, match["names"])]) for match in cup.matches()]
    groups = [sorted({p for at, pairs in met if at == n for p in pairs}) for n in range(1, 17)]
    assert [len({HOMES[pair] for pair in group}) for group in groups] == [4] * 16

    standings = play(cup, lower_number_wins)
    for at, group in enumerate(groups, 1):
        assert table(standings, "won", group=at) == list(zip(group, (3, 2, 1, 0), strict=True))
    ranks = {pair: rank for rank, pair in final(standings)}
    expected = {1: 1} | {pair: 2 ** (4 - round_) + 1 for pair, round_ in beaten_in.items()}
    assert {group[0]: ranks[group[0]] for group in groups} == expected
    for place in 1, 2, 3:
        behind = sorted(ranks[group[place]] for group in groups)
        assert behind == list(range(16 * place + 1, 16 * place + 17))


def test_towns_feed_their_provinces_and_the_provinces_feed_the_final(local):
    def winner_of(*pairs):
        town = federation.cup(*(f"Ane Goñi{pair}/Bo Oz{pair}" for pair in pairs), name="Town")
        return town.play_out().id

    def qualify(cup, sources, places, **more):
        body = {"from": sources, "places": places, **more}
        local.post(f"{cup.path}/pairs/qualify", body, token=federation.secretary)

    federation = Club(local, "Euskal Herriko Mus Federazioa")
    last = federation.cup(
        start=False, stages=[{**STAGES[0], "groups": 2}, STAGES[1]], draw="random"
    )
    for name, first in (("Gipuzkoa", 100), ("Lapurdi", 200)):
        province = federation.cup(start=False, name=name, stages=[{"format": "round_robin"}])
        qualify(province, [winner_of(first + n * 11, first + n * 11 + 55) for n in range(3)], 1)
        local.post(f"{province.path}/start")
        qualify(last, province.play_out().id, [1, 2], club=name)
    pairs = {pair["id"]: pair for pair in last.read("/pairs")["items"]}
    came = [(it["qualified_from"]["name"], it["qualified_from"]["place"]) for it in pairs.values()]
    assert came == [("Gipuzkoa", 1), ("Gipuzkoa", 2), ("Lapurdi", 1), ("Lapurdi", 2)]
    local.post(f"{last.path}/start")
    met = [{pairs[pair]["club"] for pair in match["pairs"]} for match in last.matches()]
    assert met == [{"Gipuzkoa", "Lapurdi"}] * 2
    champions = pairs[last.play_out().read("/standings")["final"][0]["pair"]]
    assert federation.read(f"/people/{champions['players'][0]['person']}")["tournaments"] == 3
