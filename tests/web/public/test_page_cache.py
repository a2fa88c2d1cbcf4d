"""Public pages are rendered once for everyone who would get the same."""

import gzip
import zlib

import pytest
from flask import template_rendered

from tests.web.pages import Visitor

PAGES = ("", "/bracket", "/standings", "/matches", "/pairs", "/hall")
GZIP = {"Accept-Encoding": "gzip"}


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


def test_a_tap_renders_no_page_again_that_shows_no_stones(app, local, rendered):
    cup, match = in_play(local)
    for _ in range(2):
        add_stones(local, match, 3)
        for page in ("standings", "pairs"):
            Visitor(app).open(f"/t/{cup.id}/{page}")
    assert len(rendered) == 2


def test_a_scorer_s_link_is_not_shown_to_a_pair(app, local):
    cup = local.tournament(2)
    assert "Enter results" in Visitor(app, cup.token("scorer")).open(f"/t/{cup.id}").text
    assert "Enter results" not in Visitor(app, cup.pairs[0]["token"]).open(f"/t/{cup.id}").text


def test_a_page_is_compressed_once_for_all_who_take_that(app, local, monkeypatch):
    cup, _ = in_play(local)
    calls, compress = [], zlib.compressobj
    monkeypatch.setattr(zlib, "compressobj", lambda *a, **k: calls.append(1) or compress(*a, **k))
    address = f"/t/{cup.id}?lang=eu"
    plain = app.test_client().get(address)
    for _ in range(3):
        packed = app.test_client().get(address, headers=GZIP)
        assert (packed.content_encoding, gzip.decompress(packed.data)) == ("gzip", plain.data)
    assert (len(calls), plain.content_encoding) == (1, None)


def test_no_secret_is_compressed_beside_text_that_a_stranger_chose(app, local):
    def is_compressed(token, address):
        reply = Visitor(app, token).client.head(address, headers=GZIP, buffered=True)
        assert reply.status_code == 200
        return reply.content_encoding == "gzip"

    cup, friendly = local.tournament(2, private=True), local.friendly("dealt")["id"]
    viewer, seat = cup.token("viewer"), local.claim_seats(friendly)[0]
    for token, page in ((viewer, f"/t/{cup.id}/hall"), (seat, f"/m/{friendly}")):
        assert is_compressed(token, f"{page}?lang=eu")
        assert not is_compressed(token, f"{page}?show=a-guess")
        assert not is_compressed(token, f"{page}?show=a-guess&stream=1")
    assert not is_compressed(cup.pairs[0]["token"], f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}")
    assert not is_compressed(cup.organiser, f"/t/{cup.id}/desk")


def test_a_notice_reaches_only_its_own_reader(app, local):
    cup, _ = in_play(local)
    own = Visitor(app)
    own.client.get("/enter/wrong")
    assert "link is not" in own.open(f"/t/{cup.id}").text
    assert "link is not" not in Visitor(app).open(f"/t/{cup.id}").text
