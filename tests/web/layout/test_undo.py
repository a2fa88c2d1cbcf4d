"""Undo, tapped on a small phone in Basque, with long names."""

from tests.web.layout.cups import long_names
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE


def test_undo_asks_first_on_a_page_that_fits_a_small_phone(app, local, still_page):
    cup = long_names(local, 4, "single_elimination")
    first, second = (match["id"] for match in cup.matches())
    local.result(first)
    page = still_page(SMALL_PHONE)
    page.goto(f"/m/{second}/desk?lang=eu")
    page.locator("#form-quick button.score").first.click()
    page.locator("#form-undo_action").wait_for()
    page.locator("#form-undo_action button").click()
    page.locator("#voided").wait_for()
    assert page.evaluate(IN_PAGE) == []
    page.locator("button[name=confirmed]").click()
    page.locator("#night").wait_for()
    assert local.get(f"/matches/{second}")["status"] == "scheduled"
