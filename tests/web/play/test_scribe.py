from playwright.sync_api import expect

from tests.support.api import WORKED_DEAL
from tests.support.browser import assert_accessible
from tests.web.play.table import (
    FIRST,
    all_sent,
    button,
    expect_stones,
    group,
    history,
    open_pad,
    pick,
    say,
    tap,
)

PLAYERS = ("Ane", "Ada", "Bo", "Cleo")
PASSES = [{"type": "pass", "seat": seat} for seat in range(4)]


def declarations(*holders):
    return [{"type": "declare", "seat": seat, "has": seat in holders} for seat in range(4)]


UNSEEN_DEAL = [
    {"type": "deal"},
    {"type": "cut", "seat": 0},
    *PASSES,
    *PASSES,
    *declarations(0),
    *declarations(1),
]


def offered(page):
    return page.locator("#moves .turn").get_by_role("button")


def test_the_worked_deal_entered_on_a_phone_ends_four_to_two(api, new_page):
    match, page = open_pad(api, new_page)
    assert_accessible(page)
    page.get_by_role("button", name="Scribe").click()
    tap(page, "Next deal")
    expect(offered(page)).to_have_text(["Mus", "Cut"])
    say(page, "Ane: Cut")
    say(page, "Ane: Bet 2")
    expect(page.locator("#moves .turn > .who")).to_have_text(["Ada", "Cleo"])
    expect(button(page, "Pass")).to_have_count(0)
    assert_accessible(page)
    say(page, "Ada: Decline")
    expect_stones(page, 1, 0)
    say(page, *(f"{player}: Pass" for player in PLAYERS))
    say(page, "Ane: Has pares", "Ada: No pares", "Bo: No pares", "Cleo: Has pares")
    say(page, "Ane: Pass", "Cleo: Bet 2", "Ane: Accept")
    say(page, "Ane: No juego", "Ada: Has juego", "Bo: Has juego", "Cleo: No juego")
    say(page, "Ada: Pass", "Bo: Bet 2", "Ada: Accept")
    pick(page.locator("#moves"), "R 3 1 5  R C S 4  R S C 1  7 7 7 6")
    tap(page, "Count the deal")

    expect_stones(page, 4, 2)
    expect(page.get_by_role("heading", name="Ada is mano")).to_be_visible()
    state = api.get(f"/matches/{match}")
    assert state["stones"] == [4, 2]
    assert ["".join(hand) for hand in state["last_deal"]["hands"]] == [
        "R315",
        "RCS4",
        "RSC1",
        "7776",
    ]


def test_cards_with_suits_a_signal_and_discards_are_recorded(api, new_page):
    match, page = open_pad(api, new_page, "scribed", preset="standard")
    page.get_by_text("Enter the cards now").click()
    page.locator("#moves").get_by_label("With suits").check()
    pick(page.locator("#moves"), "Re 3c 1o")
    tap(page, "Deal these cards")
    expect(page.locator("#refused")).to_contain_text("Give all four cards of a hand")
    expect(button(page.locator("#moves .suited"), "rey of espadas")).to_be_disabled()
    assert_accessible(page)
    pick(page.locator("#moves"), "4b")
    tap(page, "Take back a card")
    pick(page.locator("#moves"), "5b")
    tap(page, "Deal these cards")
    expect(page.locator("#refused")).to_be_hidden()

    tap(page, "Signal")
    group(page, "Who made it?").get_by_label("Ane").check()
    group(page, "Who saw it?").get_by_label("Ada").check()
    assert_accessible(page)
    tap(page, "Two kings Bite the lip")
    all_sent(page)
    say(page, *(f"{player}: Mus" for player in PLAYERS))
    expect(group(page, "Bo").get_by_role("button")).to_have_text(["1", "2", "3", "4"])
    assert_accessible(page)
    say(page, "Bo: Throws 3 cards")

    api.result(match)
    assert history(api, match, "cards_dealt")[0]["hands"][0] == ["Re", "3c", "1o", "5b"]
    [signal], [discard] = history(api, match, "signal_made"), history(api, match, "discarded")
    assert (signal["seat"], signal["gesture"], signal["seen_by"]) == (0, "bite_lip", [1, 2])
    assert (discard["seat"], discard["count"]) == (2, 3)


def test_a_contradicted_declaration_is_undone_and_missed_hands_are_paid_as_told(api, new_page):
    match, page = open_pad(api, new_page, "scribed", *UNSEEN_DEAL, preset="standard")
    pick(page.locator("#moves"), "R 7 6 5")
    tap(page, "Count the deal")
    expect(page.get_by_text("Ane said “Has pares”, but the hand says otherwise.")).to_be_visible()
    assert_accessible(page)
    tap(page, "Undo")

    page.get_by_text("Missed the cards?").click()
    for round in ("Grande", "Chica", "Pares", "Juego"):
        page.get_by_label(f"{round} went to").select_option(index=1)
    page.locator("[name=pares-stones]").fill("2")
    page.locator("[name=juego-stones]").fill("3")
    assert_accessible(page)
    tap(page, "Count as the table paid")
    expect_stones(page, 4, 3)
    assert not any(paid["verified"] for paid in history(api, match, "stones_paid"))


def test_a_scribe_goes_on_as_a_tally_and_ends_with_a_bare_result(api, new_page):
    match, page = open_pad(api, new_page, "scribed", *WORKED_DEAL)
    tap(page, "Go on as a tally")
    tap(page, "Switch to a tally")
    say(page, f"{FIRST}: +3")
    expect_stones(page, 7, 2)
    assert_accessible(page)

    tap(page, "End with a result")
    group(page, "Ada / Cleo win").get_by_label("2–1").check()
    assert_accessible(page)
    tap(page, "Enter the result")
    expect(page.get_by_role("heading", name="Ada / Cleo win")).to_be_visible()
    assert api.get(f"/matches/{match}")["games"] == [1, 2]


def test_mano_and_the_order_at_the_table_are_chosen_by_name(api, new_page):
    _, page = open_pad(api, new_page)
    page.get_by_text("Mano: who speaks first?").click()
    page.get_by_role("radio", name="Cleo").check()
    page.get_by_label("After Ane comes Cleo, not Ada").check()
    page.get_by_role("button", name="Scribe").click()
    expect(page.locator("#speakers b")).to_have_text(["Cleo", "Bo", "Ada", "Ane"])


def test_any_number_can_be_bet_from_the_keyboard(api, new_page):
    match, page = open_pad(api, new_page, "scribed", *UNSEEN_DEAL[:2])
    group(page, "Ane").get_by_label("Stones").press_sequentially("17")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Ane makes it 17 stones")).to_be_visible()
    expect(page.locator("#moves")).to_be_focused()
    assert api.get(f"/matches/{match}")["deal"]["stake"] == 17
