"""La Rioja: bars enter without players' names, and send whoever wins their own qualifier."""

import csv

from tests.regulations.tables import ended

BARS = """Campeonato de La Rioja

Bar;Localidad;Teléfono
Bar Sol y Sombra;Haro;941 000 001
La Taberna;Haro;941 000 002
Café Moderno;Logroño;941 000 003
Bar 2000;Logroño;941 000 004
"""
# Of each meeting, the winner and the loser's games.
RESULTS = {
    ("Café Moderno", "Bar Sol y Sombra"): 1,
    ("Café Moderno", "La Taberna"): 0,
    ("Café Moderno", "Bar 2000"): 1,
    ("Bar 2000", "Bar Sol y Sombra"): 0,
    ("Bar 2000", "La Taberna"): 1,
    ("La Taberna", "Bar Sol y Sombra"): 1,
}


def test_bars_play_a_league_and_name_their_players_as_they_sit_down(local):
    cup = local.tournament(0, start=False, stages=[{"format": "round_robin"}])
    options = {"without_players": "true", "club": "Localidad"}
    cup.pairs = local.post(f"{cup.path}/pairs/import", BARS.encode(), **options)["items"]
    assert [(pair["name"], pair["players"], pair["club"]) for pair in cup.pairs] == [
        ("Bar Sol y Sombra", [], "Haro"),
        ("La Taberna", [], "Haro"),
        ("Café Moderno", [], "Logroño"),
        ("Bar 2000", [], "Logroño"),
    ]
    local.post(f"{cup.path}/start")
    sol, taberna, moderno, _ = (f"{cup.path}/pairs/{pair['id']}" for pair in cup.pairs)
    local.put(f"{moderno}/players", {"players": ["Pilar", "Millán"]}, token=cup.pairs[2]["token"])
    local.patch(sol, {"players": ["Vega", "Félix"]})

    for match in cup.matches():
        names = tuple(match["names"])
        games = [2, RESULTS[names]] if names in RESULTS else [RESULTS[names[::-1]], 2]
        local.result(match["id"], games)
    local.patch(taberna, {"player_names": ["Valvanera", "Bernabé"]})  # Only after the last match.

    rows = ended(cup)["stages"][0]["groups"][0]["rows"]
    assert [(row["name"], row["won"], row["games_won"]) for row in rows] == [
        ("Café Moderno", 3, 6),
        ("Bar 2000", 2, 5),
        ("La Taberna", 1, 3),
        ("Bar Sol y Sombra", 0, 2),
    ]
    sheet = local.send("GET", f"{cup.path}/results.csv").data.decode("utf-8-sig").splitlines()
    played = {row[f"players{side}"] for row in csv.DictReader(sheet) for side in (1, 2)}
    assert played == {"Pilar / Millán", "Vega / Félix", "Valvanera / Bernabé", ""}


def test_each_bar_holds_its_own_qualifier_and_sends_its_winners(local):
    def qualifier(name, number):
        bar = local.tournament(0, start=False, name=name, draw="seeded")
        bar.enter(f"Pilar {number}", f"Millán {number}")
        bar.enter(f"Vega {number}", f"Félix {number}")
        local.post(f"{bar.path}/start")
        return bar.play_out()

    def sent():
        pairs = cup.read("/pairs")["items"]
        return {it["name"]: (it["club"], *(p["name"] for p in it["players"])) for it in pairs}

    cup = local.tournament(0, start=False, stages=[{"format": "round_robin"}])
    options = {"without_players": "true", "club": "Localidad"}
    cup.pairs = local.post(f"{cup.path}/pairs/import", BARS.encode(), **options)["items"]
    local.post(f"{cup.path}/start")
    names = ("Bar Sol y Sombra", "la taberna", "Café Moderno", "Torneo de invierno")
    bars = [qualifier(name, number) for number, name in enumerate(names)]
    qualify = f"{cup.path}/pairs/qualify"
    reply = local.post(qualify, {"from": [bar.id for bar in bars[:3]], "places": 1})
    assert (reply["items"], len(reply["named"])) == ([], 3)
    local.post(qualify, {"from": bars[3].id, "places": 1, "pair": cup.pairs[3]["id"]})

    correction = {"games": [1, 2], "reason": "Read the wrong way round"}
    local.put(f"/matches/{bars[1].matches()[0]['id']}/result", correction)
    local.work()
    local.post(f"{cup.path}/qualifiers/follow", {"from": bars[1].id})
    assert sent() == {
        "Bar Sol y Sombra": ("Haro", "Pilar 0", "Millán 0"),
        "La Taberna": ("Haro", "Vega 1", "Félix 1"),
        "Café Moderno": ("Logroño", "Pilar 2", "Millán 2"),
        "Bar 2000": ("Logroño", "Pilar 3", "Millán 3"),
    }
    rows = ended(cup.play_out())["stages"][0]["groups"][0]["rows"]
    assert [row["played"] for row in rows] == [3] * 4
