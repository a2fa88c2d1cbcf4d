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
