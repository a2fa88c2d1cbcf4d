"""Through HTTP, Postgres, Redis and a real worker process."""

import json
from pathlib import Path

import psycopg

from tests.support.api import WORKED_DEAL

CASES = Path(__file__).parents[1] / "rules" / "cases" / "matches.jsonl"


def series_under(preset):
    cases = (json.loads(line) for line in CASES.read_text().splitlines())
    return [case for case in cases if case["rules"]["preset"] == preset]


def test_six_pairs_play_bet_by_bet_and_the_champion_is_in_bracket_and_standings(api, server):
    cup = api.tournament(6, rules={"preset": "standard"})
    series, moves = iter(series_under("standard")), {}
    while scheduled := cup.matches(status="scheduled"):
        for match in scheduled:
            commands = [c for deal in next(series)["deals"] for c in deal["commands"]]
            api.play(match["id"], {"type": "start", "mode": "scribed"})
            for command in commands:
                last = api.post(f"/matches/{match['id']}/commands", command, token=cup.organiser)
            assert last["status"] == "finished"
            moves[match["id"]] = sum(command["type"] == "bet" for command in commands)

    champion = last["pairs"][last["winner"]]
    final = cup.read("/bracket")["stages"][0]["rounds"][-1]["slots"][0]
    assert final["sides"][final["winner"]]["pair"] == champion
    ranking = cup.read("/standings")["final"]
    assert (ranking[0]["pair"], [row["rank"] for row in ranking]) == (champion, [1, 2, 3, 3, 5, 5])
    assert cup.read()["status"] == "finished"
    assert [e["actor"] for e in cup.events() if e["type"] == "fixture_settled"] == ["worker"] * 5
    with psycopg.connect(server.settings.database_url) as database:
        bets = database.execute(
            "SELECT stream, count(*) FROM events WHERE stream = ANY(%s) AND type = 'bet_made'"
            " GROUP BY stream",
            (list(moves),),
        )
        assert dict(bets.fetchall()) == moves


def test_the_worked_deal_ends_4_2_by_default_and_7_4_under_standard(api):
    for rules, stones in (({}, [4, 2]), ({"preset": "standard"}, [7, 4])):
        match = api.friendly("scribed", **rules)
        assert api.play(match["id"], *WORKED_DEAL, token=match["table_token"])["stones"] == stones


def test_a_friendly_is_settled_in_its_own_stream(api):
    match = api.friendly()["id"]
    assert api.result(match, [1, 2])["status"] == "finished"
    assert api.fresh(f"/matches/{match}")["status"] == "settled"
    types = [event["type"] for event in api.items(f"/matches/{match}/events")]
    assert types == ["match_opened", "result_entered", "match_settled"]


def test_the_server_is_alive_and_ready(api):
    assert [api.transport("GET", path, None, {}).status for path in ("/healthz", "/readyz")] == [
        200
    ] * 2
