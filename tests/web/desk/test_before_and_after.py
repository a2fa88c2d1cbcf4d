"""From the announcement to a shared podium, in a real browser and on a server of its own."""

import json
import re
from threading import Thread

import pytest
from playwright.sync_api import expect

from mus.cli.launcher.processes import wait_until
from tests.access.searching import NUMBER, dumped, files_holding
from tests.support.api import Cup
from tests.support.browser import PHONE
from tests.support.servers import PATIENCE, RunningServer, call_mus
from tests.support.streams import http_stream
from tests.web.desk.test_evening import follow, press

LONG = "José Antonio Fernández García"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Not the shared one, whose backup of a finished tournament may be a minute away."""
    data = tmp_path_factory.mktemp("server") / "data"
    with RunningServer(data, arguments=["--api-processes", "1"]) as running:
        yield running


def test_twenty_sign_up_for_sixteen_places_and_no_telephone_gets_out(new_page, server, api):
    cup = Cup(api, api.post("/tournaments", {"name": "San Fermín"}))
    desk, phone = new_page(cup.organiser), new_page(size=PHONE)
    heard = []
    listener = Thread(target=listen_to_the_end, args=[cup, heard], daemon=True)
    listener.start()
    assert wait_until(lambda: heard, PATIENCE)

    announce(desk, cup)
    link = sign_up_twenty_and_cancel_one(phone, cup)
    check_in_and_draw(desk, cup)
    phone.goto(link)
    expect(phone).to_have_url(re.compile("/pairs/"))
    phone.close()
    cup.play_out()
    listener.join(PATIENCE)
    assert "Ane " in str(heard) and NUMBER not in str(heard)

    follow(desk, "Share")
    champions = cup.read("/standings")["final"][0]["name"]
    expect(desk.get_by_label("As text")).to_have_value(re.compile(re.escape(champions)))
    with desk.expect_download() as picture:
        follow(desk, "Save the picture")
    assert picture.value.suggested_filename == "mus-podium.png"
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")

    export = server.data.with_name("export")
    export.write_bytes(desk.request.get(f"/t/{cup.id}/export").body())
    verified = call_mus("verify", export)
    assert verified.exit_code == 0, verified.output
    assert_only_postgres_holds_the_number(server)


def listen_to_the_end(cup, heard):
    with http_stream(cup.api.url, f"{cup.path}/stream", cup.organiser) as (reply, _):
        for line in reply:
            if line.startswith(b"data: "):
                heard.append(json.loads(line.removeprefix(b"data: ")))
                if heard[-1]["status"] == "finished":
                    return


def announce(desk, cup):
    desk.goto(f"/t/{cup.id}/desk/announcement")
    desk.get_by_label("Date and time").fill("2999-07-06T17:00")
    desk.get_by_label("Venue").fill("Gure Txokoa")
    press(desk, "Save")
    follow(desk, "Settings")
    follow(desk, "Sign-up")
    desk.get_by_label("Places (optional)").fill("16")
    desk.get_by_label("Fee for a pair").fill("20")
    press(desk, "Save")
    expect(desk.get_by_role("textbox", name="The form’s address")).to_be_visible()


def sign_up_twenty_and_cancel_one(phone, cup):
    """The first and the seventeenth use one phone. Gives the latter's private link."""
    phone.goto("/?q=txokoa")
    follow(phone, "Sign up")
    form = phone.url
    first = fill_in(phone, "Iñaki Etxeberria", "Has a place")
    others = [sign_up(cup, n) for n in range(2, 17)]
    phone.goto(form)
    expect(phone.get_by_text("All places are taken")).to_be_visible()
    link = fill_in(phone, LONG, "Waiting list: number 1")
    others += [sign_up(cup, n) for n in range(18, 21)]
    assert others == ["accepted"] * 15 + ["waiting"] * 3

    phone.goto(first)
    phone.locator("summary", has_text="Cancel the sign-up").tap()
    phone.get_by_role("button", name="Cancel the sign-up").dblclick()
    expect(phone.get_by_text("The sign-up is cancelled").first).to_be_visible()
    phone.goto(link)
    expect(phone.locator("#place")).to_contain_text("Has a place")
    return link


def fill_in(phone, player, place):
    phone.get_by_label("First player").fill(player)
    phone.get_by_label("Second player").fill(f"Begoña {NUMBER}")
    phone.get_by_label("Telephone or e-mail").fill(NUMBER)
    phone.get_by_role("button", name="Sign up").dblclick()
    expect(phone.locator("#place")).to_contain_text(place)
    return phone.get_by_role("textbox", name="The private link").input_value()


def sign_up(cup, number):
    body = {"players": [f"Ane {number}", f"Bo {number}"], "contact": NUMBER}
    return cup.api.post(f"{cup.path}/signups", body, token=None)["status"]


def check_in_and_draw(desk, cup):
    """One pair with a place does not come. A second door takes most of the others."""
    absent, *through_the_other_door = cup.read("/signups")["items"][:15]
    for each in through_the_other_door:
        cup.api.patch(f"{cup.path}/signups/{each['id']}", {"present": True})
    follow(desk, "Entry book")
    expect(desk.locator(".book > li")).to_have_count(19)
    desk.get_by_role("searchbox").fill("jose antonio")
    for what in ("Paid", "Present"):
        press(desk, f"{what}, {LONG} / Begoña")
    expect(desk.locator("#money")).to_have_text("€20.00")
    press(desk, "Enter those present (15)")
    desk.get_by_role("radio").first.check()
    press(desk, "Draw the first round")
    expect(desk.locator(".table-card")).to_have_count(7)
    assert cup.read(f"/signups/{absent['id']}")["pair"] is None


def assert_only_postgres_holds_the_number(server):
    def backups():
        return list(server.data.glob("backups/*-finish.backup"))

    assert wait_until(backups, PATIENCE)
    dump = dumped(server.settings, backups()[0])
    assert "Ane 20" in dump and NUMBER not in dump
    assert "/signups" in server.output and NUMBER not in server.output
    holders = {path.relative_to(server.data).parts[0] for path in files_holding(server.data)}
    assert holders == {"postgres"}
