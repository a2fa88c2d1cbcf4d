"""The Verify page on a narrow phone, in Basque, with long names."""

import json

from playwright.sync_api import expect

from mus.web.verify import pages
from tests.support.browser import PHONE, assert_accessible
from tests.support.checks import without_a_child

__all__ = ["without_a_child"]

NARROW = PHONE | {"viewport": {"width": 360, "height": 740}}


def test_files_are_handed_in_and_the_report_comes_up_by_itself(
    local, new_page, without_a_child, monkeypatch
):
    monkeypatch.setattr(pages, "REFRESH_SECONDS", 0)
    cup = local.tournament(2)
    local.patch(f"{cup.path}/pairs/{cup.pairs[0]['id']}", {"name": "Goikoetxeaundia" * 4})
    kept = json.dumps(local.result(f"{cup.id}-m1")).encode()
    local.result(f"{cup.id}-m1", [1, 2], reason="Alderantziz irakurrita")
    local.work()
    files = {"export": local.send("GET", f"{cup.path}/export").data, "receipts": kept}
    page = new_page(size=NARROW, locale="eu")
    page.goto("/verify")
    assert_accessible(page)
    for name, data in files.items():
        chosen = {"name": name, "mimeType": "application/json", "buffer": data}
        page.locator(f"input[name={name}]").set_input_files(chosen)
    page.get_by_role("button", name="Egiaztatu").tap()
    expect(page.locator("#since")).to_contain_text("Alderantziz irakurrita")
    assert_accessible(page)
