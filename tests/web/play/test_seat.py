import json
import re
from hashlib import sha256

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, wait_until_live
from tests.web.play.table import all_sent, button, card_name, expect_stones, history, tap

PLAYERS = ("Ane", "Ada", "Bo", "Cleo")


def cards_in(served):
    """A page refers to each card that it shows; a stream's frame would quote it."""
    return set(re.findall(r'(?:#card-|")([1-7SCR][oceb])"', served))


def hand_of(page):
    return cards_in(page.locator(".own").inner_html())


def eavesdrop(page):
    """Collects every page and frame that the browser is served from now on."""
    served = []
    session = page.context.new_cdp_session(page)
    session.on("Network.eventSourceMessageReceived", lambda frame: served.append(frame["data"]))
    session.send("Network.enable")

    def overhear(route):
        response = route.fetch()
        served.append(response.text())
        route.fulfill(response=response)

    page.route(re.compile(r"/seat\?|/taps"), overhear)
    return served


def call(page, name):
    tap(page.locator("#moves"), name)
    all_sent(page)


def chair(page, player):
    return page.locator(".chair", has_text=player)


def saved_evidence(page):
    page.get_by_text("Was the shuffle fair?").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save this phone’s evidence").click()
    return json.loads(download.value.path().read_text())


def test_four_browsers_play_a_dealt_hand_and_none_is_served_anothers_cards(api, new_page):
    friendly = api.friendly()
    match, pages = friendly["id"], [new_page(friendly["table_token"], PHONE) for _ in PLAYERS]
    ane, ada, bo, cleo = pages
    ane.get_by_role("button", name="Dealt on phones").click()
    expect(ane.get_by_role("img", name="QR code that opens this page")).to_be_visible()
    assert_accessible(ane)
    signed = api.get(f"/matches/{match}")["signed_commitment"]
    expect(ane.locator("#sealed-shuffle")).to_contain_text(signed["commitment"][:8])
    served = []
    for page, player in zip(pages, PLAYERS, strict=True):
        tap(page, f"I am {player}")
        page.wait_for_url("**/seat?*")
        served.append(eavesdrop(page))
        page.reload()
        if page is ane:
            expect(ane.get_by_text("Waiting for Ada, Bo, Cleo…")).to_be_visible()
            assert_accessible(ane)
    first_hands = [hand_of(page) for page in pages]

    chair(ada, "Ane").click()
    expect(chair(ada, "Ane")).to_have_attribute("aria-pressed", "true")
    tap(ane, "Signal")
    tap(ane, "31 Wink")
    expect(ane.locator("#glimpse")).to_have_text("Your partner saw your signal: Wink (31)")
    for watcher in (ada, bo):
        expect(watcher.locator("#glimpse")).to_have_text("Ane: Wink (31)")

    for page in pages:
        call(page, "Mus")
    for page, hand in zip(pages, first_hands, strict=True):
        page.get_by_role("checkbox", name=card_name(min(hand))).check()
    assert_accessible(bo)
    for page in pages:
        call(page, "Discard")
    call(ane, "Cut")
    call(ane, "Bet 2")
    call(ada, "Raise by 3")
    expect(button(bo, "Accept")).to_be_visible()
    assert_accessible(bo)
    call(bo, "Accept")
    for page in pages:
        expect(page.locator("#moment")).to_contain_text("Chica")
    hands = [hand_of(page) for page in pages]
    for before, after, got in zip(first_hands, hands, served, strict=True):
        assert before - after == {min(before)}
        assert cards_in("".join(got)) == before | after
    assert "Ane: Wink" not in "".join(served[3])
    assert '"gesture"' in "".join(served[2])
    assert '"gesture":"' not in "".join(served[3])

    while (state := api.get(f"/matches/{match}"))["last_deal"] is None:
        call(pages[state["deal"]["to_act"][0]], "Pass")
    assert [set(hand) for hand in state["last_deal"]["hands"]] == hands
    for page in pages:
        expect_stones(page, *state["stones"])
        assert cards_in(page.locator("#last-deal-1-True").inner_html()) == set().union(*hands)
    assert_accessible(cleo)

    api.result(match)
    expect(cleo.get_by_role("heading", name="Ane / Bo win")).to_be_visible()
    claims = [claim["entropy"] for claim in history(api, match, "seat_claimed")]
    assert len(set(claims)) == 4
    kept = saved_evidence(cleo)
    [given] = kept["contributions"]
    assert (kept["scope"], kept["commitments"]) == (match, [signed])
    assert (given["signed"], given["seat"], given["seated"]) == (signed, 3, True)
    assert sha256(given["entropy"].encode()).hexdigest() == claims[3]
    for page in pages:
        page.unroute_all(behavior="ignoreErrors")


def test_a_seat_taken_by_mistake_is_given_back(api, new_page):
    friendly = api.friendly("dealt")
    page = new_page(friendly["table_token"], PHONE)
    tap(page, "I am Ada")
    page.wait_for_url("**/seat?*")
    wait_until_live(page)
    tap(page, "I am not Ada: give the seat back")
    tap(page, "I am Ane")
    expect(page.get_by_text("You are seated, Ane")).to_be_visible()
    assert api.get(f"/matches/{friendly['id']}")["claimed"] == [True, False, False, False]
    page.goto(f"/m/{friendly['id']}/pad")
    expect(page.get_by_role("button", name="I am")).to_have_text(
        ["I am not Ane: give the seat back", "I am Bo"]
    )
    assert_accessible(page)


def test_a_kept_signal_does_not_slip_into_the_next_deal(api, new_page):
    match = api.friendly("dealt")["id"]
    page = new_page(api.claim_seats(match)[0], PHONE)
    page.route("**/taps", lambda route: route.abort())
    tap(page, "Signal")
    assert_accessible(page)
    tap(page, "31 Wink")
    api.play(match, {"type": "rule", "award": "redeal", "reason": "A card was seen"})
    page.unroute_all()
    expect(page.locator("#refused")).to_contain_text("This was meant for deal 1")
    api.result(match)
    assert history(api, match, "signal_made") == []
