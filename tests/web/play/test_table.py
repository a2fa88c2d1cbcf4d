from playwright.sync_api import expect

from tests.support.api import WORKED_DEAL
from tests.support.browser import PHONE, assert_accessible
from tests.web.play.table import FIRST, expect_stones, group, say, tap


def test_the_pad_follows_its_table_and_can_take_back_the_last_tap(api, new_page):
    cup = api.tournament(4, tables=1, start=False, rules={"games_to_win": 1})
    page = new_page(cup.token("table", table=1), PHONE)
    expect(page.get_by_text("No match at this table now")).to_be_visible()

    api.post(f"{cup.path}/start")
    page.get_by_role("button", name="Tally").click()
    say(page, "Ane 1 / Bo 1: +5")
    tap(group(page, "Ane 4 / Bo 4"), "Órdago won")
    onward = page.get_by_role("link", name="Next match")
    expect(onward).to_have_attribute("aria-disabled", "false")
    onward.click()
    expect(page.locator("#last-match")).to_contain_text("Ane 4 / Bo 4 win")
    expect(page.locator("#scoreboard")).to_contain_text("Ane 2")
    assert_accessible(page)

    page.get_by_role("link", name="Ended by mistake?").click()
    assert_accessible(page)
    tap(page, "Undo the last tap")
    expect_stones(page, 5, 0)


def test_the_pad_is_only_for_its_own_table(api, new_page):
    cup = api.tournament(4, tables=2)
    elsewhere = next(match["id"] for match in cup.matches() if match["table"] == 2)
    page = new_page()
    assert page.goto(f"/t/{cup.id}/tables/2/pad").status == 401
    page.goto(f"/enter/{cup.token('table', table=1)}")
    assert page.goto(f"/t/{cup.id}/tables/2/pad").status == 403
    assert page.goto(f"/m/{elsewhere}/pad").status == 403
    assert page.goto(f"/m/{elsewhere}/seat").status == 403


def test_a_tally_works_without_scripts(api, new_page):
    page = new_page(api.friendly("tally")["table_token"], PHONE, java_script_enabled=False)
    tap(group(page, FIRST), "+2")
    expect_stones(page, 2, 0)


def test_names_stay_text(api, new_page):
    name = '<i>O\'Neil</i> "&" 100%s {0}'
    match = api.friendly("tally", players=(name, "Ada", "Bo", "Cleo"))
    page = new_page(match["table_token"], PHONE)
    page.route("**/taps", lambda route: route.abort())
    tap(group(page, f"{name} / Bo"), "+1")
    expect(page.locator("#unsent li")).to_have_text(f"{name} / Bo: +1")
    expect(page.locator("#scoreboard")).to_contain_text(name)


def test_long_names_fit_a_small_phone(api, new_page):
    players = [f"{letter * 20}{'m' * 20} de los Ángeles" for letter in "ABCD"]
    page = new_page(api.admin, PHONE | {"viewport": {"width": 320, "height": 640}})
    match = api.friendly("scribed", players, preset="standard")["id"]
    api.play(match, *WORKED_DEAL, *WORKED_DEAL[:1], {"type": "cut", "seat": 1})
    dealt = api.friendly("dealt", players)["id"]

    def width_of(path):
        page.goto(path)
        return page.evaluate("document.documentElement.scrollWidth")

    for path in (f"/m/{match}/pad", f"/m/{match}?page=1", f"/m/{dealt}/pad"):
        assert width_of(path) == 320, path
    assert width_of(f"/enter/{api.claim_seats(dealt)[0]}") == 320
