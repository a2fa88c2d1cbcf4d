"""A browser against a server that goes back, rewrites or changes its key; and receipts on paper."""

import json
import subprocess

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from mus.app.access.keys import Keys
from tests.support.browser import PHONE, assert_accessible
from tests.support.programs import require_program
from tests.support.tampering import as_superuser
from tests.web.layout.conftest import server, still_page
from tests.web.play.witnesses import (
    SCRIBED,
    TALLY,
    kept_by,
    of_stream,
    play_a_deal,
    saved,
    verdict,
    wait_until_kept,
)

__all__ = ["server", "still_page"]

ASKING = "**/evidence/*"
CONTACT_RETURNS = """for (const detail of [false, true])
  document.dispatchEvent(new CustomEvent("mus:contact", { detail }))"""
REFRESH = "async () => (await import('/static/live.js')).refresh()"
AS_ON_PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"
RETRY_AT_ONCE = """const later = setTimeout;
  window.setTimeout = (act, ms) => later(act, ms === 2000 ? 0 : ms)"""
NO_STREAM = "window.EventSource = class extends EventTarget { close() {} }"


@pytest.fixture
def phone(still_page, app):
    page = still_page(PHONE)
    page.add_init_script(AS_ON_PLAIN_HTTP)
    return page


def backup_of(local, scope):
    """Gives a function that puts the scope's streams back to where they are now."""
    versions = {each.stream: each.version for each in local.service.streams.of_scope(scope)}

    def restore():
        for stream, version in versions.items():
            for statement in (
                "DELETE FROM events WHERE stream = %(id)s AND version > %(at)s",
                "UPDATE streams SET version = %(at)s, checkpoint = 0 WHERE id = %(id)s",
            ):
                as_superuser(local.service, statement, {"id": stream, "at": version})

    return restore


def final_of_two(local):
    """A cup whose one match has begun, its first pair's page, and the way back to this moment."""
    cup = local.tournament(2)
    match = f"{cup.id}-m1"
    local.play(match, TALLY)
    local.work()
    return cup, match, f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}", backup_of(local, cup.id)


def settle(local, match, games):
    local.result(match, games)
    return local.fresh(f"/matches/{match}")["receipt"]


def export_of(local, cup, folder):
    path = folder / "cup.jsonl"
    path.write_bytes(local.send("GET", f"{cup.path}/export").data)
    return path


def warning_on(page):
    return page.locator(".contradiction")


def warned_of(page, scope):
    return sorted((each["kind"], each["stream"]) for each in kept_by(page, scope)["warnings"])


def test_a_result_rewritten_with_the_servers_own_key_is_warned_of(local, phone, tmp_path):
    cup, match, own_page, go_back = final_of_two(local)
    true = settle(local, match, [2, 0])
    phone.goto(own_page)
    wait_until_kept(phone, true)
    expect(warning_on(phone)).to_have_count(0)

    go_back()
    false = settle(local, match, [0, 2])
    export = export_of(local, cup, tmp_path)
    assert verdict(export)["champions"] == ["Pair 2"]
    phone.evaluate(CONTACT_RETURNS)
    wait_until_kept(phone, false)
    warning = warning_on(phone)
    expect(warning.get_by_text("it has been rewritten")).to_be_visible()
    expect(warning.get_by_text("has lost something")).to_be_hidden()
    expect(warning.locator("li")).to_contain_text(
        "Pair 1 – Pair 2 · Score on this phone’s receipt: 2–0"
    )
    assert "Pair 1" not in phone.evaluate("JSON.stringify(localStorage)")
    assert warned_of(phone, cup.id) == [("differs", cup.id), ("differs", match)]
    assert_accessible(phone)
    assert verdict(export, saved(phone, tmp_path, warning))["code"] == "two_histories"

    other_tab = phone.context.new_page()
    other_tab.add_init_script(NO_STREAM)
    other_tab.goto(f"/m/{match}/pad")
    other_tab.get_by_role("button", name="I have read this").click()
    expect(warning).to_have_count(0)
    later = settle_again(local, match)
    phone.reload()
    wait_until_kept(phone, later)
    expect(warning).to_have_count(0)
    assert of_stream(kept_by(phone, cup.id)["receipts"], match) == [true, false, later]


def settle_again(local, match):
    local.result(match, [1, 2], reason="Misheard")
    return local.fresh(f"/matches/{match}")["receipt"]


def test_a_restore_is_warned_of_as_a_loss_even_on_a_page_that_is_refused(local, phone):
    cup, match, own_page, go_back = final_of_two(local)
    receipt = settle(local, match, [2, 0])
    phone.goto(own_page)
    wait_until_kept(phone, receipt)
    go_back()
    assert phone.goto(f"/t/{cup.id}/pairs/nobody").status == 404
    expect(phone.get_by_text("It may have gone back to a backup")).to_be_visible()
    expect(phone.get_by_text("it has been rewritten")).to_be_hidden()
    assert warned_of(phone, cup.id) == [("shorter", cup.id), ("shorter", match)]


def test_a_friendly_that_is_gone_is_warned_of(local, phone):
    match = local.friendly()["id"]
    receipt = settle(local, match, [2, 0])
    phone.goto(f"/m/{match}/pad")
    wait_until_kept(phone, receipt)
    as_superuser(local.service, "DELETE FROM events WHERE stream = %s", [match])
    assert phone.reload().status == 404
    expect(phone.get_by_text("It may have gone back to a backup")).to_be_visible()


@pytest.mark.parametrize("private", [False, True])
def test_another_key_is_warned_of_and_nothing_is_kept_under_it(local, phone, monkeypatch, private):
    cup = local.tournament(2, private=private)
    phone.context.clear_cookies()
    phone.goto(f"/enter/{cup.pairs[0]['token']}")
    wait_until_kept(phone, cup.read("/audit")["receipt"])
    before = kept_by(phone, cup.id)
    monkeypatch.setattr(local.service, "keys", Keys("another server's secret, as long as any"))
    phone.context.clear_cookies()
    phone.reload()
    expect(phone.get_by_text("signs with another key")).to_be_visible()
    assert kept_by(phone, cup.id) | {"warnings": []} == before


def test_a_draw_from_another_seed_is_warned_of(local, phone, monkeypatch):
    cup = local.tournament(4, draw="random")
    local.post(f"{cup.path}/undraw", {"reason": "A pair was missing"})
    phone.goto(f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}")
    wait_until_kept(phone, cup.read("/audit")["receipt"])
    assert warned_of(phone, cup.id) == []
    derive = local.service.keys.derive

    def rolled(purpose, subject=b""):
        return derive(purpose, subject + b"again" * (purpose == "redraw"))

    monkeypatch.setattr(local.service.keys, "derive", rolled)
    local.post(f"{cup.path}/start")
    phone.reload()
    expect(phone.get_by_text("seed is not the one that was sealed")).to_be_visible()
    assert warned_of(phone, cup.id) == [("seed", cup.id)]


def test_a_pad_keeps_the_commitment_to_a_redraw(local, phone):
    cup = local.tournament(2, start=False, tables=1)
    phone.goto(f"/t/{cup.id}/tables/1/pad")
    for step, body in (("start", None), ("undraw", {"reason": "A pair was missing"})):
        wait_until_kept(phone, cup.read("/audit")["receipt"])
        local.post(f"{cup.path}/{step}", body)
        local.work()
        phone.evaluate(REFRESH)
    wait_until_kept(phone, cup.read("/audit")["receipt"])
    assert [each["number"] for each in kept_by(phone, cup.id)["commitments"]] == [1, 2]


def test_a_portal_or_an_answer_that_another_tab_overtook_is_no_contradiction(local, phone):
    match = local.friendly("scribed")["id"]
    first = play_a_deal(local, match)["receipt"]
    phone.add_init_script(RETRY_AT_ONCE)
    phone.route(ASKING, lambda route: route.fulfill(status=404, body="<h1>Bar Wi-Fi"), times=1)
    phone.goto(f"/m/{match}/pad")
    wait_until_kept(phone, first)

    held = []
    phone.route(ASKING, lambda route: held.append((route, route.fetch())), times=1)
    with phone.expect_request(ASKING):
        phone.evaluate(CONTACT_RETURNS)
    while not held:
        phone.evaluate("0")
    second = play_a_deal(local, match)["receipt"]
    other_tab = phone.context.new_page()
    other_tab.add_init_script(NO_STREAM)
    other_tab.goto(f"/m/{match}")
    wait_until_kept(phone, second)
    with phone.expect_response(f"**/evidence/*={second['seq']}"):
        held[0][0].fulfill(response=held[0][1])
    kept = kept_by(phone, match)
    assert (kept["receipts"], kept["warnings"]) == ([first, second], [])


def test_a_phone_that_slept_gets_every_receipt_of_more_matches_than_one_answer_holds(local, phone):
    cup = local.tournament(18, stages=[{"format": "round_robin"}])
    pair = cup.pairs[0]["id"]
    own = [each["id"] for each in cup.matches() if pair in each["pairs"]]
    local.play(own[0], SCRIBED)
    for _ in range(3):
        play_a_deal(local, own[0])
    receipts = [local.result(match)["receipt"] for match in own]
    phone.goto(f"/t/{cup.id}/pairs/{pair}")
    for receipt in receipts:
        wait_until_kept(phone, receipt)
    kept, audit = kept_by(phone, cup.id), local.get(f"/matches/{own[0]}/audit")
    assert (len(own), len(audit["receipts"])) == (17, 4)
    for kind in ("receipts", "statements"):
        assert of_stream(kept[kind], own[0]) == audit[kind]


def test_a_pairs_phone_asks_nothing_while_others_play(local, phone):
    cup = local.tournament(4)
    own, other = (match["id"] for match in cup.matches())
    phone.goto(f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}")
    wait_until_kept(phone, cup.read("/audit")["receipt"])
    asked = []
    phone.on("request", lambda request: asked.extend([request.url] * ("/evidence/" in request.url)))
    local.play(other, SCRIBED)
    play_a_deal(local, other)
    settle(local, other, [2, 0])
    phone.evaluate(REFRESH)
    assert asked == []
    receipt = settle(local, own, [2, 0])
    phone.evaluate(REFRESH)
    wait_until_kept(phone, receipt)
    assert len(asked) == 1


def test_a_full_store_drops_only_what_a_later_receipt_covers(local, phone):
    def played():
        match = local.friendly("scribed")["id"]
        for _ in range(3):
            play_a_deal(local, match)
        return match, settle(local, match, [2, 0])

    (old, its_result), (new, result) = played(), played()
    phone.goto(f"/m/{old}/pad")
    wait_until_kept(phone, its_result)
    phone.evaluate("""for (let size = 2 ** 22, n = 0; size >= 1; )
      try { localStorage.setItem(`other-${n++}`, "x".repeat(size)); } catch { size >>= 1; }""")
    phone.goto(f"/m/{new}/pad")
    wait_until_kept(phone, result)
    phone.goto("/keys")
    assert kept_by(phone, old)["receipts"] == [its_result]
    assert kept_by(phone, new)["receipts"] == [result]


def test_a_browser_without_storage_says_so_and_still_warns_and_saves(local, phone, tmp_path):
    _, match, own_page, go_back = final_of_two(local)
    receipt = settle(local, match, [2, 0])
    phone.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    )
    phone.goto(own_page)
    expect(phone.get_by_text("This browser cannot store the receipts")).to_be_visible()
    assert receipt in json.loads(saved(phone, tmp_path).read_text())["receipts"]
    go_back()
    phone.evaluate(CONTACT_RETURNS)
    expect(warning_on(phone)).to_be_visible()


def test_the_printed_codes_decode_to_receipts_that_verify(local, phone, tmp_path):
    cup, match, _, _ = final_of_two(local)
    settle(local, match, [2, 0])
    texts, pdf = [], tmp_path / "sheet.pdf"
    for address in (f"/m/{match}/receipt", f"/t/{cup.id}/print/standings"):
        phone.goto(address)
        phone.pdf(path=pdf, prefer_css_page_size=True)
        command = [require_program("pdftoppm"), "-r", "150", "-gray", "-singlefile"]
        subprocess.run([*command, pdf, tmp_path / "sheet"], check=True)
        with Image.open(tmp_path / "sheet.pgm") as picture:
            [code] = zxingcpp.read_barcodes(picture)
        texts.append(code.text)
    assert [json.loads(text)["match"] for text in texts] == [match, cup.id]
    report = verdict(export_of(local, cup, tmp_path), "\n".join(texts))
    assert report["receipts"] == 2
    assert "no_key" not in [limit["code"] for limit in report["limits"]]
