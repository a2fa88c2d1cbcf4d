"""The entry book on a phone at the door."""

from playwright.sync_api import expect

from tests.app.tournaments.signups.books import Book
from tests.support.browser import PHONE


def test_one_of_150_is_found_and_checked_in_by_a_tap_that_is_never_lost_unseen(local, still_page):
    book, page = Book(local, fee=10), still_page(PHONE)
    book.upload("\n".join([*(f"Ane {n} y Bo {n}" for n in range(149)), "Iñaki y Begoña"]))
    page.goto(f"/t/{book.id}/desk/signups")
    page.get_by_role("searchbox").fill("begona INA")
    shown = page.locator(".book > li:visible")
    expect(shown).to_have_count(1)

    shown.get_by_role("button", name="Paid").dblclick()
    expect(page.locator("#money")).to_have_text("€10.00")
    expect(shown).to_have_count(1)

    page.context.set_offline(True)
    shown.get_by_role("button", name="Present").tap()
    expect(page.get_by_role("alert")).to_contain_text("Iñaki / Begoña. Not saved")
    page.context.set_offline(False)
    expect(page.locator("[data-keep]")).to_have_count(0)
    page.get_by_label("Not here").check()
    shown.get_by_role("button", name="Present").tap()
    expect(shown).to_have_count(0)
    assert [book.column(name).index(True) for name in ("paid", "present")] == [149, 149]
