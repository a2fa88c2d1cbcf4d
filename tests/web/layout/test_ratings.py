"""The ratings' pages, and seeding at the desk."""

import re
from datetime import date

from mus.association.ratings.history import RatingPoint
from mus.web.association.rating_chart import HEIGHT, rating_chart
from tests.app.associations.test_ratings import MIXED, PAIRS, play
from tests.support.browser import assert_accessible
from tests.support.clubs import Club
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE
from tests.web.pages import Visitor

LONG = "Maria Dolores Goikoetxea-Etxezarreta <b>"


def corners(points):
    return [tuple(map(float, each.split(","))) for each in points.split()]


def test_the_chart_spaces_days_by_time_and_keeps_the_band_around_the_line():
    figures = ((1, 1500, 80), (2, 1560, 60), (5, 1900, 40))
    chart = rating_chart([RatingPoint(date(2026, 1, day), *it) for day, *it in figures])
    line, band = corners(chart.line), corners(chart.band)
    assert line[1][0] - line[0][0] == (line[2][0] - line[0][0]) / 4
    assert (line[0][1], line[-1]) == (chart.levels[1500], chart.last)
    for (_, top), (_, middle), (_, bottom) in zip(band[:3], line, band[:2:-1], strict=True):
        assert 0 < top < middle < bottom < HEIGHT


def test_a_single_day_is_charted_across_the_width():
    chart = rating_chart([RatingPoint(date(2026, 1, 1), 1490, 70)])
    assert corners(chart.line) == [(chart.left, chart.last[1]), (chart.right, chart.last[1])]


def test_the_ranking_leads_to_a_chart_that_fits_a_phone_and_has_a_table(app, local, still_page):
    club = Club(local)
    assert "Nobody has a rating yet." in Visitor(app).open(f"/a/{club.id}/ratings").text
    for month, (first, second) in enumerate((PAIRS, MIXED, PAIRS), 1):
        play(club, (first.replace("Ane Arana", LONG), second), at=f"2021-0{month}-01")
    person, page = club.person(LONG), still_page(SMALL_PHONE)
    page.goto(f"/a/{club.id}/ratings?lang=eu")
    shown = f"{round(person['rating'])} ± {round(person['uncertainty'])}"
    best = " ".join(page.locator("#ratings tbody tr").first.inner_text().split())
    assert best == f"1 {LONG} 3 partida · Behin-behinekoa {shown}"
    assert page.evaluate(IN_PAGE) == []
    assert_accessible(page)
    page.goto(page.get_by_role("link", name=LONG).get_attribute("href") + "?lang=eu")
    assert page.get_by_role("img", name=re.compile(str(round(person["rating"])))).is_visible()
    assert page.evaluate(IN_PAGE) == []
    assert page.locator("#rating-days td").all_inner_texts()[::3] == [shown]
    assert_accessible(page)


def test_one_tap_seeds_by_rating_once_there_are_ratings_and_one_undoes_it(app, local):
    club = Club(local)
    cup = club.cup(*reversed(PAIRS), start=False, draw="random")
    local.patch(f"{cup.path}/pairs/{cup.pairs[0]['id']}", {"seed": 7})
    desk, address = Visitor(app, cup.organiser), f"/t/{cup.id}/desk/pairs"

    def settings():
        return [pair["seed"] for pair in cup.read("/pairs")["items"]], cup.read()["draw"]

    assert "seed_pairs" not in desk.open(address).page.forms
    play(club)
    local.work()
    assert "The seeds are set" in desk.open(address).send("seed_pairs", by="rating").text
    assert settings() == ([2, 1], "protected")
    assert "It is undone." in desk.send("undo_action").text
    assert settings() == ([7, None], "random")
