"""The desk of a laptop whose address changes, and its check that phones get through."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from mus.app.ops.addresses import Lan, write_lan
from mus.web.common import links
from tests.web.pages import Visitor

OLD, NEW = "192.168.1.40", "192.168.1.41"
STALE = "The printed QR codes no longer work."
GREEN = "A phone got through."


@pytest.fixture
def move(local, tmp_path, monkeypatch):
    """Gives the laptop other addresses, as the launcher would on seeing them."""
    file = tmp_path / "lan.json"
    monkeypatch.setattr(local.service, "settings", replace(local.service.settings, lan_file=file))

    def to(*addresses, **more):
        write_lan(file, Lan(addresses, 8000, **more))

    to(OLD)
    return to


@pytest.fixture
def codes(app, monkeypatch):
    """What the QR codes that were drawn hold, in order."""
    drawn, make = [], links.segno.make_qr
    monkeypatch.setattr(
        links.segno, "make_qr", lambda text, **how: drawn.append(text) or make(text, **how)
    )
    return drawn


@pytest.fixture
def home(local):
    return f"/t/{local.tournament(4, tables=2).id}"


def scan(app, link, caller="192.168.1.77"):
    return Visitor(app, **{"X-Forwarded-For": caller}).open(urlsplit(link).path)


def reprints(desk):
    hrefs = (given.get("href", "") for _, given in desk.page.tags)
    return [found[1] for href in hrefs if (found := re.search(r"/print/(\w+)$", href))]


def test_the_hall_screen_follows_the_address(admin, move, codes, home):
    admin.open(f"{home}/hall")
    move(NEW)
    admin.open(f"{home}/hall?part=1")

    assert codes == [f"http://{OLD}:8000{home}", f"http://{NEW}:8000{home}"]


def test_the_desk_is_warned_of_each_stale_sheet_until_it_is_printed_again(admin, move, home):
    for sheet in ("tables", "pairs", "draw"):
        admin.open(f"{home}/print/{sheet}")
    assert STALE not in admin.open(f"{home}/desk").text

    move(NEW)

    assert f"{STALE} The server’s address has changed to http://{NEW}:8000." in (
        admin.open(f"{home}/desk").text
    )
    assert reprints(admin) == ["tables", "pairs", "draw"]
    for sheet in ("tables", "draw", "pairs?pair=p1"):
        admin.open(f"{home}/print/{sheet}")
    assert reprints(admin.open(f"{home}/desk")) == ["pairs"]
    admin.open(f"{home}/print/pairs")
    assert STALE not in admin.open(f"{home}/desk").text


def test_codes_are_not_stale_while_the_laptop_has_their_address(admin, move, home):
    admin.open(f"{home}/print/pairs")
    move(NEW, OLD)
    assert STALE not in admin.open(f"{home}/desk").text


def test_only_what_an_organiser_printed_is_warned_of(app, admin, move, home):
    assert Visitor(app).open(f"{home}/print/draw").status == 200
    move(NEW)
    assert STALE not in admin.open(f"{home}/desk").text


def test_the_warning_can_be_dismissed(admin, move, home):
    admin.open(f"{home}/print/pairs")
    move(NEW)

    assert STALE in admin.open(f"{home}/desk/phones").text
    assert STALE not in admin.send("forget_printed").text


@pytest.mark.parametrize(
    ("state", "warning"),
    [({"connected": False}, "Join the Wi-Fi"), ({"behind_wsl": True}, "Windows hides Mus")],
)
def test_the_desk_hears_why_no_phone_can_come(admin, move, home, state, warning):
    assert warning not in admin.open(f"{home}/desk").text
    move(OLD, **state)
    assert warning in admin.open(f"{home}/desk").text


def test_a_scan_turns_its_own_code_green_and_no_other(app, admin, move, codes, home):
    move(OLD, NEW)
    check = admin.open(f"{home}/desk/phones").path
    assert [urlsplit(code).hostname for code in codes] == [OLD, NEW]
    assert GREEN not in admin.text

    assert "This phone reaches Mus" in scan(app, codes[1]).text

    assert f"{NEW}:8000 ✓ {GREEN}" in admin.open(check).text
    assert admin.text.count(GREEN) == 1
    assert GREEN not in admin.open(f"{home}/desk/phones").text


@pytest.mark.parametrize("caller", ["127.0.0.1", OLD])
def test_the_laptop_itself_is_no_phone(app, admin, move, codes, home, caller):
    check = admin.open(f"{home}/desk/phones").path

    assert "That proves nothing" in scan(app, codes[0], caller).text
    assert GREEN not in admin.open(check).text


def test_a_code_that_no_desk_showed_is_refused(app):
    assert scan(app, f"/hello/{'a' * 24}").status == 404


def test_without_lan_the_check_says_how_to_start(admin, codes, home):
    assert "mus serve --lan" in admin.open(f"{home}/desk/phones").text
    assert codes == []
