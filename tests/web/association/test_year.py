"""A club's year on a phone, with a real worker; and the same after a rebuild."""

from playwright.sync_api import expect

from mus.app.core.service import Service
from mus.app.projections.rebuild import rebuild_read_models
from tests.support.browser import assert_accessible
from tests.support.clubs import Club

ANE, JON, MIREN = "Ane Arana", "Jon Etxeberria", "Miren Goñi"
PEIO = "Peio Ibarra Agirregomezkorta Uriarte"
NARROW = {"viewport": {"width": 360, "height": 740}}


def rebuild(server, scopes):
    """As `mus rebuild`, but leave out what other tests have put on the server."""
    with Service(server.settings) as service:
        service.streams.scopes = lambda: iter(scopes)
        assert [each.fault for each in rebuild_read_models(service) if each.fault] == []


def test_a_clubs_year(api, server, new_page):
    club = Club(api)
    spring = club.cup(f"{ANE}/{JON}", f"{MIREN}/{PEIO}", name="Spring").play_out()
    summer = club.cup(f"Jon Etxebarria/{MIREN}", name="Summer", start=False)
    club.names()
    page = new_page(club.secretary, NARROW)

    page.goto(f"/t/{summer.id}/desk/pairs")
    page.get_by_text("Add one pair").click()
    page.get_by_label("First player").fill("ane a")
    expect(page.locator("#known-people option").first).to_have_attribute("value", ANE)
    page.get_by_label("First player").fill(ANE)
    page.get_by_label("Second player").fill(PEIO)
    page.get_by_role("button", name="Enter the pair").click()
    expect(page.locator("#entered")).to_contain_text(PEIO)
    api.post(f"{summer.path}/start")
    summer.play_out()
    autumn = club.cup(f"{ANE}/{MIREN}", f"{JON}/{MIREN}", name="Autumn").play_out()
    club.names()

    page.goto(f"/t/{autumn.id}/desk")
    page.get_by_role("link", name="Who is who?").click()
    assert_accessible(page)
    misspelt = page.get_by_role("article").filter(has_text="Jon Etxebarria")
    misspelt.get_by_role("button", name=JON).click()
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_role("button", name="Somebody new").click()
    expect(page.locator("#questions")).to_contain_text("No name is in doubt")
    assert club.names() == [ANE, JON, MIREN, MIREN, PEIO]

    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name=JON).click()
    expect(page.locator("#person dd")).to_have_text(["3", "2", "3", "2"])
    expect(page.locator("#partners tbody th")).to_have_count(3)
    assert_accessible(page)
    api.result(spring.matches()[0]["id"], [1, 2], reason="The sheet was misread")
    club.names()
    page.reload()
    expect(page.locator("#person dd")).to_have_text(["3", "1", "3", "1"])

    page.locator("#latest").get_by_role("link", name=PEIO).first.click()
    page.get_by_text("Erase this person").click()
    page.get_by_role("button", name="Show what would be erased").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.locator("#people tbody tr")).to_have_count(4)
    assert "Ibarra" not in repr([spring.read("/pairs"), summer.read("/standings")])

    before = club.everyone()
    rebuild(server, [club.id, spring.id, summer.id, autumn.id])
    assert club.everyone() == before
