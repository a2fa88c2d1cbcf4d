"""A season on the pages: the secretary's forms, the ranking, its printout and the hall screen."""

import pytest

from tests.support.clubs import Club
from tests.web.pages import Visitor

PAIRS = ("Ane <b>Arana/Jon Etxeberria", "Miren Goñi/Peio Ibarra")


def test_a_secretary_makes_a_season_weighs_its_tournaments_and_seeds_by_it(app, local):
    club = Club(local)
    cup = club.cup(*PAIRS).play_out()
    local.work()
    secretary = Visitor(app, club.secretary).open(f"/a/{club.id}/seasons")
    assert secretary.send("create", name="2027", points="ten").status == 422
    desk = secretary.send("create", name="2027", points="10, 6;3 1", best="4").path
    [season] = club.read("/seasons")["items"]
    assert f'/a/{club.id}/seasons" aria-current="true"' in secretary.client.get(desk).text
    assert (season["points"], season["best"]) == ([10, 6, 3, 1], 4)
    for weight in ("heavy", "nan", "0"):
        assert secretary.send("count", tournament=cup.id, weight=weight).status == 422
    secretary.send("count", tournament=cup.id, weight="1,5")
    secretary.send("amend", points="20 8", best="")
    assert [it["points"] for it in club.read(f"/seasons/{season['id']}/ranking")["items"]] == [
        30,
        30,
        12,
        12,
    ]

    secretary.open(f"/new?association={club.id}&season={season['id']}").send("create", name="Next")
    assert len(club.read(f"/seasons/{season['id']}/tournaments")["items"]) == 2
    later = club.cup(*reversed(PAIRS), start=False)
    secretary.open(f"/t/{later.id}/desk/pairs").send("seed_pairs", by="season")
    assert [pair["seed"] for pair in later.read("/pairs")["items"]] == [2, 1]

    secretary.open(desk).send("discount", tournament=cup.id)
    assert cup.read()["season"] is None
    secretary.send("remove")
    assert club.read("/seasons")["items"] == []


@pytest.mark.parametrize(("language", "points"), [("en", "12.5"), ("eu", "12,5")])
def test_the_ranking_is_on_its_page_in_print_in_the_hall_and_on_a_persons_page(
    app, local, language, points
):
    def shown(address):
        local.work()
        reply = app.test_client().get(address, headers={"Accept-Language": language})
        assert reply.status_code == 200
        return reply.text

    club = Club(local)
    season = club.post("/seasons", {"name": "2027", "points": [10, 6], "best": 2})["id"]
    cup = club.cup(*PAIRS, season=season, weight=1.25).play_out()
    home, hall = f"/a/{club.id}/seasons/{season}", f"/t/{cup.id}/hall?show=season"
    person = f"/a/{club.id}/people/{club.person('Ane <b>Arana')['id']}"
    for address in (home, f"{home}?of=pairs", f"{home}/print", hall, f"{hall}&page=1", person):
        text = shown(address)
        assert "&lt;b&gt;Arana" in text and "<b>Arana" not in text and points in text
    assert "Ane <b>Arana,12.5" in shown(f"{home}/ranking.csv")
    club.cup(*PAIRS, season=season).play_out()
    assert points.replace("12", "22") in shown(hall)
