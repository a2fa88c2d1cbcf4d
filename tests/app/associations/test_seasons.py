"""Seasons and their rankings, through the API."""

import csv
import io

import openpyxl
import pytest

from mus.app.projections import runner
from tests.support.clubs import Club, people_in, rebuilt_rows, stored_rows

ANE, JON, MIREN, PEIO = "Ane Arana", "Jon Etxeberria", "Miren Goñi", "Peio Ibarra"
KARIN, OLLE, LUZ, IKER = "Karin Lind", "Olle Berg", "Luz Vega", "Iker Sanz"
FIRST, SECOND = f"{ANE}/{JON}", f"{MIREN}/{PEIO}"
FOUR = (FIRST, SECOND, f"{KARIN}/{OLLE}", f"{LUZ}/{IKER}")


class Year:
    def __init__(self, local, **terms):
        self.club = Club(local)
        self.id = self.club.post("/seasons", {"name": "2027", "points": [10, 6, 3, 1], **terms})[
            "id"
        ]
        self.part = f"/seasons/{self.id}"
        self.path = self.club.path + self.part

    def cup(self, *pairs, **settings):
        return self.club.cup(*pairs, season=self.id, **settings)

    def rows(self, **query):
        return self.club.read(f"{self.part}/ranking", **query)["items"]

    def points(self, **query):
        return {row["name"]: row["points"] for row in self.rows(**query)}

    def traced(self, name, *keys):
        [row] = [row for row in self.rows() if row["name"] == name]
        return [tuple(result[key] for key in keys) for result in row["results"]]


@pytest.fixture
def year(local):
    return Year(local)


def test_a_shared_place_pays_each_pair_and_equal_points_share_a_rank(year):
    cup = year.cup(*FOUR)
    assert year.rows() == []
    cup.play_out()
    assert [(row["rank"], row["points"]) for row in year.rows()] == (
        [(1, 10)] * 2 + [(3, 6)] * 2 + [(5, 3)] * 4
    )
    assert {row["name"]: row["person"] for row in year.rows()} == people_in(cup)
    first = year.club.read(f"{year.part}/ranking", limit=3)
    assert first["items"] + year.rows(cursor=first["next"]) == year.rows()


def test_the_best_count_after_weights_and_each_figure_names_its_tournaments(local):
    year = Year(local, best=2)
    year.cup(FIRST, SECOND, name="Urtarrila", starts_at="2027-01-09T18:00:00Z").play_out()
    year.cup(SECOND, FIRST, name="Otsaila", starts_at="2027-02-09T18:00:00Z").play_out()
    year.cup(
        f"{MIREN}/{JON}",
        f"{ANE}/{PEIO}",
        name="Jaiak",
        starts_at="2027-03-09T18:00:00Z",
        weight=1.25,
    ).play_out()
    assert year.points() == {JON: 22.5, MIREN: 22.5, ANE: 17.5, PEIO: 17.5}
    assert year.traced(ANE, "name", "place", "weight", "points", "counted", "left_out") == [
        ("Urtarrila", 1, 1, 10, True, None),
        ("Otsaila", 2, 1, 6, False, "not_among_best"),
        ("Jaiak", 2, 1.25, 7.5, True, None),
    ]
    assert year.points(of="pairs") == {
        f"{ANE} / {JON}": 16,
        f"{MIREN} / {PEIO}": 16,
        f"{JON} / {MIREN}": 12.5,
        f"{ANE} / {PEIO}": 7.5,
    }
    [own] = year.club.person(ANE)["seasons"]
    assert (own["name"], own["rank"], own["points"], len(own["results"])) == ("2027", 3, 17.5, 3)
    local.patch(year.path, {"best": None, "points": [2]})
    assert year.points() == {JON: 4.5, MIREN: 4.5, ANE: 2, PEIO: 2}


def test_a_substitute_and_whoever_played_before_are_paid_but_not_an_idle_reserve(local, year):
    cup = year.cup(*FOUR, start=False)
    first = f"{cup.path}/pairs/{cup.pairs[0]['id']}"
    local.patch(f"{cup.path}/pairs/{cup.pairs[1]['id']}", {"reserve": "Uxue Mendia"})
    local.post(f"{cup.path}/start")
    for match in cup.matches():
        local.result(match["id"], [2, 0])
    local.work()
    leaving = cup.pairs[0]["players"][1]["id"]
    local.post(f"{first}/replace", {"player": leaving, "name": "Xabi Olano"})
    cup.play_out()
    points = year.points()
    assert (points[ANE], points[JON], points["Xabi Olano"], len(points)) == (10, 10, 10, 9)
    assert year.rows(of="pairs")[0]["name"] == f"{ANE} / Xabi Olano"


def test_a_pair_that_withdraws_keeps_what_it_played_for_and_a_disqualified_one_does_not(
    local, year
):
    cup = year.cup(*FOUR)
    _, second, third, fourth = (f"{cup.path}/pairs/{pair['id']}" for pair in cup.pairs)
    local.post(f"{fourth}/withdraw")
    for match in cup.matches(status="scheduled"):
        local.result(match["id"], [2, 0])
    local.work()
    local.post(f"{second}/withdraw")
    assert [year.points()[name] for name in (ANE, MIREN, KARIN, LUZ)] == [10, 6, 3, 0]
    assert year.traced(LUZ, "left_out") == [("absent",)]
    local.post(f"{third}/withdraw", {"disqualified": True, "reason": "Marked cards"})
    assert year.traced(KARIN, "points", "left_out") == [(0, "disqualified")]


def test_a_private_tournament_adds_nothing_even_before_the_figures_are_made_again(local, year):
    year.cup(FIRST, SECOND).play_out()
    alone = year.rows()
    hidden = year.cup(f"{KARIN}/{MIREN}", FIRST, name="Isilpean", private=True).play_out()
    assert year.rows() == year.rows(as_secretary=True) == alone
    assert len(year.club.read(f"{year.part}/tournaments")["items"]) == 1
    assert len(year.club.read(f"{year.part}/tournaments", as_secretary=True)["items"]) == 2
    local.patch(hidden.path, {"private": False})
    assert year.points()[MIREN] == 16
    local.patch(hidden.path, {"private": True})
    runner.sweep(local.service)
    lagging = local.get(f"{year.path}/ranking")["items"]
    assert {row["name"]: row["points"] for row in lagging} == {ANE: 10, JON: 10, MIREN: 6, PEIO: 6}


def test_a_correction_a_merge_a_split_and_an_erasure_give_what_a_rebuild_does(local, year):
    def now():
        points = year.points()
        assert stored_rows(local) == rebuilt_rows(local)
        return points

    old = year.cup(FIRST, SECOND).play_out()
    new = year.cup(f"Anita Zubi/{JON}", SECOND).play_out()
    local.put(f"/matches/{old.matches()[0]['id']}/result", {"games": [0, 2], "reason": "Misread"})
    assert now() == {JON: 16, MIREN: 16, PEIO: 16, "Anita Zubi": 10, ANE: 6}
    ane, anita = people_in(old)[ANE], people_in(new)["Anita Zubi"]
    year.club.post(f"/people/{anita}/merge", {"into": ane})
    assert (now()[ANE], len(year.rows(of="pairs"))) == (16, 2)
    year.club.post(f"/people/{ane}/split", {"players": [new.pairs[0]["players"][0]["id"]]})
    assert (now()[ANE], len(year.rows(of="pairs"))) == (6, 3)
    year.club.post(f"/people/{people_in(old)[JON]}/erase")
    assert now() == {MIREN: 16, PEIO: 16, "Anita Zubi": 10, ANE: 6}
    assert year.points(of="pairs") == {f"{MIREN} / {PEIO}": 16}


def test_a_tournament_joins_is_weighed_and_leaves_and_a_season_is_removed(local, year):
    def change(body, token=year.club.secretary):
        return local.send("PATCH", cup.path, body, token=token)

    cup = year.club.cup(FIRST, SECOND).play_out()
    assert change({"weight": 2}).problem == (409, "no_season")
    assert change({"season": year.id}, cup.organiser).problem == (403, "secretary_only")
    assert change({"season": Year(local).id}).problem == (404, "season_not_found")
    assert change({"season": year.id}).json["weight"] == 1
    assert (change({"weight": 2}).json["season"], year.points()[ANE]) == (year.id, 20)
    for weight in (0, 0.125, "2", True, 101, 1e308):
        assert change({"weight": weight}).status == 422
    assert (change({"season": None}).json["weight"], year.rows()) == (None, [])
    local.put(f"{year.path}/tournaments/{cup.id}", {"weight": 0.5})
    assert year.points()[ANE] == 5
    local.patch(cup.path, {"association": None})
    assert year.rows() == []
    assert local.patch(cup.path, {"season": year.id})["association"] == year.club.id
    assert year.points()[ANE] == 10
    assert local.ok("DELETE", year.path)["items"] == []
    assert (cup.read()["season"], stored_rows(local)["season_lines"]) == (None, [])
    assert year.club.post("/seasons", {"name": "2028", "points": [1]})["id"] != year.id


def test_the_ranking_is_in_feeds_and_spreadsheets(local, year):
    year.cup(f"=Ane <Arana>/{JON}", SECOND, name="Jaiak", weight=1.25).play_out()
    local.work()
    feed = local.send("GET", f"{year.path}/scoreboard.txt?limit=3").data.decode()
    assert feed == f"1 =Ane <Arana> 12.5\n1 {JON} 12.5\n3 {MIREN} 7.5\n"
    text = local.send("GET", f"{year.path}/ranking.csv").data.decode("utf-8-sig")
    first = next(csv.DictReader(io.StringIO(text)))
    assert (first["name"], first["points"]) == ("'=Ane <Arana>", "12.5")
    assert first["counted"].startswith("Jaiak (") and first["counted"].endswith("#1: 12.5")
    book = local.send("GET", f"{year.path}/ranking.xlsx?of=pairs").data
    rows = list(openpyxl.load_workbook(io.BytesIO(book)).active.values)
    assert rows[2][:3] == (2, f"{MIREN} / {PEIO}", 7.5)


def test_a_draw_is_seeded_by_its_own_season_or_else_by_the_newest_with_a_ranking(local, year):
    def seeds(cup):
        local.work()
        reply = local.send("POST", f"{cup.path}/seed", {"by": "season"}, token=cup.organiser)
        return [it["name"] for it in reply.json["items"]] if reply.status == 200 else reply.problem

    entries = (f"{KARIN}/{OLLE}", f"{MIREN}/{LUZ}", f"{ANE}/{PEIO}")
    free = year.club.cup(*entries, start=False)
    assert seeds(free) == (409, "no_season")
    year.cup(FIRST, SECOND).play_out()
    later = year.club.post("/seasons", {"name": "2028", "points": [1]})["id"]
    strongest_first = [each.replace("/", " / ") for each in reversed(entries)]
    assert seeds(free) == seeds(year.cup(*entries, start=False)) == strongest_first
    assert seeds(year.club.cup(*entries, start=False, season=later)) == strongest_first
    year.club.cup(f"{KARIN}/{OLLE}", f"{MIREN}/{LUZ}", season=later).play_out()
    assert seeds(free)[0] == f"{KARIN} / {OLLE}"
    assert seeds(year.cup(*entries, start=False)) == strongest_first
