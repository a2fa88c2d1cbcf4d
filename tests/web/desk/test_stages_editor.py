from playwright.sync_api import expect


def test_the_editor_shows_only_the_options_of_the_chosen_format(api, new_page):
    cup = api.tournament(4, start=False)
    page = new_page(cup.organiser)
    page.goto(f"/t/{cup.id}/desk/stages")
    first, spare = page.locator("#stage-1"), page.locator("#new-stage")
    expect(first.get_by_label("A match for third place")).to_be_visible()
    expect(first.get_by_text("Other rules in the semi-finals")).to_be_visible()
    expect(first.get_by_label("Losses that put a pair out")).to_be_hidden()
    expect(spare.get_by_label("A match for third place")).to_be_hidden()

    first.locator("[name='1.format']").select_option(label="Ceros")
    expect(first.get_by_label("Losses that put a pair out")).to_be_visible()
    expect(first.get_by_text("Other rules in the final")).to_be_visible()
    expect(first.get_by_text("Other rules in the semi-finals")).to_be_hidden()
    expect(first.get_by_label("A match for third place")).to_be_hidden()

    api.patch(cup.path, {"stages": [{"format": "swiss"}]})
    api.post(f"{cup.path}/start")
    page.reload()
    expect(first.get_by_label("Pairs that go on")).to_be_visible()
    expect(first.get_by_label("Or go on, in all")).to_be_hidden()
