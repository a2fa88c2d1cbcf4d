"""Colmenar Viejo: three ceros, first to four games of 30, a game for each five minutes late."""

from collections import Counter

from mus.audit.verifier import verify

LATE_BY_ROUND = {1: (14, 0), 2: (21, 2), 3: (45, 4)}
"""How many minutes late pair 1 comes, and the games that this costs after ten minutes' grace."""


def test_three_ceros_with_a_pair_that_comes_late(local, clock):
    clock.stop()
    stage = {"format": "ceros", "lives": 3, "lateness": {"grace": 10, "every": 5}}
    cup = local.tournament(6, stages=[stage], rules={"games_to_win": 4, "target": 30}, tables=3)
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
    standings = cup.read("/standings")
    rows = {number[row["pair"]]: row for row in standings["stages"][0]["groups"][0]["rows"]}
    for n, row in rows.items():
        figures = row["won"], row["lost"], row["games_won"], row["games_lost"]
        assert figures == (won[n], lost[n], games_won[n], games_lost[n]), n
    assert (lost[1], games_lost[1], sorted(went_out)) == (1, 6, [2, 3, 4, 5, 6])
    ranking = [number[place["pair"]] for place in standings["final"]]
    exits = [went_out[n] for n in ranking[1:]]
    assert (ranking[0], exits) == (1, sorted(exits, reverse=True))
    verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines())


def _award(local, match, late, owed):
    """Tap twice for the games due, and give how many the pair that waited has got."""
    assert local.get(f"/matches/{match}/lateness")["games_due"] == owed
    for _ in range(2 * bool(owed)):
        local.post(f"/matches/{match}/lateness", {"late": late, "games": owed})
    return local.get(f"/matches/{match}")["awarded_games"][1 - late]
