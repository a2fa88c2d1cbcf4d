import random
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from mus.app.matches.review import Chapter
from mus.cli import bots
from mus.rules.ruleset import BASIC, resolve
from mus.web.play import chart
from tests.support.api import WORKED_DEAL
from tests.support.browser import PHONE, assert_accessible
from tests.support.servers import run_mus

BLUFF = {"type": "signal", "seat": 3, "gesture": "wink", "seen_by": [0, 1]}
SLIP = [{"type": "mus", "seat": 0}, {"type": "undo"}]


def download(page, link, folder):
    with page.expect_download() as caught:
        page.get_by_role("link", name=link).click()
    path = folder / caught.value.suggested_filename
    caught.value.save_as(path)
    return path


def test_a_review_opened_before_the_match_drops_an_erased_name_from_its_title_too(api, new_page):
    cup, page = api.tournament(2), new_page(size=PHONE)
    page.goto(f"/m/{cup.id}-m1")
    assert "Ane 1" in page.title()
    api.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    expect(page).to_have_title("(erased) / Bo 1 – Ane 2 / Bo 2 · Mus")
    assert "Ane 1" not in page.content()


def test_a_review_follows_the_play_and_opens_its_secrets_at_the_end(api, new_page):
    match = api.friendly("scribed")["id"]
    page = new_page(size=PHONE)
    page.goto(f"/m/{match}")
    api.play(match, WORKED_DEAL[0], BLUFF, *SLIP, *WORKED_DEAL[1:4])
    chapter = page.locator("#chapter")
    expect(chapter).to_contain_text("Bet declined")
    expect(chapter.get_by_role("img", name="a card face down")).to_have_count(16)
    expect(chapter.locator("s")).to_have_text("Mus")
    assert "Wink" not in page.content()

    api.play(match, *WORKED_DEAL[4:], {"type": "deal"})
    page.get_by_role("link", name="Previous: Deal 1").click()
    expect(page.locator("#ledger tbody td:last-child")).to_have_text(["1–0", "2–0", "2–2", "4–2"])
    expect(chapter.get_by_role("img", name="rey of espadas")).to_be_visible()
    expect(page.get_by_role("img", name="Game 1, stone by stone, up to 4–2")).to_be_visible()

    api.result(match)
    signal = chapter.get_by_role("listitem").filter(has_text="Wink (31)")
    expect(signal.locator(".badge, small")).to_have_text(["Untrue", "Caught", "Seen by Ane, Ada"])
    expect(page.locator("#findings li")).to_contain_text(
        [
            "Cleo made an untrue signal",
            "Cleo's signal was caught by Ane",
            "A tap was undone",
            "The result 2–0 was entered while the record stood at 0–0 in games and 4–2 in stones",
        ]
    )
    assert_accessible(page)


def test_the_downloaded_receipt_and_export_verify(api, new_page, tmp_path):
    match = api.friendly("scribed")["id"]
    api.play(match, *WORKED_DEAL)
    api.result(match)
    api.fresh(f"/matches/{match}")
    page = new_page()
    page.goto(f"/m/{match}")
    download(page, "Download the receipt", tmp_path)
    download(page, "Signed export", tmp_path)
    assert "grande" in download(page, "Text record", tmp_path).read_text()

    page.get_by_role("link", name="Print").click()
    assert_accessible(page)
    _, *arguments = page.get_by_text("mus verify").inner_text().split()
    verified = run_mus(*(str(tmp_path / word) if ".json" in word else word for word in arguments))
    assert "1 receipts that agree" in verified.stdout


@pytest.mark.parametrize("play", [bots.scribe_match, bots.tally_match])
def test_every_stone_of_a_whole_match_is_on_exactly_one_page(api, new_page, play):
    match = api.friendly(preset="standard", target=20)
    api.play(match["id"], *play(match["rules"], random.Random(3)))
    ledger = api.fresh(f"/matches/{match['id']}/audit")["ledger"]
    page = new_page()
    page.goto(f"/m/{match['id']}")
    scores = []
    for link in page.locator(".pages a").all():
        html = page.request.get(f"/m/{match['id']}{link.get_attribute('href')}").text()
        scores += re.findall(r'<td class="number">(\d+)–(\d+)</td>', html)
    assert len(scores) > 10
    assert [[int(a), int(b)] for a, b in scores] == [
        entry["score"] for entry in ledger if not entry["undone"]
    ]


def test_the_chart_climbs_to_the_top_only_for_the_side_that_reached_the_target():
    ledger = [SimpleNamespace(score=(20, 0)), SimpleNamespace(score=(20, 40))]
    [race] = chart.races([Chapter(1, (), ledger, deal=1)], BASIC, ())
    assert race.lines == ["M30 160H130.0V85.0H230.0V85.0H330", "M30 160H130.0V160.0H230.0V10.0H330"]
    assert list(race.levels) == [0, 10, 20, 30, 40]


def test_the_chart_of_a_shorter_deciding_game_has_its_own_top():
    chapters = [Chapter(game, (), [], deal=game) for game in (1, 2, 3)]
    races = chart.races(chapters, resolve({"deciding_target": 20}), ())
    assert [max(race.levels) for race in races] == [40, 40, 20]
