import csv
import io

import pytest
import urllib3
from msgspec import convert
from msgspec.structs import replace
from openpyxl import load_workbook

from mus.app.tournaments.spreadsheets.rows import results_rows, standings_rows
from mus.cli.client import Client
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.pairs import PairView
from mus.tournament.views.standings import StandingsView

NAMES = ["=1+1", "Los Txikis", "Fyra kungar"]


@pytest.fixture(scope="module")
def played(server):
    """A group of three, in which the last is absent once, and then a final."""
    stages = [{"format": "round_robin", "qualifiers": 2}, {"format": "single_elimination"}]
    with Client(server.url, server.admin_token) as client:
        created = client.post("/tournaments", {"name": "Liga", "stages": stages, "draw": "seeded"})
        path = f"/tournaments/{created['id']}"
        for number, name in enumerate(NAMES):
            client.post(f"{path}/pairs", {"name": name, "players": ["Jon", f"Ane {number}"]})
        client.post(f"{path}/start")
        unplayed = list(client.items(f"{path}/matches?fresh=true"))
        for _ in stages:
            for match in list(client.items(f"{path}/matches?status=scheduled&fresh=true")):
                client.put(f"/matches/{match['id']}/result", result_of(match["names"]))
        yield {
            "unplayed": convert(unplayed, list[FixtureView]),
            "standings": convert(
                client.get(f"{path}/standings?fresh=true&reasons=true"), StandingsView
            ),
            "matches": convert(list(client.items(f"{path}/matches")), list[FixtureView]),
            "pairs": {p["id"]: convert(p, PairView) for p in client.items(f"{path}/pairs")},
            "url": f"{server.url}/api/v1{path}",
        }


def result_of(names):
    if NAMES[0] not in names:
        return {"absent": [names.index(NAMES[2])]}
    return {"stones": [[40, 31] if names[0] == NAMES[0] else [31, 40]] * 2}


def records(rows):
    header, *lines = rows
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_the_final_ranking_comes_first_with_totals_over_all_stages(played):
    rows = standings_rows(played["standings"], played["pairs"])
    assert rows[0][:7] == ["stage", "group", "rank", "name", "played", "won", "lost"]
    assert [row[:11] for row in rows[1:5]] == [
        ["final", None, 1, "=1+1", 3, 3, 0, 6, 0, 240, 186],
        ["final", None, 2, "Los Txikis", 3, 1, 2, 2, 4, 124, 160],
        ["final", None, 3, "Fyra kungar", 2, 0, 2, 0, 4, 62, 80],
        [1, 1, 1, "=1+1", 2, 2, 0, 4, 0, 160, 124],
    ]
    assert [row["stage"] for row in records(rows)[3:]] == [1, 1, 1, 2, 2]


def test_each_match_has_its_winner_and_its_stones_or_who_was_absent(played):
    rows = records(results_rows(played["matches"], played["pairs"]))
    assert [(row["winner"], row["stones"]) for row in rows if row["absent"] == "Fyra kungar"] == [
        ("Los Txikis", None)
    ]
    final = [rows[-1][key] for key in ("stage", "pair1", "games1", "games2", "winner", "stones")]
    assert final == [2, "=1+1", 2, 0, "=1+1", "40–31, 40–31"]


def test_a_match_that_is_unplayed_or_void_shows_no_score(played):
    rows = records(
        results_rows(
            [*played["unplayed"], replace(played["matches"][0], status="void")], played["pairs"]
        )
    )
    assert [(row["games1"], row["winner"]) for row in rows] == [(None, None)] * 4


def test_the_champions_name_is_downloaded_as_text(played):
    with urllib3.PoolManager() as http:
        text = http.request("GET", f"{played['url']}/standings.csv").data.decode("utf-8-sig")
        book = http.request("GET", f"{played['url']}/standings.xlsx").data
    assert next(csv.DictReader(io.StringIO(text)))["name"] == "'=1+1"
    cell = load_workbook(io.BytesIO(book)).active["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_final_points_count_a_carried_win_once(local):
    points = {"format": "round_robin", "points": {"win": 3, "loss": 1}}
    cup = local.tournament(4, stages=[points | {"qualifiers": 2}, points | {"carry": True}])
    while matches := cup.matches(status="scheduled"):
        local.result(matches[0]["id"])
        local.work()
    sheet = local.send("GET", f"{cup.path}/standings.csv").data.decode("utf-8-sig")
    final = [row for row in csv.DictReader(io.StringIO(sheet)) if row["stage"] == "final"]
    assert sorted(int(row["played"]) for row in final) == [3, 3, 4, 4]
    for row in final:
        assert int(row["points"]) == 3 * int(row["won"]) + int(row["lost"])
