from contextlib import closing

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.browser import assert_accessible, wait_until_live
from tests.support.streams import http_stream

TV = {"viewport": {"width": 1920, "height": 1080}}
TALLY = {"type": "start", "mode": "tally"}
STOP_ASKING = "XMLHttpRequest.prototype.send = () => {}"


def stones(count):
    return {"type": "stones", "side": 0, "stones": count}


def started(api):
    cup = api.tournament(6, tables=3, stages=[{"format": "round_robin"}])
    match = next(match["id"] for match in cup.matches() if match["table"] == 1)
    api.play(match, TALLY)
    return f"/t/{cup.id}", match


def score_on(page):
    return page.locator(".side-0 .stones b, .score b").first


def test_a_move_changes_all_three_pages_without_a_reload_also_after_a_restart(
    browser, start_server
):
    server = start_server(env={"MUS_API_PROCESSES": "1"})
    with closing(Api(server.url, server.admin_token)) as api, browser.new_context(**TV) as context:
        cup, match = started(api)
        pages = [context.new_page() for _ in range(3)]
        paths = ("hall?show=matches&seconds=600", "tables/1/board", "tables/1/overlay")
        for page, path in zip(pages, paths, strict=True):
            page.goto(f"{server.url}{cup}/{path}")
            page.evaluate("window.sameDocument = true")
            wait_until_live(page)
        api.play(match, stones(17))
        for page in pages:
            expect(score_on(page)).to_contain_text("17")

        with http_stream(server.url, f"/matches/{match}/stream") as (stream, _):
            server.stop()
            assert stream.read(), "a stream that is cut off, not ended, raises here"
        for page in pages:
            expect(page.get_by_text("No contact with the server")).to_be_visible()
        server.start()
        api.close()
        for page in pages:
            expect(page.get_by_text("No contact with the server")).to_be_hidden()
            page.evaluate(STOP_ASKING)  # So what changes it from here on came down its stream.
        api.play(match, stones(6))
        for page in pages:
            expect(score_on(page)).to_contain_text("23")
            assert page.evaluate("window.sameDocument")


def test_nine_displays_in_one_browser_all_follow_the_score_with_few_streams(api, new_page):
    cup, match = started(api)
    context = new_page().context
    pages = [context.new_page() for _ in range(9)]
    for page in pages:
        page.goto(f"{cup}/tables/1/board")
        wait_until_live(page)
    api.play(match, stones(17))
    for page in pages:
        expect(score_on(page)).to_have_text("17")
        expect(page.get_by_text("No contact")).to_be_hidden()
    with pages[-1].expect_request("**/*stream=1"):
        for page in pages[:-1]:
            page.close()


def test_a_page_and_a_display_say_when_they_are_behind(api, new_page):
    cup, _ = started(api)
    for path in ("?lang=eu", "/tables/1/board?lang=eu"):
        page = new_page()
        page.add_init_script(
            """window.EventSource = class extends EventTarget {
              constructor() { super(); window.source = this }
              close() {}
            };"""
            + STOP_ASKING
        )
        page.goto(cup + path)
        notice = page.get_by_text("orri hau atzeratuta dabil")
        pulse = "data => source.dispatchEvent(new MessageEvent('pulse', { data }))"
        page.evaluate(pulse, "behind")
        expect(notice).to_be_visible()
        page.evaluate(pulse, "live")
        expect(notice).to_be_hidden()


def test_an_old_browser_without_event_source_follows_the_score(api, new_page):
    cup, match = started(api)
    page = new_page(size=TV)
    page.add_init_script("delete window.EventSource; delete window.fetch")
    page.goto(f"{cup}/tables/1/board")
    api.play(match, stones(17))
    expect(score_on(page)).to_have_text("17")
    assert_accessible(page)


def test_without_scripts_the_board_refreshes_and_the_hall_turns_its_pages(api, new_page):
    cup, match = started(api)
    board, hall = (new_page(size=TV, java_script_enabled=False) for _ in range(2))
    board.goto(f"{cup}/tables/1/board")
    hall.goto(f"{cup}/hall?seconds=2")
    api.play(match, stones(17))
    expect(hall.locator(".top")).to_contain_text("Standings")
    expect(score_on(board)).to_have_text("17")


def test_the_hall_turns_its_pages_and_the_overlay_is_transparent(api, new_page):
    cup, _ = started(api)
    page = new_page(size=TV)
    page.goto(f"{cup}/hall?seconds=2")
    expect(page.locator(".top")).to_contain_text("Standings")
    expect(page.locator(".top")).to_contain_text("At the tables")
    page.goto(f"{cup}/hall?seconds=600")
    assert_accessible(page)
    page.goto(f"{cup}/tables/1/overlay")
    for element in ("html", "body", "#screen"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_revoked_overlay_empties_and_a_removed_table_s_board_says_so(api, new_page):
    cup = api.tournament(2, tables=2, private=True)
    viewer = api.post(f"{cup.path}/tokens", {"role": "viewer"})
    overlay, board = new_page(size=TV), new_page(size=TV)
    for page in (overlay, board):
        page.clock.install()
    overlay.goto(f"/t/{cup.id}/tables/1/overlay?token={viewer['token']}")
    board.goto(f"/t/{cup.id}/tables/2/board?token={cup.token('viewer')}")
    expect(overlay.locator(".bug")).to_be_visible()

    api.ok("DELETE", f"{cup.path}/tokens/{viewer['id']}")
    api.patch(cup.path, {"tables": 1})
    for page in (overlay, board):
        page.clock.fast_forward(5000)
    expect(board.get_by_role("heading")).to_contain_text("There is no table 2")
    expect(board.get_by_text("No contact")).to_be_hidden()
    for look in (lambda: None, overlay.reload):
        look()
        overlay.locator("body[data-refused]").wait_for(state="attached")
        assert overlay.locator("body").inner_text().strip() == ""
        for element in ("html", "body", "#screen"):
            expect(overlay.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    api.patch(cup.path, {"tables": 2})
    board.clock.fast_forward(5000)
    expect(board.get_by_text("Waiting for the next match")).to_be_visible()


def test_a_picture_from_the_stream_ends_no_contact_without_waiting_for_a_pulse(api, new_page):
    match, page = api.friendly()["id"], new_page()
    page.add_init_script(
        "EventSource = class extends EventTarget { close() {}"
        " constructor() { super(); window.stream = this; } }"
    )
    page.route(lambda address: "part=1" in address, lambda route: route.abort())
    page.goto(f"/m/{match}/board")
    page.locator("body[data-contact=lost]").wait_for(state="attached")
    page.evaluate("""() => {
      const data = JSON.stringify([document.getElementById("screen").innerHTML]);
      stream.dispatchEvent(new MessageEvent("page", { data }));
    }""")
    assert page.locator("body").get_attribute("data-contact") == "live"
