"""Entering qualifiers at the desk."""

from tests.app.tournaments.test_qualifying import A, B, C, D, correct, cup_of, entered, town
from tests.web.pages import Visitor


def test_the_desk_enters_qualifiers_is_told_of_a_correction_and_follows_it(app, local):
    final, eibar = cup_of(local), town(local, A, B, name="Herria <Eibar>")
    town(local, C, D, name="Herria Irun")
    town(local, D, C, name="Another")
    desk = Visitor(app, final.organiser).open(f"/t/{final.id}/desk/qualifiers?q=herria")
    assert "at least one tournament" in desk.send("qualify").text
    assert "before the first" in desk.send("qualify", all="yes", first_place="2").text
    assert "From Herria <Eibar>, place 1" in desk.send("qualify", all="yes", first_place="1").text
    assert entered(final) == [C, A]
    own = f"/t/{final.id}/pairs/{final.read('/pairs')['items'][1]['id']}"
    assert "From Herria <Eibar>, place 1" in Visitor(app).open(own).text

    final.enter("Uxue", "Xabi")
    final.enter("Eva", "Bo")
    local.post(f"{final.path}/start")
    correct(eibar)
    for page in ("", "/pairs"):
        assert "has been corrected" in desk.open(f"/t/{final.id}/desk{page}").text
    assert "Newly qualified: Miren Sanz" in desk.open(f"/t/{final.id}/desk/qualifiers").text
    assert "has been corrected" not in desk.send(f"follow-{eibar.id}").text
    assert entered(final) == [C, "Uxue/Xabi", "Eva/Bo", B]


def test_a_link_to_a_private_source_opens_it_for_that_browser_only(app, local):
    final, source = cup_of(local), town(local, A, B, name="Isilpean", private=True)
    address, pasted = f"/t/{final.id}/desk/qualifiers", f"http://mus.test/t/{source.id}/standings"
    desk = Visitor(app, final.organiser).open(address)
    assert "Isilpean" not in desk.text
    assert desk.send("qualify", addresses=pasted).status == 403
    desk.open(f"/enter/{source.token('viewer')}").open(address)
    assert "From Isilpean" in desk.send("qualify", addresses=pasted).text
    own = f"/t/{final.id}/pairs/{final.read('/pairs')['items'][0]['id']}"
    assert "Isilpean" not in Visitor(app).open(own).text
    correct(source)
    told = Visitor(app, final.organiser).open(address).text
    assert "a private tournament have changed" in told and "Isilpean" not in told


def test_places_that_nobody_took_lead_back_to_the_form(app, local):
    final, source = cup_of(local), town(local, A, B)
    desk = Visitor(app, final.organiser).open(f"/t/{final.id}/desk/qualifiers")
    desk.send("qualify", addresses=source.id, first_place="9", last_place="9")
    assert "No pair qualifies" in desk.text and "qualify" in desk.page.forms
