"""Sharing from a phone, and frames on a club's site, against a real server."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, wait_until_live

AS_ON_PLAIN_HTTP = """
for (const name of ["share", "canShare", "clipboard"]) delete Navigator.prototype[name];
"""
WITH_A_SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => {
  window.shared = text ?? [files[0].type, files[0].size];
};
"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def club_site(tmp_path):
    """Serves `tmp_path` from another site than the server's, so that no cookie is shared."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=tmp_path)) as served:
        Thread(target=served.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{served.server_port}/"
        served.shutdown()


def test_a_phone_copies_without_the_clipboard_api_and_shares_where_it_can(api, new_page):
    cup, page = api.tournament(2), new_page(size=PHONE)
    page.add_init_script(AS_ON_PLAIN_HTTP)
    page.goto(f"/t/{cup.id}")
    page.get_by_role("link", name="Share").click()
    wait_until_live(page)
    expect(page.get_by_role("button", name="Share")).to_have_count(0)
    assert_accessible(page)
    before = page.locator("#chat-picture").get_attribute("src")
    cup.play_out()
    expect(page.get_by_role("heading", name="Finished")).to_be_visible()
    page.get_by_role("link", name="Podium", exact=True).click()
    assert page.locator("#chat-picture").get_attribute("src") != before
    text = api.send("GET", f"{cup.path}/summary.txt").data.decode()
    page.get_by_role("button", name="Copy").click()
    page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))"
    )
    page.locator("#chat").press("ControlOrMeta+v")
    expect(page.locator("#chat")).to_have_value(text)

    page.add_init_script(WITH_A_SHARE_SHEET)
    page.reload()
    page.locator("#share-text").click()
    assert page.evaluate("shared") == text
    page.locator("#share-picture").click()
    picture = api.send("GET", f"{cup.path}/summary.png").data
    assert page.evaluate("shared") == ["image/png", len(picture)]


@pytest.mark.parametrize("private", [False, True])
def test_the_desk_s_snippets_follow_the_play_on_another_site(
    api, new_page, club_site, tmp_path, private
):
    cup = api.tournament(2, private=private)
    desk = new_page(cup.organiser)
    desk.goto(f"/t/{cup.id}/desk/screens")
    snippets = [desk.locator(f"#embed-{kind}").input_value() for kind in ("standings", "bracket")]
    (tmp_path / "index.html").write_text("".join(snippets))
    page = new_page()
    page.goto(club_site)
    standings, bracket = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    expect(standings.locator("table.standings")).to_contain_text("Pair 2")
    wait_until_live(bracket)
    cup.play_out()
    expect(standings.locator("#final .first")).to_contain_text("Pair 1")
    expect(bracket.locator(".side.won")).to_contain_text("Pair 1")
    expect(bracket.locator("a[href]:not([target=_blank])")).to_have_count(0)
    expect(bracket.locator("a.slot[href]")).to_have_count(0 if private else 1)
