"""A long list comes a page at a time, and a page builds only the matches that it shows."""

import re

import pytest

from mus.web.common import tournament_page
from mus.web.play import pair as pair_page
from tests.web.pages import Visitor

PAIRS = 40
MATCHES = PAIRS * (PAIRS - 1) // 2
PLAYED = 40


@pytest.fixture(scope="module")
def league(local):
    cup = local.tournament(0, start=False, stages=[{"format": "round_robin"}], tables=4)
    roster = "\n".join(f"Ane{n} y Bo{n}" for n in range(PAIRS))
    local.post(f"{cup.path}/pairs/import", roster.encode())
    local.post(f"{cup.path}/start")
    for number in range(1, PLAYED + 1):
        local.result(f"{cup.id}-m{number}")
    local.work()
    return cup


@pytest.fixture
def built(monkeypatch):
    """The ids of the matches that pages have built a view of."""
    ids, build = [], tournament_page.fixture_view

    def counted(state, fixture, read):
        ids.append(fixture.id)
        return build(state, fixture, read)

    for module in (tournament_page, pair_page):
        monkeypatch.setattr(module, "fixture_view", counted)
    return ids


def leaf_through(visitor, address, parameter="page"):
    """The markup of each page, from the first on, as the links to the next one lead."""
    address = f"{address}?{parameter}=1"
    while address:
        assert visitor.open(address).status == 200
        yield visitor.reply.text
        onward = (link["href"] for _, link in visitor.page.tags if link.get("rel") == "next")
        here = visitor.reply.request.args[parameter]
        address = next((a for a in onward if f"{parameter}={int(here) + 1}" in a), "").split("#")[0]


def numbers(prefix, markup):
    return [int(number) for number in re.findall(rf'{prefix}t\w+-m(\d+)"', markup)]


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("", 4 + 8 + 8),
        ("/hall", 8),
        ("/hall?page=1", 8),
        ("/hall?show=standings", 0),
        ("/desk", 4 + 6 + 6),
        ("/score", 4 + 96 + 8),
        ("/pairs/{t}-p1", 1 + 24 + 2),
        ("/pairs", 4 * PAIRS),
        ("/matches", 192),
        ("/bracket", 24),
        ("/desk/print", 0),
    ],
)
def test_a_page_builds_only_what_it_shows_and_reads_no_bracket(
    admin, league, local, built, monkeypatch, path, most
):
    asked, read = [], tournament_page.tagged_document
    monkeypatch.setattr(
        tournament_page, "tagged_document", lambda *given: asked.append(given[2]) or read(*given)
    )
    assert admin.open(f"/t/{league.id}{path.format(t=league.id)}").status == 200
    assert most / 4 <= len(built) <= most
    assert "bracket" not in asked


@pytest.mark.parametrize("tab", ["matches", "desk/matches"])
def test_the_pages_of_matches_hold_each_match_once(admin, league, tab):
    pages = list(leaf_through(admin, f"/t/{league.id}/{tab}"))
    assert len(pages) == 5
    assert [n for page in pages for n in numbers('id="row-', page)] == list(range(1, MATCHES + 1))
    assert max(map(len, pages)) < 100_000


def test_the_scorer_can_reach_every_waiting_match(admin, league):
    pages = leaf_through(admin, f"/t/{league.id}/score", "waiting")
    listed = {number for page in pages for number in numbers('id="row-', page)}
    assert listed >= set(range(PLAYED + 1, MATCHES + 1))


def test_the_squares_of_a_cross_table_hold_each_result_from_both_sides(app, league):
    squares = (
        Visitor(app).open(f"/t/{league.id}/bracket?rows1={rows}&columns1={columns}").reply.text
        for rows in (1, 2)
        for columns in (1, 2)
    )
    shown = sorted(number for square in squares for number in numbers('href="/m/', square))
    assert shown == sorted(2 * list(range(1, PLAYED + 1)))
    printed = Visitor(app).open(f"/t/{league.id}/print/bracket").reply.text
    assert sorted(numbers('href="/m/', printed)) == shown
    assert "csrf" not in printed, "readers who wait together share this page"


def test_a_pair_finds_every_later_match_and_a_reported_one_first(app, league, local):
    pair = f"{league.id}-p1"
    own = league.matches(pair=pair, status="scheduled")
    visitor, address = Visitor(app), f"/t/{league.id}/pairs/{pair}"
    later = [
        n for page in leaf_through(visitor, address, "later") for n in numbers('id="later-', page)
    ]
    assert len(set(later)) == len(later) == len(own) - 1
    local.result(own[-1]["id"], token=league.token("pair", pair=pair))
    assert numbers('id="later-', visitor.open(address).reply.text)[0] == own[-1]["number"]


@pytest.mark.parametrize(("asked", "shown"), [("0", 1), ("-3", 1), ("99", 5), ("9" * 30, 5)])
def test_a_page_past_either_end_is_that_end(app, league, asked, shown):
    assert f"page {shown} of 5" in Visitor(app).open(f"/t/{league.id}/matches?page={asked}").text


def test_a_page_that_is_no_number_is_refused(app, league):
    visitor = Visitor(app).open(f"/t/{league.id}/matches?page=x")
    assert (visitor.status, "“x” is not a whole number" in visitor.text) == (422, True)


def test_matches_open_at_the_round_in_play(app, local, monkeypatch):
    monkeypatch.setattr("mus.web.common.round_pages.MATCHES_A_PAGE", 2)
    cup = local.tournament(4, stages=[{"format": "round_robin"}])
    for match in cup.matches(round=1):
        local.result(match["id"])
    local.work()
    assert numbers('id="row-', Visitor(app).open(f"/t/{cup.id}/matches").reply.text) == [3, 4]


def test_the_standings_lead_to_the_page_that_a_pair_is_on(app, league, monkeypatch):
    monkeypatch.setattr("mus.web.public.pairs_tab.PAIRS_A_PAGE", 20)
    visitor, last = Visitor(app), f"{league.id}-p{PAIRS}"
    tags = visitor.open(f"/t/{league.id}/standings").page.tags
    [link] = [given["href"] for _, given in tags if given.get("href", "").endswith(f"#{last}")]
    assert f'id="{last}"' in visitor.open(link.split("#")[0]).reply.text


def test_a_small_tournament_has_no_pages(admin, local):
    cup = local.tournament(13, stages=[{"format": "round_robin"}])
    local.work()
    for tab in ("", "/bracket", "/matches", "/pairs", "/desk", "/score", f"/pairs/{cup.id}-p1"):
        assert admin.open(f"/t/{cup.id}{tab}").status == 200
        assert "pager" not in admin.reply.text
