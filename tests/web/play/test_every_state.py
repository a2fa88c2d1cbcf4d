"""The pages in states that the browser tests do not reach, without a browser."""

import json
import random
import re
from html import unescape

import pytest

from mus.cli import bots
from tests.support.api import WORKED_DEAL


class Phone:
    def __init__(self, site, token):
        self.client = site.test_client()
        self.client.get(f"/enter/{token}")

    def read(self, path):
        reply = self.client.get(path)
        assert reply.status_code == 200, reply.text
        return unescape(reply.text)

    def tap(self, match, command, **fields):
        page = self.read(f"/m/{match}/pad")
        hidden = dict(re.findall(r'name="(_csrf|as)" value="(\w+)"', page))
        return self.client.post(
            f"/m/{match}/taps",
            data=hidden | {"command": command} | fields,
            headers={"Accept": "application/json"},
        )


def moves_on(page, legal):
    moves = page.partition('id="moves"')[2].partition("</section>")[0]
    taps = map(json.loads, re.findall(r"name=\"command\" value='(.*?)'", moves))
    return {(each["type"], each.get("seat")) for tap in taps for each in due_now(tap, legal)}


def due_now(tap, legal):
    """A tap's commands that must be legal already. Those in turn follow from the first."""
    if isinstance(tap, list):
        return tap if tap[0]["type"] == "declare" else tap[:1]
    of_everyone = tap in ({"type": "mus"}, {"type": "pass"})
    return [tap | {"seat": legal[0].get("seat")} if of_everyone else tap]


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "standard", "games_to_win": 1, "vacas_to_win": 2, "mus_corrido": True},
        {"preset": "basque", "games_to_win": 1, "min_bet": 1, "signals": {"31": "tap_nose"}},
    ],
)
def test_the_scribe_is_offered_exactly_the_legal_moves(site, local, rules):
    match = local.friendly(target=8, **rules)
    phone, path = Phone(site, match["table_token"]), f"/m/{match['id']}"
    for command in bots.scribe_match(match["rules"], random.Random(1), cards_known=False):
        legal = local.play(match["id"], command, token=match["table_token"])["legal"]
        due = {(each["type"], each.get("seat")) for each in legal}
        elsewhere = {(kind, None) for kind in ("signal", "undo", "start")}
        assert moves_on(phone.read(f"{path}/pad"), legal) == due - elsewhere
    assert "win the game" in phone.read(f"{path}?page=99")


def test_every_page_of_a_match_that_nobody_has_written_to_opens(site, local):
    cup = local.tournament(4, tables=2)
    phone, first, final = Phone(site, cup.organiser), f"/m/{cup.id}-m1", f"/m/{cup.id}-m3"
    parts = ("", "/desk", "/score", "/pad", "/board", "/overlay", "/record.txt")
    assert "This match has not begun." in phone.read(first)
    for part in parts:
        phone.read(first + part)
        assert phone.client.get(final + part).status_code in (200, 404)
    local.post(f"{cup.path}/undraw", {"reason": "Too early"})
    for part in parts:
        phone.read(first + part)


def test_rulings_and_corrections_are_told_in_the_review(site, local):
    match = local.friendly("scribed")["id"]
    awards = [
        {"award": "redeal"},
        {"award": "stones", "side": 1, "stones": 3},
        {"award": "note"},
        {"award": "game", "side": 0},
        {"award": "match", "side": 0},
    ]
    local.play(match, *WORKED_DEAL, *({"type": "rule", "reason": "Seen", **a} for a in awards))
    local.result(match, (1, 2), reason="Wrong sheet")
    review = Phone(site, local.admin).read(f"/m/{match}")
    for told in (
        "Ruling: the deal is played again",
        "Ruling: +3 stones for Ada / Cleo",
        "The referee's note",
        "Ruling: the game goes to Ane / Bo",
        "The result was changed from 2–0 to 1–2",
        "<q>Wrong sheet</q>",
    ):
        assert told in review


def test_a_walkover_and_a_void_match_have_their_pages(site, local):
    cup = local.tournament(4, tables=2, private=True)
    first, second = (match["id"] for match in cup.matches())
    local.result(first, None, absent=[1])
    local.result(second)
    [final] = (match["id"] for match in cup.matches(status="scheduled"))
    local.play(final, {"type": "start", "mode": "dealt"})
    seated = Phone(site, local.claim_seats(final)[0])
    local.result(second, (0, 2), reason="Wrong sheet", void=[final])
    local.work()

    organiser = Phone(site, cup.organiser)
    for page in ("", "/pad"):
        assert "Ane 1 / Bo 1 win by walkover" in organiser.read(f"/m/{first}{page}")
        assert "This match is void" in organiser.read(f"/m/{final}{page}")
    assert "Walkover" in organiser.read(f"/m/{first}/receipt")
    assert "Walkover" in organiser.read(f"/t/{cup.id}/pairs/{cup.pairs[3]['id']}")
    assert "This match is void" in seated.read(f"/m/{final}/seat")
    assert site.test_client().get(f"/m/{first}").status_code == 401


def test_no_page_shows_live_cards_to_the_admin_or_the_table(site, local):
    match = local.friendly("dealt")
    seat = Phone(site, local.claim_seats(match["id"])[0])
    suited_card = re.compile(r'<use href="#card-[1-7SCR][oceb]"')
    assert len(suited_card.findall(seat.read(f"/m/{match['id']}/seat"))) == 4
    for token in (local.admin, match["table_token"]):
        for page in ("", "/pad"):
            assert not suited_card.search(Phone(site, token).read(f"/m/{match['id']}{page}"))


def test_a_tap_that_cannot_be_read_is_refused_with_its_cause(site, local):
    match = local.friendly("tally")
    phone, other = Phone(site, match["table_token"]), '{"type":"stones","side":0,"stones":null}'
    sheet = {"result": "games 2 0", "stones-1-0": "31", "stones-1-1": "40"}
    for command, fields, code in (
        ("[]", {}, "no_command"),
        ('{"type": []}', {}, "invalid"),
        (other, {"stones": "two"}, "not_a_number"),
        (other, {"stones": "2", "as": "someone"}, "link_gone"),
        ('{"type": "result"}', {}, "no_result"),
        ('{"type": "result"}', sheet, "stones_disagree"),
    ):
        assert phone.tap(match["id"], command, **fields).json["code"] == code
    assert phone.tap(match["id"], other, stones=" 7 ").status_code == 200
    assert local.get(f"/matches/{match['id']}")["stones"] == [7, 0]


def test_a_match_won_with_fewer_games_shows_its_vacas_on_every_page(site, local):
    cup = local.tournament(2, rules={"games_to_win": 4, "vacas_to_win": 2})
    match = cup.matches()[0]["id"]
    local.result(match, None, vacas=[[4, 3], [0, 4], [4, 2]])
    phone = Phone(site, cup.organiser)
    assert "Result entered: 2–1" in phone.read(f"/m/{match}")
    assert '<p class="summons">2–1</p>' in phone.read(f"/m/{match}/receipt")
    assert '<b class="score">2–1</b>' in phone.read(f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}")
    assert 'won <span class="unbroken">2–1</span>' in phone.read(f"/t/{cup.id}/desk/records")
    for page in ("", "/pad", "/board", "/overlay"):
        figures = r'(?:<b class="score">|<p class="stones"><b>)(\d+)<'
        assert re.findall(figures, phone.read(f"/m/{match}{page}")) == ["2", "1"]
