"""The pages of long lists fit a small phone, in Basque, and their links lead on."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE


def test_long_lists_fit_a_small_phone(app, local, still_page):
    cup = local.tournament(0, start=False, stages=[{"format": "round_robin"}], tables=2)
    roster = "\n".join(f"Ane Etxeberria{n} y Bo Muñoz{n}" for n in range(36))
    local.post(f"{cup.path}/pairs/import", roster.encode())
    local.post(f"{cup.path}/start")
    cup.read()
    page = still_page(SMALL_PHONE)
    for tab in (f"pairs/{cup.id}-p1", "matches", "bracket"):
        page.goto(f"/t/{cup.id}/{tab}?lang=eu")
        assert page.evaluate(IN_PAGE) == []
    page.locator(".pager [rel=next]").first.click()
    expect(page.locator(".line-number").first).to_have_text("25")
    assert_accessible(page)
