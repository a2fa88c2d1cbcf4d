"""Chromium without what iOS 15.0 lacks. tests/old_browsers checks the rest against MDN's data."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.web.play.table import FIRST, expect_stones, group, say, tap

AS_IOS_15 = """
delete AbortSignal.timeout;
for (const name of ["at", "findLast"]) delete Array.prototype[name];
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
delete SubmitEvent.prototype.submitter;
delete window.HTMLDialogElement;
"""


def test_an_old_phone_sends_taps_follows_the_match_and_opens_dialogs(api, new_page):
    match = api.friendly("tally")
    page = new_page(None, PHONE)
    page.add_init_script(AS_IOS_15)
    page.goto(f"/enter/{match['table_token']}")
    say(page, f"{FIRST}: +2")
    assert api.get(f"/matches/{match['id']}")["stones"] == [2, 0]
    api.play(match["id"], {"type": "stones", "side": 1, "stones": 3})
    expect_stones(page, 2, 3)

    tap(page, "End with a result")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tap(page, "End with a result")
    group(page, f"{FIRST} win").get_by_label("2–1").check()
    assert_accessible(page)
    tap(page, "Enter the result")
    expect(page.get_by_role("heading", name=f"{FIRST} win")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
