"""A season's figures stay whole on a phone and in the hall."""

from tests.support.browser import DESKTOP
from tests.support.clubs import Club
from tests.web.layout.test_text_fits import SMALL_PHONE

LINES = """each => {
  const range = document.createRange();
  range.selectNodeContents(each);
  return range.getClientRects().length;
}"""


def test_points_are_neither_broken_nor_cut_and_a_list_keeps_off_its_edge(local, still_page):
    club = Club(local)
    season = club.post("/seasons", {"name": "2027", "points": [999]})["id"]
    pairs = "Ane Arana/Jon Etxeberria", "Miren Goñi/Peio Ibarra"
    name = "Campeonato de Navidad de la Sociedad"
    cup = club.cup(*pairs, name=name, season=season, weight=1.25).play_out()
    local.work()
    home, phone = f"/a/{club.id}/seasons/{season}", still_page(SMALL_PHONE)
    phone.goto(home)
    phone.locator("#ranking details").first.evaluate("each => { each.open = true; }")
    assert phone.locator(".earnings li > b").first.evaluate(LINES) == 1
    phone.goto(f"{home}/tournaments")
    card, row = (phone.locator(it).bounding_box() for it in ("#tournaments", "#tournaments li"))
    assert row["x"] - card["x"] > 8

    hall = still_page(DESKTOP)
    hall.goto(f"/t/{cup.id}/hall?show=season")
    points = hall.locator("td.tally b").first
    assert points.bounding_box()["width"] < points.locator("..").bounding_box()["width"]
