"""The desk in a real browser, against a real server."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, wait_until_live
from tests.support.servers import call_mus

PAIRS = [
    "Iñaki / Begoña", "Maite / Joxe", "Ane / Koldo", "Patxi / Arantxa", "Unai / Leire",
    "Mikel / Nekane", "Amaia / Gorka", "Xabier / Itziar", "Jon / Miren", "Edurne / Aitor",
    "Carmen / Paco", "Sven / Lotta", "Garbiñe / Txomin",
]  # fmt: skip


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def open_first_table(page, round_=""):
    """The first tap. Gives the two pairs, the one entered earlier first."""
    card = page.locator(".table-card", has_text=round_).first
    names = card.locator(".sides .name").all_inner_texts()
    card.get_by_role("button", name="Result").click()
    return sorted(names, key=PAIRS.index)


def expect_played(page, count):
    expect(page.get_by_text(f"{count} of 22 matches played")).to_be_visible()


def test_a_whole_evening_is_run_by_clicking(new_page, server):
    desk = new_page(server.admin_token)
    if not desk.url.endswith("/new"):
        follow(desk, "New tournament")
    desk.get_by_label("Name of the tournament").fill("Gabonetako Txapelketa")
    desk.get_by_role("radio", name="Basque").check()
    press(desk, "Next: the pairs")

    desk.get_by_label("The pairs, one on each line").fill("\n".join(PAIRS))
    press(desk, "Read the list")
    assert_accessible(desk)
    press(desk, "Enter these 13 pairs")

    groups = desk.get_by_role("radio", name="4 groups, then a knockout")
    expect(groups).to_have_accessible_name(re.compile("22 matches 6 rounds"))
    groups.check()
    desk.get_by_label("Tables in the room").fill("5")
    desk.get_by_label("Draw", exact=False).last.select_option("seeded")
    press(desk, "Draw the first round")
    expect(desk.locator(".table-card")).to_have_count(5)

    wall = new_page(size=PHONE)
    wall.goto(desk.url.replace("/desk", "/standings"))
    wait_until_live(wall)

    # The pair entered earlier wins each match, the first of them by a walkover.
    _, absent = open_first_table(desk)
    desk.get_by_role("dialog").get_by_text("Walkover").click()
    assert_accessible(desk)
    press(desk, f"{absent} did not come")
    for played in range(1, 19):
        expect_played(desk, played)
        winner, loser = open_first_table(desk, "Group" if played < 15 else "Quarter-final")
        press(desk, f"{winner} won 2–1")

    # The last quarter-final was entered the wrong way round.
    expect_played(desk, 19)
    desk.locator("#latest .match").first.click()
    desk.get_by_role("textbox", name="Reason").first.fill("Entered the wrong way round")
    press(desk, f"{loser} won 2–0")
    expect(desk.locator("#voided")).to_contain_text(winner)
    expect(desk.locator("#drawn")).to_contain_text(loser)
    assert_accessible(desk)
    press(desk, "Confirm")
    expect(desk.locator("#cards")).to_contain_text(loser)
    expect(desk.locator("#cards")).not_to_contain_text(winner)

    semi_finalists = desk.locator("#cards .sides .name").all_inner_texts()
    champions = min(semi_finalists, key=PAIRS.index)
    for played in range(19, 22):
        expect_played(desk, played)
        press(desk, f"{open_first_table(desk)[0]} won 2–0")
    expect(desk.locator(".champion")).to_have_text(champions)

    # The phone was never reloaded.
    places = wall.locator(".final li")
    expect(places).to_have_count(13)
    expect(places.first).to_contain_text(champions)
    expect(places.filter(has_text=winner)).to_contain_text("Lost: Quarter-final")

    follow(desk, "Records")
    expect(desk.get_by_text("Entered the wrong way round").first).to_be_visible()
    with desk.expect_download() as download:
        follow(desk, "Signed export")
    verified = call_mus("verify", download.value.path())
    assert verified.exit_code == 0, verified.output
    assert server.admin_token not in server.output


def test_a_refresh_leaves_an_open_dialog_and_its_focus_alone(new_page, api):
    cup = api.tournament(8, tables=4)
    first, second, *_ = cup.matches()
    desk = new_page(cup.organiser, PHONE)
    wait_until_live(desk)
    desk.locator(f"#on-{second['id']}").get_by_role("button", name="Result").click()
    score = desk.get_by_role("button", name=f"{second['names'][0]} won 2–1")
    score.focus()

    api.result(first["id"])
    expect(desk.locator(f"#on-{first['id']}")).to_have_count(0)
    expect(score).to_be_focused()
    desk.keyboard.press("Enter")
    expect(desk.get_by_text(f"Recorded: {second['names'][0]} won 2–1.")).to_be_visible()


def test_a_result_that_came_in_meanwhile_is_not_overwritten_from_an_open_dialog(new_page, api):
    cup = api.tournament(4, tables=2)
    match = cup.matches()[0]
    desk = new_page(cup.organiser)
    desk.locator(f"#on-{match['id']}").get_by_role("button", name="Result").click()
    api.result(match["id"], (0, 2))
    press(desk, f"{match['names'][0]} won 2–0")
    expect(desk.get_by_role("alert")).to_contain_text("already has a result")
    assert api.fresh(f"/matches/{match['id']}")["games"] == [0, 2]


def test_a_refresh_keeps_what_is_being_typed(new_page, api):
    cup = api.tournament(2)
    match = cup.matches()[0]["id"]
    desk = new_page(cup.organiser)
    desk.goto(f"/m/{match}/desk")
    wait_until_live(desk)
    desk.get_by_text("Make a ruling").click()
    reason = desk.locator("#ruling").get_by_label("Reason")
    reason.fill("Came ten minutes")
    api.play(match, {"type": "start", "mode": "tally"}, {"type": "stones", "side": 0, "stones": 17})
    expect(desk.locator("#summary")).to_contain_text("17")
    desk.keyboard.type(" late")
    expect(reason).to_have_value("Came ten minutes late")


def test_a_page_says_when_the_server_is_lost_and_catches_up_afterwards(new_page, api):
    cup = api.tournament(2)
    page = new_page()
    page.route("**/*stream=1", lambda route: route.abort())
    page.goto(f"/t/{cup.id}")
    page.route("**", lambda route: route.abort())
    expect(page.get_by_text("No contact with the server")).to_be_visible()
    cup.play_out()
    page.unroute_all()
    expect(page.locator(".champion")).to_have_text("Pair 1")
    expect(page.get_by_text("No contact with the server")).to_be_hidden()


def test_an_open_page_is_closed_to_a_viewer_whose_link_is_revoked(new_page, api):
    cup = api.tournament(2, private=True)
    viewer = api.post(f"{cup.path}/tokens", {"role": "viewer"})
    page = new_page(viewer["token"])
    wait_until_live(page)
    api.ok("DELETE", f"{cup.path}/tokens/{viewer['id']}")
    cup.play_out()
    expect(page.get_by_role("heading", name="No access")).to_be_visible()


def test_the_list_of_tournaments_gains_a_new_one_without_a_reload(new_page, api):
    page = new_page()
    page.clock.install()
    page.goto("/")
    cup = api.tournament(0, start=False)
    page.clock.fast_forward(10_000)
    expect(page.locator(f"#{cup.id}")).to_be_visible()


def test_a_stream_that_falls_silent_is_opened_again(new_page, api):
    cup = api.tournament(2)
    page = new_page()
    page.clock.install()
    page.goto(f"/t/{cup.id}")
    wait_until_live(page)
    with page.expect_request("**/*stream=1"):
        page.clock.fast_forward(45_000)
