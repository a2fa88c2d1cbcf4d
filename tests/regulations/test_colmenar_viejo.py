"""Colmenar Viejo: three ceros, first to four games of 30, a game for each five minutes late.

One of two players may be replaced, never both, and nobody plays for two pairs. Up to 150 pairs.
"""

from collections import Counter
from random import Random

from mus.tournament.replay import first_fault
from tests.regulations.tables import ended, play_round
from tests.tournament.night import Night

STAGE = {"format": "ceros", "lives": 3, "lateness": {"grace": 10, "every": 5}}
RULES = {"games_to_win": 4, "target": 30}
ENTRIES = """Pareja,Jugador 1,Jugador 2,Suplente
Los Remedios,Ana Sanz,Luis Colmenarejo,Marta Bravo
La Corredera,Julián Paredes,Rosa Torres,
El Vivero,Pablo Hernán,Eva Berrocal,Raúl Nieto
La Magdalena,Inés Avila,Óscar Jusdado,
"""

LATE_BY_ROUND = {1: (14, 0), 2: (21, 2), 3: (45, 4)}
"""How many minutes late pair 1 comes, and the games that this costs after ten minutes' grace."""


def test_three_ceros_with_a_pair_that_comes_late(local, clock):
    clock.stop()
    cup = local.tournament(6, stages=[STAGE], rules=RULES, tables=3)
    number = {pair["id"]: n for n, pair in enumerate(cup.pairs, 1)}
    won, lost, games_won, games_lost, went_out = Counter(), Counter(), Counter(), Counter(), {}
    waited = []

    while matches := cup.matches(status="scheduled"):
        round_ = matches[0]["round"]
        minutes, owed = LATE_BY_ROUND.get(round_, (0, 0))
        clock.advance(minutes=minutes)
        for match in matches:
            # The lower number wins every game that is played.
            pairs = [number[pair] for pair in match["pairs"]]
            side = pairs.index(min(pairs))
            conceded = _award(local, match["id"], side, owed) if 1 in pairs else 0
            waited += [conceded] * (1 in pairs and minutes > 0)
            score = {min(pairs): 4 * (conceded < 4), max(pairs): conceded}
            if conceded < 4:
                local.result(match["id"], None, stones=[[11, 30] if side else [30, 11]] * 4)
            loser, winner = sorted(score, key=score.get)
            won[winner] += 1
            lost[loser] += 1
            games_won.update(score)
            games_lost.update({winner: score[loser], loser: score[winner]})
            if lost[loser] == 3:
                went_out[loser] = round_

    assert waited == [0, 2, 4]
    standings = ended(cup)
    rows = {number[row["pair"]]: row for row in standings["stages"][0]["groups"][0]["rows"]}
    for n, row in rows.items():
        figures = row["won"], row["lost"], row["games_won"], row["games_lost"]
        assert figures == (won[n], lost[n], games_won[n], games_lost[n]), n
    assert (lost[1], games_lost[1], sorted(went_out)) == (1, 6, [2, 3, 4, 5, 6])
    ranking = [number[place["pair"]] for place in standings["final"]]
    exits = [went_out[n] for n in ranking[1:]]
    assert (ranking[0], exits) == (1, sorted(exits, reverse=True))


def _award(local, match, late, owed):
    """Tap twice for the games due, and give how many the pair that waited has got."""
    assert local.get(f"/matches/{match}/lateness")["games_due"] == owed
    for _ in range(2 * bool(owed)):
        local.post(f"/matches/{match}/lateness", {"late": late, "games": owed})
    return local.get(f"/matches/{match}")["awarded_games"][1 - late]


def replace(cup, pair, leaving, **coming):
    entered = cup.pairs[pair]
    body = {"player": entered["players"][leaving]["id"], **coming}
    changed = cup.api.post(f"{cup.path}/pairs/{entered['id']}/replace", body)
    return [(each["code"], each["pair"]) for each in changed["warnings"]]


def test_three_ceros_with_its_substitutions_checked(local):
    cup = local.tournament(0, start=False, stages=[STAGE], rules=RULES)
    cup.pairs = local.post(f"{cup.path}/pairs/import", ENTRIES.encode(), reserve="D")["items"]
    local.post(f"{cup.path}/start")
    play_round(cup, (4, 2))

    assert replace(cup, 0, 0) == []
    assert replace(cup, 1, 1, name="ana sánz") == [("played_for_another_pair", "Los Remedios")]
    assert replace(cup, 2, 0) == []
    assert replace(cup, 2, 1, name="Celia Frutos") == [("both_players_replaced", "El Vivero")]
    # The organiser applies the rules to both pairs.
    for barred in cup.pairs[1:3]:
        local.post(f"{cup.path}/pairs/{barred['id']}/withdraw", {"disqualified": True})
    while cup.read()["status"] != "finished":
        play_round(cup, (4, 2))

    final = [row["name"] for row in ended(cup)["final"]]
    assert final[:2] == ["Los Remedios", "La Magdalena"]
    assert sorted(final[2:]) == ["El Vivero", "La Corredera"]
    champions = [m for m in cup.matches(pair=cup.pairs[0]["id"]) if m["status"] == "settled"]
    seated = [{player["name"] for player in match["players"]} for match in champions]
    assert ["Marta Bravo" in names for names in seated] == [False] + [True] * (len(seated) - 1)


def test_a_full_field_of_150_ranks_by_the_round_of_the_third_loss():
    night, dice, lost, went_out = Night(150, STAGE, rules=RULES), Random(150), Counter(), {}
    while live := night.live():
        for meeting in night.meetings("scheduled"):
            winner, loser = dice.sample(meeting, 2)
            assert not went_out.keys() & set(meeting)
            night.beat(winner, loser, (4, dice.randrange(4)))
            lost[loser] += 1
            went_out |= {loser: live[0].round} if lost[loser] == 3 else {}
    [champion] = set(range(1, 151)) - went_out.keys()
    later = {
        pair: sum(other > own for other in went_out.values()) for pair, own in went_out.items()
    }
    assert night.final() == {champion: 1} | {pair: 2 + count for pair, count in later.items()}
    assert first_fault(night.events) is None
