from playwright.sync_api import expect

from tests.support.api import WORKED_DEAL
from tests.support.browser import PHONE, assert_accessible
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

SHORT = ["J. Etxeberria", "J. Etxebarria", "Maite", "Bo"]
CUT_NAMES = """[...document.querySelectorAll("main *")]
  .filter((part) => /Etxeb/.test(part.textContent) && part.scrollWidth > part.clientWidth + 1)
  .filter((part) => part.clientWidth).map((part) => part.textContent)"""
BROKEN_WORDS = """[...document.querySelectorAll("main *")].flatMap((part) => [...part.childNodes])
  .flatMap((node) => [...(node.data ?? "").matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    return range.getClientRects().length > 1;
  })).map(String)"""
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


def declare(page, round, *holders):
    for holder in holders:
        group(page, f"Who has {round}?").get_by_label(holder).check()
    expect(group(page, f"Who has {round}?")).to_be_visible()
    tap(page, "Note the declarations")


def picked(page):
    slots = page.locator("#moves .picker input[type=hidden]")
    return " ".join(slots.evaluate_all("slots => slots.map(slot => slot.value)")).strip()


def test_the_worked_deal_takes_at_most_16_taps_before_the_cards(api, new_page):
    match, page = open_pad(api, new_page)
    assert_accessible(page)
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    page.get_by_role("button", name="Scribe").click()
    tap(page, "Next deal")
    expect(offered(page)).to_have_text(["Mus", "Cut"])
    say(page, "Ane: Cut")
    say(page, "Ane: Bet 2")
    expect(page.locator("#moves .turn > .who")).to_have_text(["Ada", "Cleo"])
    expect(button(page, "Pass")).to_have_count(0)
    expect(button(page, "All pass")).to_have_count(0)
    assert_accessible(page)
    say(page, "Ada: Decline")
    expect_stones(page, 1, 0)
    tap(page, "All pass")
    declare(page, "pares", "Ane", "Cleo")
    tap(page, "Passes until Cleo bets 2")
    say(page, "Ane: Accept")
    declare(page, "juego", "Ada", "Bo")
    tap(page, "Passes until Bo bets 2")
    say(page, "Ada: Accept")
    assert 0 < page.evaluate("window.taps") <= 16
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
    passes = [(each["round"], each["seat"]) for each in history(api, match, "passed")]
    assert passes == [*(("chica", seat) for seat in range(4)), ("pares", 0), ("juego", 1)]


def test_one_tap_stands_for_whoever_has_yet_to_speak(api, new_page):
    match, page = open_pad(api, new_page, "scribed", {"type": "deal"}, {"type": "mus", "seat": 0})
    tap(page, "Mus until Bo cuts")
    say(page, "Ane: Pass")
    assert_accessible(page)
    tap(page, "All pass")
    expect(page.get_by_role("heading", name="Chica")).to_be_visible()
    tap(page, "All pass")
    expect(group(page, "Who has pares?")).to_be_visible()
    assert_accessible(page)
    declare(page, "pares", "Ada", "Bo")
    tap(page, "All pass")
    declare(page, "juego")
    expect(page.get_by_role("heading", name="Punto")).to_be_visible()
    assert [each["seat"] for each in history(api, match, "mus_called")] == [0, 1]
    assert [each["seat"] for each in history(api, match, "passed")] == [0, 1, 2, 3] * 2 + [1, 2]


def test_calls_of_everyone_are_noted_without_contact_and_undone_as_one(api, new_page):
    match, page = open_pad(api, new_page, "scribed", *UNSEEN_DEAL[:2], *PASSES)
    blind = page.locator("#blind")
    page.context.set_offline(True)
    tap(page, "All pass")
    blind.get_by_text("All four declarations").click()
    for holder in ("Ada", "Bo"):
        blind.get_by_role("checkbox", name=holder).check()
    tap(blind, "Note the declarations")
    tap(blind, "All pass")
    expect(page.locator("#unsent li")).to_have_text(["All pass", "Has it: Ada, Bo", "All pass"])
    page.context.set_offline(False)
    expect(group(page, "Who has juego?")).to_be_visible()
    assert [each["seat"] for each in history(api, match, "passed")] == [0, 1, 2, 3] * 2 + [1, 2]

    tap(page, "Undo")
    expect(button(group(page, "Ada"), "Pass")).to_be_visible()
    assert len(history(api, match, "undone")) == 2


def test_only_the_hands_that_the_count_needs_are_asked_for(api, new_page):
    declined = [{"type": "bet", "seat": 0, "stones": 2}, {"type": "decline", "seat": 1}]
    play = [*UNSEEN_DEAL[:2], *declined * 2, *declarations(2), *declarations(2)]
    match, page = open_pad(api, new_page, "scribed", *play, bonuses=True)
    expect(page.locator("#moves .picker .who:visible")).to_have_text(["Bo"])
    pick(page.locator("#moves"), "R R C 1")
    expect(page.locator("#moves .slot[aria-pressed=true]")).to_have_count(0)
    page.get_by_text("Add hands that the count does not need").click()
    expect(group(page, "Ane").get_by_role("button", pressed=True)).to_be_visible()
    pick(page.locator("#moves"), "4 5 6 7")
    tap(page, "Count the deal")
    expect_stones(page, 6, 0)
    assert history(api, match, "hands_shown")[0]["hands"] == [
        list("4567"),
        None,
        list("RRC1"),
        None,
    ]


def test_undo_takes_back_one_card_and_a_count_undone_keeps_them_all(api, new_page):
    match, page = open_pad(api, new_page, "scribed", *UNSEEN_DEAL)
    moves, cards = page.locator("#moves"), "R R 4 5 R C S 1 4 5 6 7 1 5 6 7"
    pick(moves, "R R 4 6")
    tap(page, "Undo")
    assert picked(page) == "R R 4"
    pick(moves, cards[6:])
    tap(page, "Count the deal")
    expect(page.get_by_role("heading", name="Ada is mano")).to_be_visible()

    tap(page, "Undo")
    expect(group(page, "Cleo").get_by_role("button", name="seven")).to_be_visible()
    assert picked(page) == cards
    tap(group(page, "Cleo"), "seven")
    pick(moves, "S")
    tap(page, "Count the deal")
    expect(page.get_by_role("heading", name="Ada is mano")).to_be_visible()
    assert api.get(f"/matches/{match}")["last_deal"]["hands"][3] == list("156S")
    assert len(history(api, match, "undone")) == 1


def test_like_names_are_told_apart_on_a_small_phone(api, new_page):
    names = ["Jon Etxeberria", "Jon Etxebarria", "Maite Goikoetxea Lasa", "Bo"]
    match = api.post("/matches", {"players": names})
    api.play(match["id"], {"type": "start", "mode": "scribed"}, *UNSEEN_DEAL[:2])
    page = new_page(match["table_token"], PHONE)
    for commands, heading in (([], "Grande"), (PASSES * 2, "Who has pares?")):
        if commands:
            api.play(match["id"], *commands)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
        expect(page.locator("#speakers b")).to_have_text(SHORT)
        assert page.evaluate(CUT_NAMES) == []


def test_long_surnames_stay_whole_on_a_small_phone(api, new_page):
    names = [
        "Jon Etxeberria",
        "Jon Goikoetxeaundia",
        "Ane Fernández García",
        "Ane Agirregomezkorta",
    ]
    match = api.friendly("scribed", names)
    page = new_page(match["table_token"], PHONE | {"viewport": {"width": 360, "height": 740}})
    mus = [{"type": "mus", "seat": seat} for seat in range(4)]
    discards = [{"type": "discard", "seat": seat, "count": 1} for seat in range(4)]
    for commands, heading in (
        (UNSEEN_DEAL[:1], "Mus"),
        (mus, "Discards"),
        ([*discards, *UNSEEN_DEAL[1:10]], "Who has pares?"),
        (UNSEEN_DEAL[10:], "Showdown"),
    ):
        api.play(match["id"], *commands)
        expect(page.locator("#moment")).to_have_text(heading)
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360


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
    tap(page, "All mus")
    expect(group(page, "Bo").get_by_role("button")).to_have_text(["1", "2", "3", "4"])
    assert_accessible(page)
    say(page, "Bo: Throws 3 cards", "Ane: Name the cards")
    dialog = page.get_by_role("dialog")
    pick(dialog, "1 5")
    button(group(dialog, "Drawn"), "empty").first.click()
    pick(dialog, "R")
    assert_accessible(page)
    tap(dialog, "Note the discard")
    expect(page.locator("#refused")).to_contain_text("as many draws")
    say(page, "Ane: Name the cards")
    pick(dialog, "7")
    tap(dialog, "Note the discard")
    expect(group(page, "Ane")).to_contain_text("Throws 2 cards")

    api.result(match)
    assert history(api, match, "cards_dealt")[0]["hands"][0] == ["Re", "3c", "1o", "5b"]
    [signal] = history(api, match, "signal_made")
    discard, named = history(api, match, "discarded")
    assert (named["cards"], named["draws"]) == (["1o", "5b"], ["R", "7"])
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
    assert picked(page) == "R 7 6 5"
    tap(page, "Empty the hands above")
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
