"""Colmenar Viejo: one of two players may be replaced, never both; nobody plays for two pairs."""

from mus.audit.verifier import verify

ENTRIES = """Pareja,Jugador 1,Jugador 2,Suplente
Los Remedios,Ana Sanz,Luis Colmenarejo,Marta Bravo
La Corredera,Julián Paredes,Rosa Torres,
El Vivero,Pablo Hernán,Eva Berrocal,Raúl Nieto
La Magdalena,Inés Avila,Óscar Jusdado,
"""


def play_round(cup):
    """The pair that entered first wins 4-2."""
    order = [pair["id"] for pair in cup.pairs]
    for match in cup.matches(status="scheduled"):
        first, second = map(order.index, match["pairs"])
        cup.api.result(match["id"], [4, 2] if first < second else [2, 4])


def replace(cup, pair, leaving, **coming):
    entered = cup.pairs[pair]
    body = {"player": entered["players"][leaving]["id"], **coming}
    changed = cup.api.post(f"{cup.path}/pairs/{entered['id']}/replace", body)
    return [(each["code"], each["pair"]) for each in changed["warnings"]]


def test_three_ceros_with_its_substitutions_checked(local):
    stages, rules = [{"format": "ceros", "lives": 3}], {"target": 30, "games_to_win": 4}
    cup = local.tournament(0, start=False, stages=stages, rules=rules)
    cup.pairs = local.post(f"{cup.path}/pairs/import", ENTRIES.encode(), reserve="D")["items"]
    local.post(f"{cup.path}/start")
    play_round(cup)

    assert replace(cup, 0, 0) == []
    assert replace(cup, 1, 1, name="ana sánz") == [("played_for_another_pair", "Los Remedios")]
    assert replace(cup, 2, 0) == []
    assert replace(cup, 2, 1, name="Celia Frutos") == [("both_players_replaced", "El Vivero")]
    # The organiser applies the rules to both pairs.
    for barred in cup.pairs[1:3]:
        local.post(f"{cup.path}/pairs/{barred['id']}/withdraw", {"disqualified": True})
    while cup.read()["status"] != "finished":
        play_round(cup)

    final = [row["name"] for row in cup.read("/standings")["final"]]
    assert final[:2] == ["Los Remedios", "La Magdalena"]
    assert sorted(final[2:]) == ["El Vivero", "La Corredera"]
    champions = [m for m in cup.matches(pair=cup.pairs[0]["id"]) if m["status"] == "settled"]
    seated = [{player["name"] for player in match["players"]} for match in champions]
    assert ["Marta Bravo" in names for names in seated] == [False] + [True] * (len(seated) - 1)
    export = local.send("GET", f"{cup.path}/export").data.decode()
    assert verify(export.splitlines()).champions == ["Los Remedios"]
