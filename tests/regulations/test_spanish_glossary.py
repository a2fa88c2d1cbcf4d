"""The Spanish federation's deje: a stone added to those already won when a raise is declined."""

from tests.regulations.tables import ended, number, table

RULES = {"preset": "standard", "deje": True, "target": 12, "games_to_win": 1}
# Nobody holds pares or juego. Seat 0 has the best grande and punto, and seat 1 the best chica.
HANDS = [hand.split() for hand in ("R C 5 4", "1 4 5 6", "S 7 6 4", "C 7 6 5")]


def calls(said):
    for seat, kind, *stones in map(str.split, said.split(",")):
        more = {"for_both": True} if kind == "decline" else {}
        yield {"type": kind, "seat": int(seat), **more} | (
            {"stones": int(*stones)} if stones else {}
        )


FIRST_DEAL = [
    {"type": "deal", "hands": HANDS},
    *calls("0 cut, 0 bet 2, 1 raise 3, 2 decline"),  # Side 1 takes 2 and the deje: 0-3.
    *calls("0 bet 2, 1 decline"),  # No raise, so no deje: 1-3.
    *calls("0 bet 2, 1 raise 2, 0 ordago, 1 decline"),  # 4 and the deje, then punto's 1: 7-3.
]
SECOND_DEAL = [
    {"type": "deal", "hands": HANDS},
    *calls("1 cut, 1 bet 4, 2 ordago, 1 decline"),  # 4 make 11, and the deje wins the game.
]
LEDGER = [
    (1, 2, "declined"), (1, 1, "deje"), (0, 1, "declined"), (0, 4, "declined"), (0, 1, "deje"),
    (0, 1, "punto"), (0, 4, "declined"), (0, 1, "deje"),
]  # fmt: skip


def ledger(local, match):
    lines = local.get(f"/matches/{match}/audit")["ledger"]
    return [(line["side"], line["stones"], line["reason"]) for line in lines]


def test_a_league_with_deje_scribed_tallied_and_from_paper(local):
    cup = local.tournament(3, stages=[{"format": "round_robin"}], rules=RULES)
    scribed, on_paper, tallied = (match["id"] for match in cup.matches())

    start = {"type": "start", "mode": "scribed"}
    assert local.play(scribed, start, *FIRST_DEAL)["stones"] == [7, 3]
    assert local.play(scribed, *SECOND_DEAL)["finished_games"] == [[12, 3]]
    local.work()

    record = local.send("GET", f"/matches/{scribed}/record").data.decode()
    assert "rules: standard, target 12, games_to_win 1, deje yes" in record
    by_seat = "\n".join(line for line in record.splitlines() if not line.startswith("players:"))
    local.put(f"/matches/{on_paper}/record", by_seat.encode())
    assert ledger(local, scribed) == ledger(local, on_paper) == LEDGER

    taps = ({"type": "stones", "side": side, "stones": stones} for side, stones, _ in LEDGER)
    local.play(tallied, {"type": "start", "mode": "tally"}, *taps)

    assert [match["finished_games"] for match in cup.matches()] == [[[12, 3]]] * 3
    won = [number(match["names"][0]) for match in cup.matches()]  # Each by side 0, and by 12–3.
    wins = {pair: won.count(pair) for pair in (1, 2, 3)}
    expected = [(pair, own, 12 * own + 3 * (2 - own)) for pair, own in wins.items()]
    assert sorted(table(ended(cup), "won", "stones_won")) == expected


def test_the_same_calls_without_deje_leave_the_game_open(local):
    match = local.friendly("scribed", **RULES | {"deje": False})["id"]
    assert local.play(match, *FIRST_DEAL, *SECOND_DEAL)["stones"] == [10, 2]
