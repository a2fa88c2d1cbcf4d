"""Every tap counts once, in its own match, or the pad says that it did not."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.play.table import (
    FIRST,
    SECOND,
    all_sent,
    assert_accessible_with_tray,
    button,
    cut_off,
    expect_stones,
    group,
    history,
    lose_replies,
    middle_of,
    open_pad,
    reconnect,
    say,
    stones,
    stop_time,
    take,
    tallied,
    tap,
)


def write(page, *calls):
    """As `say`, on the pad that a scribe gets without contact."""
    blind = page.locator("#blind")
    for call in calls:
        player, name = call.split(": ")
        blind.get_by_role("radio", name=player).check()
        tap(blind, name)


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


def test_a_scribe_adds_a_missed_pass_and_corrects_a_call_and_the_rest_follow(api, new_page):
    match, page = open_pad(api, new_page, "scribed", {"type": "deal"})
    cut_off(page)
    tap(group(page, "Ane"), "Cut")
    refused = page.locator("#refused")
    write(page, "Ada: Pass", "Bo: Accept", "Cleo: Pass", "Ane: Bet")

    reconnect(page)
    expect(refused).to_contain_text("Not counted: Ada: Pass.")
    tap(page, "Add a missed tap")
    assert_accessible_with_tray(page)
    tap(group(page, "Ane"), "Pass")
    expect(refused).to_contain_text("Not counted: Bo: Accept.")
    tap(page, "Correct this tap")
    tap(group(page, "Bo"), "Pass")
    expect(page.get_by_role("heading", name="Ane makes it 2 stones")).to_be_visible()
    expect(refused).to_be_hidden()
    assert [event["seat"] for event in history(api, match, "passed")] == [0, 1, 2, 3]


def test_kept_calls_stay_with_their_players_when_the_seating_changes(api, new_page):
    match, page = open_pad(api, new_page, "scribed")
    ane, ada, bo, cleo = (player["id"] for player in api.get(f"/matches/{match}")["players"])
    api.play(match, {"type": "start", "mode": "scribed", "seats": [ane, cleo, bo, ada]})
    expect(page.locator("#speakers b")).to_have_text(["Ane", "Cleo", "Bo", "Ada"])
    cut_off(page)
    tap(page.locator("#moves"), "Next deal")
    write(page, "Ane: Mus", "Cleo: Cut")
    reconnect(page)
    all_sent(page)
    assert api.get(f"/matches/{match}")["deal"]["phase"] == "grande"


def test_a_double_tap_passes_for_one_player(api, new_page):
    match, page = open_pad(api, new_page, "scribed", {"type": "deal"}, {"type": "cut", "seat": 0})
    stop_time(page)
    place = middle_of(button(group(page, "Ane"), "Pass"))
    page.touchscreen.tap(*place)
    expect(group(page, "Ada")).to_be_visible()
    page.clock.run_for(250)
    page.touchscreen.tap(*place)
    page.clock.run_for(1000)
    all_sent(page)
    assert len(history(api, match, "passed")) == 1
    page.touchscreen.tap(*place)
    page.clock.resume()
    expect(group(page, "Bo")).to_be_visible()


def test_a_noted_signal_shows_and_undo_takes_back_just_that(api, new_page):
    match, page = open_pad(api, new_page, "scribed", {"type": "deal"}, {"type": "mus", "seat": 0})
    tap(page, "Signal")
    group(page, "Who made it?").get_by_label("Ane").check()
    tap(page, "31 Wink")
    all_sent(page)
    expect(page.locator("#noted")).to_contain_text("Ane: 31")
    tap(page, "Undo")
    expect(page.locator("#noted")).to_be_hidden()
    all_sent(page)
    expect(group(page, "Ada")).to_be_visible()
    api.result(match)
    assert (len(history(api, match, "signal_undone")), history(api, match, "undone")) == (1, [])


def test_taps_that_the_first_release_left_in_a_phone_are_sent_or_held(api, new_page):
    match, page = open_pad(api, new_page, "tally")
    actor = page.locator("[name=as]").first.get_attribute("value")
    seq = api.get(f"/matches/{match}")["seq"]

    def old_tap(key, command, **guards):
        body = urlencode({"as": actor, "command": json.dumps(command), **guards})
        about = {"match": match, "title": "Old", "address": f"/m/{match}/taps", "label": key}
        return {"key": key, "body": body, "command": command, "made": 1, "late": True, **about}

    def upgrade_with(*taps):
        page.evaluate("(taps) => localStorage.setItem('mus-taps', taps)", json.dumps(taps))
        page.reload()

    first = old_tap("first", stones(0, 5), seq=seq, deal="")
    upgrade_with(first, old_tap("slip", stones(1, 4)), old_tap("undo", {"type": "undo"}))
    expect(page.locator("#trail b")).to_have_count(1)
    all_sent(page)
    expect_stones(page, 5, 0)

    api.play(match, {"type": "win_game", "side": 1})
    upgrade_with(first, old_tap("late", stones(0, 2), seq=seq), old_tap("next", stones(0, 1)))
    expect(page.locator("#refused")).to_contain_text("Not counted: late. The match has moved on")
    tap(page, "Send the rest")
    all_sent(page)
    assert tallied(api, match) == [(0, 5), (1, 4), (0, 1)]
