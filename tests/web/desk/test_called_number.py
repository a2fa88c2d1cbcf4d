"""The sealed seed on the pages, and a number from the hall at the desk."""

import pytest

from tests.web.pages import Visitor


def shown(cup, app):
    """The pages that show the commitment to the next draw."""
    commitment = cup.api.get(f"{cup.path}/seeds")["next"]["commitment"]
    parts = "", "/bracket", "/hall", f"/pairs/{cup.pairs[0]['id']}"
    texts = {part: Visitor(app).open(f"/t/{cup.id}{part}").text for part in parts}
    return [commitment in text.replace(" ", "") for text in texts.values()]


def test_the_hall_sees_the_commitment_and_then_the_number(local, admin, app):
    cup = local.tournament(4, start=False, stages=[{"format": "swiss"}])
    assert shown(cup, app) == [True] * 4
    admin.open(f"/t/{cup.id}/desk/format").send("draw", called_number="-4")
    assert "Number called in the hall" in admin.text and cup.read()["status"] == "open"
    admin.send("draw", called_number="4711")
    hall = Visitor(app).open(f"/t/{cup.id}/hall").text
    assert "4711 Number called in the hall" in hall and "Sealed seed" not in hall
    assert "Number called in the hall: 4711" in Visitor(app).open(f"/t/{cup.id}/bracket").text


def test_a_redraw_of_a_later_round_is_sealed_and_takes_a_number(local, admin, app):
    cup = local.tournament(4, stages=[{"format": "swiss"}])
    for match in cup.matches():
        local.result(match["id"])
    local.work()
    local.post(f"{cup.path}/undraw", {"reason": "Wrong"})
    assert shown(cup, app) == [True] * 4
    admin.open(f"/t/{cup.id}/desk").send("advance", called_number="0")
    assert "Number called in the hall 0000 = 0" in Visitor(app).open(f"/t/{cup.id}/hall").text


def test_the_button_for_a_number_draws_nothing_without_one(local, admin):
    cup = local.tournament(4, start=False)
    admin.open(f"/t/{cup.id}/desk/format")
    assert ("button", {"class": "button", "name": "with_number", "value": "yes"}) in admin.page.tags
    admin.send("draw", with_number="yes")
    assert "Type the number that was called" in admin.text and cup.read()["status"] == "open"
    assert ("details", {"id": "call-a-number", "open": None}) in admin.page.tags


@pytest.mark.parametrize("button", ["adjust", "by_hand"])
def test_a_number_is_not_dropped_by_a_button_that_would_not_use_it(local, admin, button):
    cup = local.tournament(4, start=False)
    admin.open(f"/t/{cup.id}/desk/format").send("draw", {button: "yes"}, called_number="0471")
    assert "draw with it, or empty its field" in admin.text and cup.read()["status"] == "open"
    assert admin.page.forms["draw"]["called_number"] == ["0471"]
    admin.send("draw", {button: "yes"}, called_number="")
    assert admin.status == 200 and not admin.path.endswith("/format")


def test_the_hall_sees_its_zero_in_front_and_what_the_seed_took(local, admin):
    cup = local.tournament(4, start=False)
    admin.open(f"/t/{cup.id}/desk/format").send("draw", called_number="0471")
    assert cup.read("/seeds")["revealed"][0]["called_number"] == 471
    hall = admin.open(f"/t/{cup.id}/hall").text
    assert "0471 Number called in the hall" in hall and "hall 0471 = 471" in hall
    assert "Number called in the hall: 0471 = 471" in admin.open(f"/t/{cup.id}/bracket").text
