"""The forms for seats and reports, without scripts."""

import pytest

from mus.web.common.keyring import COOKIE
from tests.web.pages import Visitor

AFTER_AN_AWARD = {"stones": [[12, 40], [40, 39]]}


def on_pad(app, match):
    return Visitor(app, match["table_token"]).open(f"/m/{match['id']}/pad")


def test_a_page_from_before_a_seat_was_taken_cannot_take_an_opposing_one(app, local):
    match = local.friendly("dealt")
    phone = on_pad(app, match)
    page, path = phone.page, phone.path
    phone.send("seat-1", seat=1)
    phone.page, phone.path = page, path
    assert phone.send("seat-0", seat=0).status == 409
    assert "give that seat back first" in phone.text
    assert local.get(f"/matches/{match['id']}")["claimed"] == [False, True, False, False]

    phone.send("give-back-1", seat=1).send("seat-0", seat=0)
    assert local.get(f"/matches/{match['id']}")["claimed"] == [True, False, False, False]


def test_neither_a_link_nor_an_old_cookie_gives_a_browser_opposing_seats(app, local):
    match = local.friendly("dealt")["id"]
    seats = local.claim_seats(match)
    phone = Visitor(app, seats[0], seats[2])
    assert phone.open(f"/enter/{seats[1]}").status == 409
    phone.client.set_cookie(COOKIE, "|".join(f"{match}:{token}" for token in seats))
    opened = [phone.open(f"/m/{match}/seat?seat={seat}").status for seat in range(4)]
    assert opened == [200, 403, 200, 403]


def test_a_claim_whose_reply_was_lost_can_be_sent_again(app, local):
    phone = on_pad(app, local.friendly("dealt"))
    keys = phone.client.get_cookie(COOKIE).value
    phone.client.post(phone.path, data=phone.page.forms["seat-1"] | {"seat": 1})
    phone.client.set_cookie(COOKIE, keys)
    assert "You are seated, Ada" in phone.send("seat-1", seat=1).text


def test_a_seat_taken_with_a_slip_is_given_back_to_the_pairs_page(app, local):
    cup = local.tournament(2)
    local.play(cup.matches()[0]["id"], {"type": "start", "mode": "dealt"})
    home = f"/t/{cup.id}/pairs/{cup.pairs[0]['id']}"
    phone = Visitor(app, cup.pairs[0]["token"]).open(home)
    assert phone.send("seat-2", seat=2).send("give-back-2", seat=2).path == home
    assert "seat-2" in phone.page.forms


def test_a_seat_reopened_with_cards_in_hand_offers_a_redeal(app, admin, local):
    match = local.friendly("dealt")["id"]
    seats = local.claim_seats(match)
    assert "redeal" not in admin.open(f"/m/{match}/desk").page.forms
    admin.send("reopen_seat", seat=1)
    assert "ask the organiser to deal again" in Visitor(app, seats[0]).open(f"/m/{match}/seat").text
    assert "redeal" not in admin.send("redeal").page.forms
    assert local.get(f"/matches/{match}")["last_deal"]["ending"] == "redealt"


@pytest.mark.parametrize(
    ("vacas", "told"),
    [
        (1, {"games": [1, 2]}),
        (1, {"stones": [[40, 0], [12, 40], [40, 39]]}),
        (1, {"absent": [1]}),
        (1, AFTER_AN_AWARD),
        (2, {"vacas": [[2, 1], [0, 2], [2, 0]]}),
        (2, {"stones": [[40, 1], [40, 2], [40, 3], [4, 40], [40, 5]]}),
        (2, {"absent": [1]}),
    ],
)
def test_change_your_report_opens_with_that_very_report(app, local, vacas, told):
    cup = local.tournament(2, rules={"vacas_to_win": vacas})
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    if told is AFTER_AN_AWARD:
        local.play(match, {"type": "rule", "award": "game", "side": 0, "reason": "Late"})
    local.put(f"/matches/{match}/result", told, token=pair["token"])
    before = cup.events()
    phone = Visitor(app, pair["token"]).open(f"/t/{cup.id}/pairs/{pair['id']}")
    assert phone.send(f"report-{match}").status == 200
    assert cup.events() == before
