"""The page on which a hand is tried, on a small phone."""

from tests.support.browser import assert_accessible
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE

EVERYTHING = "hand=RRC7&partner=1145&seen=66&pares_first=yes&real_31=yes"


def test_the_cards_to_tap_and_the_odds_fit_a_phone_in_basque(still_page):
    page = still_page(SMALL_PHONE)
    for query in ("hand=RR", EVERYTHING):
        page.goto(f"/odds?lang=eu&{query}")
        assert page.locator("details[open]").count() == (3 if query == EVERYTHING else 0)
        assert page.evaluate(IN_PAGE) == []
        assert_accessible(page)
        for button in page.locator("fieldset button").all():
            assert button.bounding_box()["width"] >= 44
    assert page.locator("#odds tbody tr").count() == 5
