import csv
import io
import json
from xml.etree import ElementTree

import pytest

from mus.app.displays.feeds.lettering import in_ascii
from mus.app.displays.feeds.rows import SCORE_KEYS
from tests.support.api import WORKED_DEAL

FORMATS = ("json", "xml", "csv", "txt")
TALLY = {"type": "start", "mode": "tally"}


def feed(api, path, format="json", **options):
    reply = api.send("GET", f"{path}/scoreboard.{format}", **options)
    assert reply.status == 200, reply.data
    return reply.data.decode()


def rows(api, path, format="json", **options):
    text = feed(api, path, format, **options)
    if format == "xml":
        return [{cell.tag: cell.text or "" for cell in row} for row in ElementTree.XML(text)]
    return list(csv.DictReader(io.StringIO(text))) if format == "csv" else json.loads(text)


def as_text(listed):
    return [{key: str(value) for key, value in row.items()} for row in listed]


def part(row, expected):
    return {key: row[key] for key in expected}


def test_a_match_s_feed_has_the_round_the_stake_the_mano_and_the_last_call(local):
    match = local.friendly("scribed")["id"]
    local.play(match, *WORKED_DEAL[:10])
    (row,) = rows(local, f"/matches/{match}")
    expected = {
        "name1": "Ane / Bo", "name2": "Ada / Cleo", "stones1": 1, "stones2": 0, "games1": 0,
        "round": "pares", "stake": 2, "mano": "Ane", "mano_side": 1, "last_call": "bet 2",
        "last_call_by": "Cleo", "winner": "", "table": "", "vacas1": "", "player2b": "Cleo",
    }  # fmt: skip
    assert part(row, expected) == expected
    assert tuple(row) == SCORE_KEYS
    assert feed(local, f"/matches/{match}", "txt") == "Ane / Bo 1-0 Ada / Cleo (0-0) pares 2\n"
    for format in ("xml", "csv"):
        assert rows(local, f"/matches/{match}", format) == as_text([row])


def test_a_small_board_asks_for_just_its_keys_and_gets_amarrakos(local):
    match = local.friendly("tally", players=["Iñaki", "Åsa", "Begoña", "Søren"])["id"]
    local.play(match, {"type": "stones", "side": 0, "stones": 23})
    path = f"/matches/{match}"
    assert feed(local, path, "txt", keys="amarrakos1, singles1,stones2") == "4 3 0\n"
    assert rows(local, path, keys="name1,name2", ascii="true", name_length=11) == [
        {"name1": "Inak / Bego", "name2": "Asa / Soren"}
    ]
    assert all(feed(local, path, format, ascii="1").isascii() for format in FORMATS)
    refused = local.send("GET", f"{path}/scoreboard.json", keys="hand")
    assert refused.problem == (422, "unknown_key")


def test_every_feed_has_a_length_a_charset_an_etag_and_cors(local):
    cup = local.tournament(tables=2)
    paths = (f"/matches/{cup.matches()[0]['id']}", f"{cup.path}/tables/1", f"{cup.path}/standings")
    for address in (f"{path}/scoreboard.{f}" for path in (*paths, cup.path) for f in FORMATS):
        reply = local.send("GET", address)
        assert int(reply.headers["Content-Length"]) == len(reply.data) > 0
        assert reply.headers["Content-Type"].endswith("; charset=utf-8")
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        again = local.send("GET", address, headers={"If-None-Match": reply.headers["ETag"]})
        assert again.status == 304


def test_names_stay_text_in_every_format(local):
    names = ["=1+1", '<b>&"x",]]>', "a;@b", "c\x9b2J"]
    path = f"/matches/{local.friendly(players=names)['id']}"
    for format in ("json", "xml"):
        (row,) = rows(local, path, format)
        assert [row[f"player{place}"] for place in ("1a", "2a", "1b", "2b")] == names
    (row,) = rows(local, path, "csv")
    assert (row["player1a"], row["player2a"], row["player1b"]) == ("'=1+1", names[1], "a;'@b")
    assert feed(local, path, "txt").removesuffix("\n").isprintable()


def test_no_feed_differs_for_a_seat_or_after_a_signal(local):
    match = local.friendly("dealt")["id"]
    seat = local.claim_seats(match)[0]
    before = [feed(local, f"/matches/{match}", format) for format in FORMATS]
    seen = local.get(f"/matches/{match}", token=seat)
    gesture = next(iter(seen["gestures"]))
    local.play(match, {"type": "signal", "gesture": gesture}, token=seat)
    assert [feed(local, f"/matches/{match}", format, token=seat) for format in FORMATS] == before
    assert not set(seen["hand"]) & set(json.loads(before[0])[0].values())


def test_a_table_keeps_a_finished_match_for_a_minute_or_until_the_next_starts(local, clock):
    cup = local.tournament(tables=1)
    first, second = (match["id"] for match in cup.matches())

    def shown():
        local.work()
        (row,) = rows(local, f"{cup.path}/tables/1")
        assert tuple(row) == SCORE_KEYS
        return row["match"], row["status"]

    assert shown() == (first, "scheduled")
    local.result(first)
    assert shown() == (first, "settled")
    assert feed(local, f"{cup.path}/tables/1", "txt") == "Pair 1 2-0 Pair 4 (final)\n"
    local.play(second, TALLY)
    assert shown() == (second, "playing")
    cup.api.result(second)
    cup.play_out()
    assert shown()[1] == "settled"
    clock.advance(minutes=1)
    assert shown() == ("", "free")
    clock.advance(hours=-1)
    assert shown() == ("", "free"), "a clock that is set back must not bring it back"
    assert local.send("GET", f"{cup.path}/tables/2/scoreboard.txt").problem[1] == "no_such_table"


def test_a_tournament_lists_matches_in_play_first_each_as_its_own_feed_has_it(local):
    cup = local.tournament(8, tables=4, rules={"vacas_to_win": 2})
    one, two, three, four = (match["id"] for match in cup.matches())
    local.result(one, None, vacas=[[2, 0], [1, 2], [2, 1]])
    local.play(four, TALLY, {"type": "stones", "side": 1, "stones": 12})
    local.work()
    listed = rows(local, cup.path)
    assert [row["match"] for row in listed] == [four, two, three, one]
    assert listed == [rows(local, f"/matches/{row['match']}")[0] for row in listed]
    expected = {"stones1": "", "vacas1": 2, "vacas2": 1, "games2": 1, "winner": "Pair 1"}
    assert part(listed[-1], expected) == expected
    assert rows(local, cup.path, limit=1, keys="stones2") == [{"stones2": 12}]


def test_standings_come_in_every_format(local):
    cup = local.tournament(4, stages=[{"format": "round_robin", "groups": 2}]).play_out()
    path = f"{cup.path}/standings"
    table = rows(local, path, stage=1, group=2)
    assert [(row["rank"], row["won"]) for row in table] == [(1, 1), (2, 0)]
    for format in ("xml", "csv"):
        assert rows(local, path, format) == as_text(rows(local, path))
    line = feed(local, path, "txt", stage=1, group=2, limit=1)
    assert line == f"[1.2] 1. {table[0]['name']} 1-0\n"
    assert len(rows(local, path, stage="final")) == 4


def test_a_line_of_the_standings_has_no_place_until_that_says_something(local):
    cup = local.tournament(4, draw="random")

    def lines():
        local.work()
        return feed(local, f"{cup.path}/standings", "txt").splitlines()

    assert lines() == [f"[1.1] - Pair {number} 0-0" for number in (1, 2, 3, 4)]
    for match in cup.matches():
        local.result(match["id"])
    assert [line.split()[1] for line in lines()] == ["-", "-", "3.", "3."]


def test_a_private_tournament_s_feeds_need_a_viewer_s_token(local):
    cup = local.tournament(tables=1, private=True)
    viewer, match = cup.token("viewer"), cup.matches()[0]["id"]
    for path in (cup.path, f"{cup.path}/tables/1", f"{cup.path}/standings", f"/matches/{match}"):
        assert local.send("GET", f"{path}/scoreboard.xml").status == 401
        assert local.send("GET", f"{path}/scoreboard.xml?token={viewer}").status == 200


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("Iñaki Muñoz", "Inaki Munoz"),
        ("Åsa Öberg–Łukasz", "Asa Oberg-Lukasz"),
        ("Gal·la d’Straße", "Gal.la d'Strasse"),
        ("Mª Ángeles", "Ma Angeles"),
        ("李 ♠️", "? ?"),
    ],
)
def test_ascii_keeps_what_it_can_of_a_name(name, plain):
    assert in_ascii(name) == plain


def test_a_match_won_with_fewer_games_has_the_same_score_in_every_feed(local):
    cup = local.tournament(2, rules={"games_to_win": 4, "vacas_to_win": 2})
    match = cup.matches()[0]["id"]
    local.result(match, None, vacas=[[4, 3], [0, 4], [4, 2]])
    added = {
        "score1": 2, "score2": 1, "total_games1": 8, "total_games2": 9,
        "vaca_games1": 4, "vaca_games2": 2,
    }  # fmt: skip
    for path in (f"/matches/{match}", f"/tournaments/{cup.id}"):
        (row,) = rows(local, path)
        assert list(row.items())[34:40] == list(added.items())
        assert (row["games1"], row["games2"], row["winner_side"]) == (4, 2, 1)
