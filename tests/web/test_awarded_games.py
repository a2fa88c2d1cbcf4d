"""A game awarded before the start shows on every page, and no form offers a score without it."""

import json
import re
from types import SimpleNamespace

import pytest

from tests.web.pages import Visitor

NOTE = "1 game awarded to "


def awarded(local, sides=(1,), **rules):
    cup = local.tournament(2, tables=1, rules=rules)
    match = cup.matches()[0]["id"]
    for side in sides:
        local.play(match, {"type": "rule", "award": "game", "side": side, "reason": "Late"})
    cup.read()
    return SimpleNamespace(cup=cup, t=f"/t/{cup.id}", m=f"/m/{match}", id=match)


def result_pages(app, local, it):
    """Open each page that has a form for the result."""
    admin, pair = Visitor(app, local.admin), it.cup.pairs[0]
    for path in (f"{it.t}/desk", f"{it.m}/desk", f"{it.m}/score", f"{it.m}/pad"):
        yield admin.open(path)
    yield Visitor(app, pair["token"]).open(f"{it.t}/pairs/{pair['id']}")


def offered(visitor, name):
    return [given["value"] for _, given in visitor.page.tags if given.get("name") == name]


def test_it_shows_on_every_page(local, admin):
    it = awarded(local)
    pair = f"/pairs/{it.cup.pairs[0]['id']}"
    for page in ("", "/matches", pair, "/desk", "/desk/matches", "/score", "/print/sheets"):
        assert f"{NOTE}Pair 2" in admin.open(it.t + page).text, page
    for page in ("", "/desk", "/score", "/pad"):
        text = admin.open(it.m + page).text
        assert NOTE in text and "To play" not in text and "not begun" not in text, page
    assert "Game 2" in admin.open(f"{it.m}/board").text and "To play" not in admin.text
    for page in (f"{it.t}/bracket", f"{it.m}/desk"):
        assert re.findall(r'class="score">(\d)<', admin.open(page).reply.text) == ["0", "1"], page
    assert "A game to Pair 2 ends the match" in admin.text and "Pair 1 ends" not in admin.text
    assert "<i>0</i><i>1</i>" in admin.open(f"{it.t}/hall").reply.text


def test_the_score_sheet_marks_it_in_its_column(local, admin):
    it = awarded(local, sides=(1, 1, 0), vacas_to_win=2)
    rows = re.findall(r'scope="row".*?</tr>', admin.open(f"{it.t}/print/sheets").reply.text, re.S)
    marks = ["".join(re.findall(r"<td[^>]*>(.*?)</td>", row)) for row in rows]
    assert marks == ["––", "✓✓", "✓", "–", "", ""]


def test_every_score_on_offer_is_taken_and_every_other_is_refused(app, local):
    def is_taken(games):
        path = f"/matches/{awarded(local).id}/result"
        return local.send("PUT", path, {"games": games}, token=local.admin).status == 200

    taken = [games for games in ([2, 0], [2, 1], [0, 2], [1, 2]) if is_taken(games)]
    assert taken == [[2, 1], [0, 2], [1, 2]]
    for page in result_pages(app, local, awarded(local)):
        scores = [value for value in offered(page, "result") if "games" in value]
        assert [list(map(int, re.findall(r"\d", score))) for score in scores] == taken, page.path


def test_with_vacas_only_the_vaca_of_the_award_offers_less(app, local):
    for page in result_pages(app, local, awarded(local, vacas_to_win=2)):
        assert offered(page, "vaca-1") == ["2 1", "0 2", "1 2"], page.path
        assert offered(page, "vaca-2") == ["2 0", "2 1", "0 2", "1 2"], page.path


def test_the_stones_are_asked_only_of_the_games_played(app, local):
    it = awarded(local)
    *_, pair = result_pages(app, local, it)
    assert not offered(pair, "stones-1-0") and "Awarded to Pair 2" in pair.text
    stones = {"stones-2-0": 40, "stones-2-1": 12, "stones-3-0": 40, "stones-3-1": 31}
    assert pair.send(f"report-{it.id}", stones, result="games 2 1").status == 200
    assert it.cup.matches()[0]["report"]["score"] == [2, 1]


@pytest.mark.parametrize("games", [[2, 0], [0, 2]])
def test_a_correction_may_overrule_it(local, admin, games):
    it = awarded(local)
    local.result(it.id, [2, 1])
    result = json.dumps({"games": games})
    assert result in offered(admin.open(f"{it.m}/desk"), "result")
    admin.send("quick", result=result, reason="Not late").send("confirm", confirmed="yes")
    assert local.get(f"/matches/{it.id}")["score"] == games
