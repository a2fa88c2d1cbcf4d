from dataclasses import replace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from mus.web.common import links
from tests.support.browser import PHONE, assert_accessible
from tests.web.pages import Visitor


def test_the_code_turns_green_by_itself(still_page, app, local, monkeypatch):
    drawn, make = [], links.segno.make_qr
    monkeypatch.setattr(
        links.segno, "make_qr", lambda text, **how: drawn.append(text) or make(text, **how)
    )
    settings = replace(local.service.settings, public_url="http://192.168.1.40:8000")
    monkeypatch.setattr(local.service, "settings", settings)
    desk = still_page(PHONE)
    desk.goto(f"/t/{local.tournament(4).id}/desk/phones")
    expect(desk.get_by_text("Waiting for a phone")).to_be_visible()
    assert_accessible(desk)

    Visitor(app, **{"X-Forwarded-For": "192.168.1.77"}).open(urlsplit(drawn[0]).path)

    expect(desk.locator(".phone-check")).to_have_css("background-color", "rgb(28, 107, 60)")
    assert_accessible(desk)
