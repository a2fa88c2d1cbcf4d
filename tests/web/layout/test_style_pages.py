"""Style, on a person's page and on a tournament's."""

from tests.app.associations.test_seasons import JON, SECOND, Year
from tests.app.associations.test_style import analysed, played
from tests.support.browser import assert_accessible
from tests.support.clubs import people_in
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE
from tests.web.pages import Visitor

LONG = "Maria Dolores Goikoetxea-Etxezarreta <b>"


def test_each_figure_says_what_it_rests_on_and_fits_a_phone(app, local, still_page):
    year = Year(local)
    cup = played(year, f"{LONG}/{JON}", SECOND)
    person, style = f"/a/{year.club.id}/people/{people_in(cup)[LONG]}", f"/t/{cup.id}/style"
    assert "Style" not in Visitor(app).open(person).text
    assert "Too few deals" in Visitor(app).open(style).text
    analysed(local)
    own = Visitor(app).open(person).text
    assert "Bluffs20 of 20 deals 100%" in own
    assert "Luck in 2027in 20 deals −" in own
    assert "Has a signal caught0" not in own
    standings = Visitor(app).open(f"/t/{cup.id}/standings")
    assert style in [tag.get("href") for _, tag in standings.page.tags]
    everyone = Visitor(app).open(style).text
    assert "Bets40 of 80 hands 50%" in everyone
    assert f"{LONG} Cuts the mus20 of 20 deals 100%" in everyone
    page = still_page(SMALL_PHONE)
    for address in (person, style):
        page.goto(f"{address}?lang=eu")
        assert page.evaluate(IN_PAGE) == []
        assert_accessible(page)
