"""The analysis in the review of a match."""

import re
from io import BytesIO
from itertools import islice
from random import Random
from zipfile import ZipFile

import pytest

from mus.analysis.match_analysis import analyse
from mus.app.matches import analysis
from mus.app.projections.analyses import analyse_due
from mus.cli import bots
from mus.web.play.chance_chart import MOST_POINTS, RIGHT, TOP, chance_chart
from tests.rules.table import tally
from tests.support.browser import assert_accessible
from tests.web.layout.test_text_fits import IN_PAGE, SMALL_PHONE
from tests.web.pages import Html, Visitor

LONG = (
    "Maria Dolores Goikoetxea-Etxezarreta <b>",
    "Joseba Andoni Agirregomezkorta",
    "Garbiñe Uribeetxebarria",
    "Maximiliano Atxalandabaso",
)
HANDS = [hand.split() for hand in ("Ro Rc Re Rb", "4o 5c 6e 7b", "1o 1c 1e 4b", "4c 5e 6b So")]
BLUFF = [
    {"type": "pass", "seat": 0},
    {"type": "bet", "seat": 1, "stones": 2},
    {"type": "decline", "seat": 0, "for_both": True},
]
BLUFFED = [
    {"type": "start", "mode": "scribed"},
    {"type": "deal", "hands": HANDS},
    {"type": "cut", "seat": 0},
    {"type": "ordago", "seat": 0},
    {"type": "undo"},
    *BLUFF * 2,
]
SHORT = {"games_to_win": 1, "target": 2}
CAVEAT = "fitted on bots’ play and are untested on people’s"


def played(local, commands, **options):
    match = local.friendly(**options)["id"]
    local.play(match, *commands)
    local.work()
    return match


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Ane and Bo had the cards; Ada and Cleo played better."),
        ("es", "Ane y Bo tuvieron las cartas; Ada y Cleo jugaron mejor."),
        ("eu", "Ane eta Bo bikoteak izan zituen kartak; Ada eta Cleo bikoteak hobeto jokatu zuen."),
        ("sv", "Ane och Bo hade korten; Ada och Cleo spelade bättre."),
        ("fr", "Ane et Bo avaient les cartes ; Ada et Cleo ont mieux joué."),
    ],
)
def test_the_review_says_what_a_player_would(app, local, language, sentence):
    match = played(local, BLUFFED, **SHORT)
    assert sentence in Visitor(app).open(f"/m/{match}?lang={language}").text


def test_the_odds_stand_beside_their_own_bets_and_the_split_adds_up(app, local):
    page = Visitor(app).open(f"/m/{played(local, BLUFFED, **SHORT)}")
    calls = re.findall(r"(Ane|Ada) (Bet 2|Decline for both) The hand’s odds (\S+)", page.text)
    assert [odds for _, _, odds in calls][1::2] == ["100%", "0%"]
    assert [player for player, _, _ in calls] == ["Ada", "Ane"] * 2
    assert "Órdago Undone Ane Pass" in page.text and CAVEAT in page.text
    split = re.search(
        r"start(\d+) Luck: the deals and draws(\S+) Play: all the rest(\S+)", page.text
    )
    start, luck, play = (int(figure.replace("−", "-")) for figure in split.groups())
    assert start + luck + play == 100 and luck < 0


def test_a_substitute_is_named_for_their_own_calls_and_signals_and_in_the_sentence(app, local):
    cup = local.tournament(2, rules=SHORT)
    match, pair = cup.matches()[0]["id"], cup.pairs[1]
    untrue = {"type": "signal", "seat": 1, "gesture": "wink"}
    local.play(match, *BLUFFED[:3], untrue, *BLUFF)
    change = {"player": pair["players"][0]["id"], "name": "Miren Agirregomezkorta"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", change)
    local.play(match, untrue, *BLUFF)
    findings = local.fresh(f"/matches/{match}/audit")["findings"]
    assert [each["player"] for each in findings] == ["Ane 2", "Miren Agirregomezkorta"]
    text = Visitor(app).open(f"/m/{match}").text
    assert re.findall(r"(Ane 2|Miren) Bet 2", text) == ["Ane 2", "Miren"]
    assert "had the cards; Ane 2, Miren, and Bo 2 played better." in text
    assert text.count("Miren and Bo 2 went from") == 2


def test_a_tally_has_the_chart_but_no_verdict_and_a_bare_result_has_neither(app, local):
    rules = {"preset": "standard"}
    text = (
        Visitor(app).open(f"/m/{played(local, bots.tally_match(rules, Random(1)), **rules)}").text
    )
    assert "The chart as a table" in text and text.count(" went from ") == 3
    assert "luck cannot be told from play" in text and "had the cards" not in text
    bare = local.friendly()["id"]
    local.result(bare)
    local.work()
    assert "analys" not in Visitor(app).open(f"/m/{bare}").reply.text


def test_a_live_review_waits_for_the_worker_and_then_shows_the_analysis(app, local):
    match = local.friendly(**SHORT)["id"]
    with app.test_client().get(f"/m/{match}?stream=1") as stream:
        frames = (frame.decode() for frame in stream.response)
        local.play(match, *BLUFFED)
        local.work()
        assert any("is being analysed" in frame for frame in islice(frames, 10))
        list(analyse_due(local.service))
        assert any("played better" in frame for frame in islice(frames, 5))


def test_a_review_whose_analysis_failed_says_so_and_keeps_the_rest(app, local, monkeypatch):
    monkeypatch.setattr(analysis, "analyse", lambda *_: 1 / 0)
    text = Visitor(app).open(f"/m/{played(local, BLUFFED, **SHORT)}").text
    assert "could not be analysed" in text and "Stone ledger" in text


def test_the_static_site_carries_it_though_no_worker_has_come(local, admin):
    cup = local.tournament(2, rules=SHORT)
    local.play(cup.matches()[0]["id"], *BLUFFED)
    local.work()
    with ZipFile(BytesIO(admin.client.get(f"/t/{cup.id}/site.zip").data)) as archive:
        review = Html(archive.read("match-1.html").decode())
    assert "Ane 2 and Bo 2 played better." in review.text and CAVEAT in review.text
    assert ("a", {"href": "match-1-page-1.html#chapter"}) in review.tags


def test_a_long_tally_is_thinned_but_keeps_its_turning_points_and_its_end():
    table = tally(target=400, games_to_win=1)
    for tap in range(799):
        table.do("stones", side=tap % 2, stones=1)
    chart = chance_chart(analyse(table.events))
    assert len(chart.points) <= MOST_POINTS + 3 and set(chart.turns) < set(chart.points)
    assert (chart.points[-1].x, chart.points[-1].y) == (RIGHT, TOP)


def test_it_fits_a_phone_in_basque_and_a_turning_point_leads_to_its_deal(local, still_page):
    rules = {"preset": "standard", "target": 20}
    match = played(local, bots.scribe_match(rules, Random(3)), players=LONG, **rules)
    figures, page = local.get(f"/matches/{match}/analysis"), still_page(SMALL_PHONE)
    page.goto(f"/m/{match}?lang=eu")
    page.locator("#chances summary").click()
    assert page.locator("#chances tbody tr").count() == 1 + len(figures["deals"])
    assert page.evaluate(IN_PAGE) == []
    assert_accessible(page)
    page.locator("#turning-points a").nth(2).click()
    deal = figures["swings"][figures["turning_points"][2]]["deal"]
    assert re.findall(r"\d+", page.locator("#chapter-title").inner_text()) == [str(deal)]
