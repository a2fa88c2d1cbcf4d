"""What the tests of the players' pages do with their fingers."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible

RANK_NAMES = {"1": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six"}
RANK_NAMES |= {"7": "seven", "S": "sota", "C": "caballo", "R": "rey"}
SUIT_NAMES = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}
FIRST, SECOND = "Ane / Bo", "Ada / Cleo"
TAPS = "**/taps"
_NOTE_REFRESH = """document.addEventListener("mus:refreshed", () =>
  document.documentElement.toggleAttribute("data-refreshed", true))"""


def card_name(card):
    return " of ".join([RANK_NAMES[card[0]], *(SUIT_NAMES[suit] for suit in card[1:])])


def open_pad(api, new_page, mode=None, *commands, **rules):
    match = api.friendly(mode, **rules)
    if commands:
        api.play(match["id"], *commands)
    return match["id"], new_page(match["table_token"], PHONE)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def tap(within, name):
    button(within, name).click()


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def say(page, *calls):
    """Each call is `Player: button`."""
    for call in calls:
        player, name = call.split(": ")
        tap(group(page, player), name)
        all_sent(page)


def pick(within, cards):
    keys = within.locator(".ranks:visible, .suited:visible")
    for card in cards.split():
        tap(keys, card_name(card))


def all_sent(page):
    page.locator("body[data-taps=sent]").wait_for(state="attached")


def expect_stones(page, first, second):
    expect(page.locator("[data-stones]")).to_have_text([str(first), str(second)])


def history(api, match, kind):
    return [event for event in api.items(f"/matches/{match}/events") if event["type"] == kind]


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


def stones(side, count):
    return {"type": "stones", "side": side, "stones": count}


def middle_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_time(page):
    """From now on the page's clock moves only by `page.clock.run_for`, however busy the machine."""
    page.clock.install(time=0)
    page.add_init_script(_NOTE_REFRESH)
    page.reload()
    # The pause after a refresh that is still under way would never end.
    page.locator("html[data-refreshed]").wait_for(state="attached")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
