"""Public pages are rendered once for everyone who would get the same."""

import pytest
from flask import template_rendered

from tests.web.pages import Visitor

PAGES = ("", "/bracket", "/standings", "/matches", "/pairs")
REFRESH = {"X-Refresh": "1"}


@pytest.fixture
def rendered(app):
    names = []
    with template_rendered.connected_to(lambda _, template, **__: names.append(template.name), app):
        yield names


def in_play(local):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "tally"})
    local.work()
    return cup, match


def add_stones(local, match, stones):
    local.play(match, {"type": "stones", "side": 0, "stones": stones})
    local.work()


@pytest.mark.parametrize("page", PAGES)
def test_a_second_reader_costs_no_rendering_and_gets_nothing_of_the_firsts(
    app, local, rendered, page
):
    cup, _ = in_play(local)
    first, second = (Visitor(app).open(f"/t/{cup.id}{page}").reply for _ in range(2))
    assert (first.text, len(rendered)) == (second.text, 1)
    assert "csrf" not in second.text


def test_a_copy_is_kept_apart_by_language_and_role_and_from_those_without_access(app, local):
    cup = local.tournament(2, private=True)
    local.work()
    address, viewer = f"/t/{cup.id}", cup.token("viewer")
    assert "Organiser’s desk" in Visitor(app, cup.organiser).open(address).text
    assert "Organiser’s desk" not in Visitor(app, viewer).open(address).text
    assert (
        'lang="eu"'
        in Visitor(app, viewer, **{"Accept-Language": "eu"}).open(address).reply.text[:60]
    )
    assert Visitor(app).open(address).status == 401


def test_a_copy_follows_the_stones_the_results_and_the_workers(app, local):
    cup, match = in_play(local)
    reader = Visitor(app)
    reader.open(f"/t/{cup.id}")
    add_stones(local, match, 37)
    assert "37" in reader.open(f"/t/{cup.id}").text

    league = local.tournament(3, stages=[{"format": "round_robin"}])
    local.result(league.matches()[0]["id"])
    before_the_workers = reader.open(f"/t/{league.id}/standings").text
    local.work()
    assert reader.open(f"/t/{league.id}/standings").text != before_the_workers


def test_a_refresh_that_gets_a_resting_copy_is_told_to_ask_again(app, local, clock):
    cup, match = in_play(local)
    clock.stop()
    reader, clock.tick = Visitor(app, **REFRESH), 1  # The page takes a second to render.
    reader.open(f"/t/{cup.id}")
    clock.tick = 0
    add_stones(local, match, 37)
    for is_behind in (True, False):
        reader.open(f"/t/{cup.id}")
        assert ("X-Behind" in reader.reply.headers, "37" not in reader.text) == (is_behind,) * 2
        clock.advance(seconds=2)


def test_a_notice_reaches_only_its_own_reader(app, local):
    cup, _ = in_play(local)
    own = Visitor(app)
    own.client.get("/enter/wrong")
    assert "link is not" in own.open(f"/t/{cup.id}").text
    assert "link is not" not in Visitor(app).open(f"/t/{cup.id}").text
