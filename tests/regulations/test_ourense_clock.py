"""Ourense, 2018: best of five in 50 minutes, with the time left on a screen."""

from mus.app.projections.rebuild import rebuild_read_models
from mus.audit.verifier import verify

# By the pairs' numbers, with the lower one's stones first.
SHEETS = {
    (1, 2): [[40, 30], [20, 40], [40, 35], [10, 40], [25, 18]],
    (1, 3): [[40, 0], [40, 10], [40, 20]],
    (1, 4): [[5, 40], [40, 15], [30, 40], [39, 2]],
    (2, 3): [[40, 22], [31, 40], [12, 13]],
    (2, 4): [[40, 1], [8, 8]],
    (3, 4): [[0, 40], [40, 39], [20, 40], [33, 40]],
}
# Pair, won, games for and against, stones for and against. Head to head, 4 beat 1 and 3 beat 2.
TABLE = [
    (4, 2, 5, 3, 265, 255),
    (1, 2, 6, 4, 369, 290),
    (3, 1, 2, 7, 198, 362),
    (2, 1, 4, 3, 294, 219),
]


def test_matches_that_the_clock_cuts_short_count_as_they_stand(local, clock):
    clock.stop()
    stage = {"format": "round_robin", "minutes": 50}
    cup = local.tournament(4, stages=[stage], rules={"games_to_win": 3}, tables=2)
    number = {pair["id"]: n for n, pair in enumerate(cup.pairs, 1)}

    for round_ in (1, 2, 3):
        local.post(f"{cup.path}/clock", {"action": "start"})
        clock.advance(minutes=38)
        on_screen = local.get(f"{cup.path}/scoreboard.json")
        assert [row["time_left"] for row in on_screen if row["clock"]] == ["12:00"] * 2
        clock.advance(minutes=12)
        for match in cup.matches(round=round_):
            first, second = (number[pair] for pair in match["pairs"])
            sheet = SHEETS.get((first, second)) or [game[::-1] for game in SHEETS[second, first]]
            for pair in match["pairs"]:
                local.result(match["id"], None, stones=sheet, token=cup.token_of(pair))

    standings = cup.read("/standings")
    figures = ("won", "games_won", "games_lost", "stones_won", "stones_lost")
    rows = standings["stages"][0]["groups"][0]["rows"]
    assert standings["status"] == "finished"
    assert [(number[row["pair"]], *map(row.get, figures)) for row in rows] == TABLE
    verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines())
    list(rebuild_read_models(local.service))
    assert cup.read("/standings") == standings
