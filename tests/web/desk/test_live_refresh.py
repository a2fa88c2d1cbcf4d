"""The live refresh beside a form that is on its way, in a real browser."""

from tests.support.browser import wait_until_live


def is_redirected_refresh(response):
    return response.url.endswith("/desk/stages") and "x-refresh" in response.request.headers


def format_page(api, new_page):
    cup = api.tournament(start=False)
    desk = new_page(cup.organiser)
    desk.goto(f"/t/{cup.id}/desk/format")
    wait_until_live(desk)
    return cup, desk


def test_a_refresh_that_overtakes_a_forms_answer_does_not_take_the_page_elsewhere(api, new_page):
    cup, desk = format_page(api, new_page)
    held = []

    def hold_the_answer(route):
        if route.request.method == "POST":
            held.append((route, route.fetch(max_redirects=0)))
        else:
            route.continue_()

    desk.route("**/desk/format", hold_the_answer)
    with desk.expect_response(is_redirected_refresh):
        desk.get_by_role("button", name="Draw the first round").click(no_wait_after=True)
    # One refresh follows another, so by the second the page has acted on the first.
    with desk.expect_response(is_redirected_refresh):
        api.patch(cup.path, {"name": "Bowl"})
    while not held:
        desk.request.get("/healthz")
    [(route, answer)] = held
    with desk.expect_event("framenavigated"):
        route.fulfill(response=answer)
    assert desk.url.endswith(f"/t/{cup.id}/desk")


def test_a_page_that_sent_nothing_follows_its_redirect(api, new_page):
    cup, desk = format_page(api, new_page)
    api.post(f"{cup.path}/start")
    desk.wait_for_url("**/desk/stages")
