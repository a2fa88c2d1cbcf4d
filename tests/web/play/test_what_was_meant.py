"""A tap counts for what its maker was looking at, across phones and the end of a game."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.web.play.table import (
    FIRST,
    SECOND,
    all_sent,
    assert_accessible_with_tray,
    button,
    cut_off,
    expect_stones,
    group,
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


def two_pads(api, new_page, *commands):
    match = api.friendly("tally")
    if commands:
        api.play(match["id"], *commands)
    return match["id"], *(new_page(match["table_token"], PHONE) for _ in range(2))


def score(api, match):
    state = api.get(f"/matches/{match}")
    return state["games"], state["stones"]


def test_a_kept_undo_takes_back_its_own_tap_from_under_another_phones(api, new_page):
    match, one, other = two_pads(api, new_page, stones(0, 2))
    lose_replies(one)
    take(one, FIRST, 5)
    expect_stones(other, 7, 0)
    tap(one, "Undo")
    say(other, f"{SECOND}: +3")
    reconnect(one)
    all_sent(one)
    assert score(api, match) == ([0, 0], [2, 3])
    for page in (one, other):
        expect_stones(page, 2, 3)


def test_an_ordago_noted_on_two_phones_wins_one_game(api, new_page):
    match, one, other = two_pads(api, new_page)
    for page in (one, other):
        cut_off(page)
        tap(group(page, FIRST), "Órdago won")
    reconnect(other)
    all_sent(other)
    reconnect(one)
    expect(one.locator("#refused")).to_contain_text("meant for game 1, but the match is in game 2")
    tap(one, "Leave it out")
    expect(one.locator("#refused")).to_be_hidden()
    assert score(api, match) == ([1, 0], [0, 0])


def test_stones_kept_past_the_end_of_their_game_wait_for_an_answer(api, new_page):
    match, one, other = two_pads(api, new_page, stones(0, 30), stones(1, 36))
    cut_off(one)
    take(one, FIRST, 5, 3)
    say(other, f"{SECOND}: +4")
    reconnect(one)
    refused = one.locator("#refused")
    expect(refused.get_by_text("Should it count in the game now being played?")).to_be_visible()
    assert_accessible_with_tray(one)
    assert score(api, match) == ([0, 1], [0, 0])
    tap(one, "Leave it out")
    expect(refused).to_contain_text(f"Not counted: {FIRST}: +3.")
    tap(one, "Count it")
    all_sent(one)
    assert score(api, match) == ([0, 1], [3, 0])


def test_the_same_stones_from_two_phones_are_asked_about(api, new_page):
    match, one, other = two_pads(api, new_page)
    cut_off(one)
    take(one, FIRST, 2, 3, 3)
    say(other, f"{FIRST}: +2", f"{FIRST}: +3")
    reconnect(one)
    expect(one.get_by_text("Were they taken once or twice?")).to_be_visible()
    tap(one, "Once")
    expect(one.locator("#refused")).to_contain_text(f"Not counted: {FIRST}: +3.")
    tap(one, "Twice")
    all_sent(one)
    assert tallied(api, match) == [(0, 2), (0, 3), (0, 3), (0, 3)]


def test_a_slip_that_two_phones_undo_is_undone_once(api, new_page):
    match, page = open_pad(api, new_page, "tally", stones(0, 2), stones(0, 5))
    stop_time(page)
    api.play(match, {"type": "undo"})
    expect_stones(page, 2, 0)
    page.touchscreen.tap(*middle_of(button(page, "Undo")))
    page.clock.resume()
    say(page, f"{SECOND}: +1")
    assert score(api, match) == ([0, 0], [2, 1])


def test_the_end_of_a_game_stops_a_run_of_stones_and_waits_for_a_tap(api, new_page):
    match, page = open_pad(api, new_page, "tally", stones(0, 37), stones(1, 20))
    five, two = (middle_of(button(group(page, FIRST), name)) for name in ("+5", "+2"))
    page.touchscreen.tap(*five)
    page.touchscreen.tap(*two)
    all_sent(page)
    page.reload()
    expect(page.get_by_role("heading", name=f"{FIRST} win the game")).to_be_visible()
    expect(page.locator("#ending .score")).to_have_text("40–20")
    assert_accessible(page)
    assert score(api, match) == ([1, 0], [0, 0])
    tap(page, "Next game")
    say(page, f"{SECOND}: +1")
    assert score(api, match) == ([1, 0], [0, 1])


def test_undo_stays_where_it_was_when_a_slip_ends_the_match(api, new_page):
    cup = api.tournament(4, tables=1, rules={"games_to_win": 1})
    first, second = (match["id"] for match in cup.matches())
    api.play(first, {"type": "start", "mode": "tally"}, stones(0, 38))
    page = new_page(cup.token("table", table=1), PHONE)
    undo = middle_of(button(page, "Undo"))
    take(page, "Ane 1 / Bo 1", 5)
    all_sent(page)
    assert [match["id"] for match in cup.matches(status="settled")] == [first]
    page.reload()
    expect(page.get_by_role("heading", name="Ane 1 / Bo 1 win", exact=True)).to_be_visible()
    assert_accessible(page)
    page.evaluate("scrollTo(0, 0)")
    page.touchscreen.tap(*undo)
    expect_stones(page, 38, 0)
    all_sent(page)
    statuses = [api.get(f"/matches/{match}")["status"] for match in (first, second)]
    assert statuses == ["playing", "scheduled"]


def test_a_kept_tap_follows_its_match_to_another_table(api, new_page):
    cup = api.tournament(2, tables=2)
    [match] = (match["id"] for match in cup.matches())
    api.play(match, {"type": "start", "mode": "tally"})
    page = new_page(cup.token("table", table=1), PHONE)
    cut_off(page)
    take(page, "Ane 1 / Bo 1", 4, 1)
    api.patch(f"/matches/{match}", {"table": 2})
    reconnect(page)
    expect(page.locator("#refused")).to_contain_text("open that table's link")
    page.goto(f"/enter/{cup.token('table', table=2)}")
    expect(page.locator("#tally")).to_have_attribute("data-held", "5 0")
    expect(page.locator("#refused")).to_be_hidden()
    assert tallied(api, match) == [(0, 4), (0, 1)]


def test_a_seat_shows_the_hands_that_ended_a_game_until_it_is_told_to_go_on(api, new_page):
    match = api.friendly("dealt")["id"]
    seats = api.claim_seats(match)
    page = new_page(seats[0], PHONE)
    for seat, call in ((0, "cut"), (0, "ordago"), (1, "accept")):
        state = api.play(match, {"type": call}, token=seats[seat])
    winners = (FIRST, SECOND)[state["last_game"]["winner"]]
    expect(page.get_by_role("heading", name=f"{winners} win the game")).to_be_visible()
    expect(page.locator("#ending .playing-card:visible")).to_have_count(16)
    expect(page.locator("#moves")).to_be_hidden()
    assert_accessible(page)
    tap(page, "Next game")
    expect(page.locator("#moves")).to_be_visible()
    expect(page.locator("#ending")).to_be_hidden()
