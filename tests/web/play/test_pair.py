from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible
from tests.web.play.table import button, group, tap


def phones(cup, new_page, *numbers):
    return [new_page(cup.pairs[number - 1]["token"], PHONE) for number in numbers]


def report(page, opener, winner, score):
    tap(page, opener)
    group(page, f"{winner} win").get_by_label(score).check()
    tap(page, "Send the report")


def test_one_pair_reports_and_the_other_confirms(api, new_page):
    cup = api.tournament(4, tables=2)
    first, fourth = phones(cup, new_page, 1, 4)
    for told in ("Semi-final", "Table 1", "Against Pair 4"):
        expect(first.locator(".naipe")).to_contain_text(told)

    report(first, "Report the result", "Pair 1", "2–1")
    expect(first.get_by_text("Waiting for the other pair to confirm it.")).to_be_visible()
    expect(fourth.get_by_text("The other pair reported: Pair 1 won 2–1")).to_be_visible()
    assert cup.matches()[0]["winner"] is None
    tap(fourth, "Confirm this result")

    expect(fourth.locator("#path")).to_contain_text("Pair 1 Lost 1–2")
    expect(first.locator("#path")).to_contain_text("Pair 4 Won 2–1")
    cup.play_out()
    expect(first.get_by_text("Champions")).to_be_visible()
    assert_accessible(first)


def test_differing_reports_are_a_dispute_until_one_pair_gives_way(api, new_page):
    cup = api.tournament(4, stages=[{"format": "round_robin"}])
    match = cup.matches(pair=cup.pairs[0]["id"])[0]
    ours, theirs = (cup.token_of(pair) for pair in match["pairs"])
    stones = [[40, 31], [22, 40], [38, 40]]
    api.result(match["id"], None, stones=stones, token=theirs)
    page = new_page(ours, PHONE)

    tap(page, "That is not right")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("2–0").first.check()
    dialog.locator("[name=stones-1-0]").fill("40")
    tap(page, "Send the report")
    expect(dialog.get_by_role("alert")).to_have_text("Game 1 needs the stones of both pairs.")
    assert_accessible(page)
    dialog.locator("[name=stones-1-0]").fill("")
    tap(page, "Send the report")
    expect(page.get_by_text("The two reports differ.")).to_be_visible()
    assert_accessible(page)

    tap(page, "Confirm this result")
    expect(page.get_by_text("Both pairs agree")).to_be_visible()
    assert api.get(f"/matches/{match['id']}")["finished_games"] == stones


def test_a_report_made_without_contact_is_kept_across_a_reload_and_sent_once(api, new_page):
    cup = api.tournament(2)
    [page] = phones(cup, new_page, 1)
    page.context.set_offline(True)
    report(page, "Report the result", "Pair 2", "2–0")
    expect(page.get_by_text("Your report is not sent yet.")).to_be_visible()
    report(page, "Report the result", "Pair 1", "2–1")
    assert_accessible(page)

    def lose_the_reply(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch()
        return route.abort()

    page.route(page.url, lose_the_reply)
    page.context.set_offline(False)
    expect(page.get_by_text("You reported: Pair 1 won 2–1")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Your report is not sent yet.")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    expect(page.get_by_text("Your report is not sent yet.")).to_be_hidden()
    assert [event["type"] for event in cup.events()].count("result_reported") == 1
    tap(page, "Change your report")
    expect(group(page, "Pair 1 win").get_by_label("2–1")).to_be_checked()


def test_that_is_not_right_never_accepts_the_other_pairs_stones(api, new_page):
    cup = api.tournament(2)
    match = cup.matches()[0]["id"]
    [page] = phones(cup, new_page, 2)
    api.result(match, None, stones=[[40, 3], [40, 4]], token=cup.pairs[0]["token"])
    report(page, "That is not right", "Pair 1", "2–0")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("enter the stones")
    assert cup.matches()[0]["winner"] is None

    for field, stones in {"1-0": "40", "1-1": "33", "2-0": "40", "2-1": "34"}.items():
        page.locator(f"[name=stones-{field}]").fill(stones)
    tap(page, "Send the report")
    expect(page.get_by_text("The two reports differ.")).to_be_visible()
    assert cup.matches()[0]["disputed"]


def test_a_match_with_vacas_is_reported_vaca_by_vaca(api, new_page):
    cup = api.tournament(2, rules={"games_to_win": 3, "vacas_to_win": 2})
    first, second = phones(cup, new_page, 1, 2)
    tap(first, "Report the result")
    for vaca, score in (("Vaca 1", "3–1"), ("Vaca 2", "3–2")):
        first.get_by_role("group", name=vaca).get_by_label(f"Pair 1 won {score}").check()
    assert_accessible(first)
    tap(first, "Send the report")
    tap(second, "Confirm this result")
    expect(second.get_by_text("Both pairs agree")).to_be_visible()
    assert cup.matches()[0]["finished_vacas"] == [[3, 1], [3, 2]]


def test_a_pair_takes_its_own_two_seats_on_one_phone(api, new_page):
    cup = api.tournament(2)
    api.play(cup.matches()[0]["id"], {"type": "start", "mode": "dealt"})
    [page] = phones(cup, new_page, 2)
    home = page.url
    expect(page.get_by_role("button", name="I am")).to_have_text(["I am Ane 2", "I am Bo 2"])
    assert_accessible(page)
    tap(page, "I am Ane 2")
    expect(page.get_by_text("You are seated, Ane 2")).to_be_visible()
    page.goto(home)
    tap(page, "I am Bo 2")
    page.get_by_role("link", name="Ane 2's seat").click()
    expect(page.get_by_text("You are seated, Ane 2")).to_be_visible()


def test_another_pair_may_look_but_not_report(api, new_page):
    cup = api.tournament(4)
    [page] = phones(cup, new_page, 2)
    page.goto(f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}")
    expect(page.locator(".naipe")).to_contain_text("Against Pair 4")
    expect(button(page, "Report the result")).to_have_count(0)
