"""Every tap counts once, in its own match, or the pad says that it did not."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.web.play.table import (
    FIRST,
    SECOND,
    all_sent,
    expect_stones,
    group,
    history,
    open_pad,
    say,
    tap,
)

TAPS = "**/taps"


def take(page, side, *amounts):
    for amount in amounts:
        tap(group(page, side), f"+{amount}")


def tallied(api, match):
    return [(event["side"], event["stones"]) for event in history(api, match, "stones_tallied")]


def assert_accessible_with_tray(page):
    """At the foot of the page, where the tray lies over no button."""
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_accessible(page)


def cut_off(page):
    page.route(TAPS, lambda route: route.abort())


def reconnect(page):
    page.unroute_all(behavior="wait")
    page.evaluate("dispatchEvent(new Event('online'))")


def lose_replies(page):
    def deliver_but_do_not_answer(route):
        route.fetch()
        route.abort()

    page.route(TAPS, deliver_but_do_not_answer)


def test_taps_made_offline_show_as_unsent_and_arrive_in_order(api, new_page):
    match, page = open_pad(api, new_page, "tally")
    page.context.set_offline(True)
    take(page, FIRST, 1, 1, 5)
    tap(page, "Undo")
    take(page, SECOND, 3)
    expect_stones(page, 2, 3)
    page.get_by_text("Taps not sent yet: 5").click()
    expect(page.locator("#unsent li").last).to_have_text(f"{SECOND}: +3")
    assert_accessible_with_tray(page)
    assert tallied(api, match) == []

    page.context.set_offline(False)
    all_sent(page)
    expect(page.locator("#unsent")).to_be_hidden()
    expect_stones(page, 2, 3)
    assert tallied(api, match) == [(0, 1), (0, 1), (0, 5), (1, 3)]
    assert api.get(f"/matches/{match}")["stones"] == [2, 3]


def test_a_tap_whose_reply_is_lost_counts_once_across_a_reload_and_a_second_tab(api, new_page):
    match, page = open_pad(api, new_page, "tally")
    lose_replies(page)
    take(page, FIRST, 2, 2)
    expect(page.locator("#tally")).to_have_attribute("data-held", "2 0")
    page.reload()
    expect(page.locator("#unsent summary")).to_have_text("Taps not sent yet: 2")
    expect_stones(page, 4, 0)

    page.context.new_page().goto(page.url)
    reconnect(page)
    all_sent(page)
    expect_stones(page, 4, 0)
    assert tallied(api, match) == [(0, 2), (0, 2)]


def test_an_undo_whose_reply_is_lost_takes_back_one_tap(api, new_page):
    stones = {"type": "stones", "side": 0, "stones": 3}
    match, page = open_pad(api, new_page, "tally", stones, stones)
    lose_replies(page)
    tap(page, "Undo")
    expect(page.locator("#unsent")).to_be_visible()
    reconnect(page)
    all_sent(page)
    expect(page.locator("#refused")).to_be_hidden()
    assert api.get(f"/matches/{match}")["stones"] == [3, 0]


def test_a_lost_reply_does_not_count_again_under_a_link_opened_since(api, new_page):
    match, page = open_pad(api, new_page, "tally")
    lose_replies(page)
    take(page, FIRST, 2)
    expect(page.locator("#tally")).to_have_attribute("data-held", "2 0")
    page.goto(f"/enter/{api.admin}?next=/m/{match}/pad")
    expect(page.locator("#unsent")).to_be_visible()
    reconnect(page)
    all_sent(page)
    assert tallied(api, match) == [(0, 2)]


def test_a_kept_tap_never_reaches_the_next_match_at_the_table(api, new_page):
    cup = api.tournament(4, tables=1)
    page = new_page(cup.token("table", table=1), PHONE)
    first, second = (match["id"] for match in cup.matches())
    page.get_by_role("button", name="Tally").click()
    expect_stones(page, 0, 0)
    all_sent(page)
    cut_off(page)
    take(page, "Ane 1 / Bo 1", 4, 1)
    api.result(first)
    cup.read()
    api.play(second, {"type": "start", "mode": "tally"})
    expect(page.locator("#scoreboard")).to_contain_text("Ane 2")
    expect_stones(page, 0, 0)

    reconnect(page)
    refused = page.locator("#refused")
    expect(refused).to_contain_text("Not counted: Ane 1 / Bo 1: +4. The match is over.")
    expect(refused.get_by_text("meant for another match: Ane 1 / Bo 1 –")).to_be_visible()
    assert_accessible_with_tray(page)
    tap(page, "Drop them all")
    expect(page.locator("#unsent")).to_be_hidden()
    assert tallied(api, first) == tallied(api, second) == []


def test_a_scribe_writes_on_without_contact_and_decides_about_what_follows_a_refusal(api, new_page):
    match, page = open_pad(api, new_page, "scribed", {"type": "deal"})
    cut_off(page)
    tap(group(page, "Ane"), "Cut")
    blind = page.locator("#blind")
    expect(blind.get_by_role("radio", name="Ane")).to_be_checked()
    for call in ("Pass", "Accept"):
        tap(blind, call)
    blind.get_by_role("radio", name="Ada").check()
    tap(blind, "Bet")
    assert_accessible_with_tray(page)

    reconnect(page)
    expect(page.locator("#refused")).to_contain_text("Not counted: Ada: Accept.")
    assert api.get(f"/matches/{match}")["deal"]["bettor"] is None
    tap(page, "Send the rest")
    expect(page.get_by_role("heading", name="Ada makes it 2 stones")).to_be_visible()
    say(page, "Bo: Accept")


def test_a_kept_answer_does_not_accept_a_bet_that_the_scribe_never_saw(api, new_page):
    bet = {"type": "bet", "seat": 0, "stones": 2}
    match, page = open_pad(
        api, new_page, "scribed", {"type": "deal"}, {"type": "cut", "seat": 0}, bet
    )
    cut_off(page)
    tap(group(page, "Ada"), "Accept")
    api.play(match, {"type": "undo"}, {"type": "ordago", "seat": 0})
    reconnect(page)
    expect(page.locator("#refused")).to_contain_text("The match has moved on")
    assert history(api, match, "bet_accepted") == []
