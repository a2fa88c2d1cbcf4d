"""Real tables: cards that the scribe knows, learns late or never sees."""

import pytest

from mus.rules.review import judged_signals
from tests.rules.table import ALL_PASS, WORKED_HANDS, Table, cards, scribed

ALL_MUS = "0 mus, 1 mus, 2 mus, 3 mus"
SUITED = ("1o 2o 3o 4o", "1c 2c 3c 4c", "1e 2e 3e 4e", "1b 2b 3b 4b")
WORKED_UNSEEN = (
    f"0 cut, 0 bet 2, 1 decline both, {ALL_PASS}, 0 yes, 1 no, 2 no, 3 yes, "
    "0 pass, 3 bet 2, 0 accept, 0 no, 1 yes, 2 yes, 3 no, 1 pass, 2 bet 2, 1 accept"
)


def throw(table, seat, thrown, drawn):
    return table.do("discard", seat=seat, cards=thrown.split(), draws=drawn.split())


def test_unknown_hands_are_declared_and_then_shown():
    table = scribed().say(WORKED_UNSEEN)
    assert (table.turn, table.view()["deal"]["to_show"]) == (("show", []), [0, 1, 2, 3])
    assert table.do("show", hands=cards(*WORKED_HANDS)).stones == [4, 2]


def test_only_unknown_hands_declare():
    table = scribed(*WORKED_HANDS[:3], None).say(f"0 cut, {ALL_PASS}, {ALL_PASS}")
    assert table.turn == ("pares", [3])
    assert table.refusal(say="0 yes").code == "already_declared"
    assert table.refusal(say="0 pass").code == "wrong_move"


def test_no_show_is_asked_for_when_the_count_needs_no_hand():
    table = scribed().say("0 cut, 0 bet 2, 1 decline, 0 bet 2, 1 decline")
    table.say("0 no, 1 yes, 2 no, 3 no, 0 no, 1 no, 2 no, 3 yes")
    assert (table.stones, table.view()["deal"]) == ([2, 2], None)


def test_a_show_must_give_the_hands_needed_or_what_the_table_paid():
    table = scribed(preset="standard").say(WORKED_UNSEEN)
    hands = cards(WORKED_HANDS[0], None, None, WORKED_HANDS[3])
    assert table.refusal("show", hands=hands).code == "hand_needed"
    chica, juego = {"round": "chica", "side": 0}, {"round": "juego", "side": 0}
    assert table.refusal("show", hands=hands, paid=[chica, juego]).detail == (
        "say how many stones juego paid"
    )
    view = table.do("show", hands=hands, paid=[chica, juego | {"stones": 5}]).view()
    assert view["stones"] == [7, 4]
    unverified = [paid["round"] for paid in view["last_deal"]["payments"] if not paid["verified"]]
    assert unverified == ["chica", "juego"]


@pytest.mark.parametrize(
    "paid",
    [
        [{"round": "pares", "side": 0}],
        [{"round": "punto", "side": 0}],
        [{"round": "chica", "side": 2}],
        [{"round": "chica", "side": 0}] * 2,
    ],
)
def test_what_the_table_paid_cannot_overrule_what_is_known(paid):
    table = scribed().say(WORKED_UNSEEN)
    assert table.refusal("show", hands=cards(*WORKED_HANDS), paid=paid).code == "wrong_payment"


def test_a_table_cannot_have_paid_less_than_nothing():
    paid = [{"round": "grande", "side": 1, "stones": -5}]
    assert (
        scribed().say("0 cut, 0 ordago, 1 accept").refusal("show", paid=paid).code
        == "wrong_payment"
    )


def test_an_ordago_whose_cards_were_missed_goes_to_the_side_that_the_table_says():
    table = scribed().say("0 cut, 0 ordago, 1 accept")
    table.do("show", paid=[{"round": "grande", "side": 1}])
    assert table.view()["finished_games"] == [[0, 40]]


def test_a_show_cannot_change_a_known_hand():
    table = scribed("R R 1 5", None, None, None).say("0 cut, 0 ordago, 1 accept")
    others = ("7 6 5 4", "7 6 5 4", "7 6 S 4")
    assert table.refusal("show", hands=cards("R R 1 C", *others)).code == "other_hand"
    assert table.do("show", hands=cards("5b 2o Re 3c", *others)).view()["games"] == [1, 0]


def contradicted():
    return scribed().say(WORKED_UNSEEN).do("show", hands=cards("R C 1 5", *WORKED_HANDS[1:]))


def test_a_showdown_that_contradicts_a_declaration_waits():
    table = contradicted()
    assert (table.turn, table.stones) == (("ruling", []), [1, 0])
    assert table.view()["deal"]["contradictions"] == [
        {"seat": 0, "round": "pares", "declared": True}
    ]
    assert table.view()["legal"] == [{"type": "undo"}]
    assert table.award("note").turn == ("ruling", [])
    assert table.do("undo").do("show", hands=cards(*WORKED_HANDS)).stones == [4, 2]


def test_an_award_closes_a_deal_that_waits_for_a_ruling():
    view = contradicted().award("stones", side=1, stones=3).view()
    assert (view["stones"], view["deal"], view["mano"]) == ([1, 3], None, 1)


def test_hands_that_no_deck_holds_are_refused_at_the_deal_and_at_the_show():
    table = Table().do("start", mode="scribed")
    five_sevens = cards("7 7 7 7", "7o 1 1 1", None, None)
    assert table.refusal("deal", hands=five_sevens).code == "impossible_cards"
    table.deal().say("0 cut, 0 ordago, 1 accept")
    assert table.refusal("show", hands=five_sevens).code == "impossible_cards"


def test_a_discard_by_count_makes_the_hand_unknown():
    table = scribed(*SUITED).say(ALL_MUS).do("discard", seat=2, count=3)
    deal = table.view()["deal"]
    assert (deal["unknown_hands"], deal["discards"]) == ([2], [None, None, 3, None])
    assert deal["to_act"] == [0, 1, 3]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "wrong_discard"),
        ({"count": 0}, "wrong_discard"),
        ({"cards": ["1o"]}, "wrong_discard"),
        ({"cards": ["1o"], "draws": ["Ro"], "count": 2}, "wrong_discard"),
        ({"cards": ["7o"], "draws": ["Ro"]}, "card_not_held"),
        ({"cards": ["4o", "4o"], "draws": ["Ro", "Rc"]}, "card_not_held"),
        ({"cards": ["1o"], "draws": ["1c"]}, "impossible_cards"),
        ({"cards": ["1o"], "draws": ["1o"]}, "impossible_cards"),
        ({"cards": ["1o"], "draws": ["4"]}, "impossible_cards"),
    ],
)
def test_a_wrong_discard_is_refused(fields, code):
    table = scribed(*SUITED, preset="standard").say(ALL_MUS)
    assert table.refusal("discard", seat=0, **fields).code == code


def test_a_discard_may_leave_out_suits_and_call_a_three_a_king():
    table = throw(scribed(*SUITED).say(ALL_MUS), 0, "R 4", "7 7")
    assert table.state.deal.hands[0] == ("1o", "2o", "7", "7")


def test_thrown_cards_come_back_only_once_the_stock_has_run_out():
    table = scribed(*SUITED).say(ALL_MUS)
    second = [" ".join(rank + suit for rank in "567S") for suit in "oceb"]
    for seat in range(4):
        throw(table, seat, SUITED[seat], second[seat])
    table.say(ALL_MUS)
    assert table.refusal("discard", seat=0, cards=["5o"], draws=["1o"]).code == "impossible_cards"
    throw(table, 3, second[3], "5o 6o 1o 1c")
    throw(table, 0, second[0], "Co Cc Ce Cb")
    throw(table, 1, second[1], "Ro Rc Re Rb")
    assert table.refusal("discard", seat=2, cards=["5e"], draws=["Ro"]).code == "impossible_cards"
    throw(table, 2, "5e", "5b")
    assert [item["type"] for item in table.history()[-2:]] == ["stock_reshuffled", "phase_begun"]


def test_a_signal_is_judged_against_the_hand_held_at_that_moment():
    table = scribed("R R 7 4", None, None, None).do("signal", seat=0, gesture="bite_lip")
    table.do("signal", seat=1, gesture="wink", seen_by=[3, 2]).say(ALL_MUS)
    throw(table, 0, "R", "5")
    for seat in (1, 2, 3):
        table.do("discard", seat=seat, count=1)
    table.do("signal", seat=0, gesture="bite_lip").do("signal", seat=1, gesture="wink")
    table.do("signal", seat=2, gesture="wink").do("undo").say("0 cut, 0 ordago, 1 accept")
    table.do("show", hands=cards(None, "C C S 1", "6 6 6 1", "S S S 4"))
    verdicts = [(s.signal.seat, s.true, s.caught_by) for s in judged_signals(table.events)]
    assert verdicts == [(0, True, ()), (1, None, (2,)), (0, False, ()), (1, True, ())]


def test_a_club_may_have_its_own_signals_or_none():
    table = scribed(signals={"31": "nod"}).do("signal", seat=0, gesture="nod")
    assert table.refusal("signal", seat=0, gesture="wink").code == "unknown_gesture"
    assert table.refusal("signal", seat=0, gesture="nod", seen_by=[0]).code == "wrong_witness"
    assert scribed(signals="none").refusal("signal", seat=0, gesture="wink").code == "no_signals"


def test_a_scribe_who_falls_behind_goes_on_as_a_tally():
    table = scribed().say("0 cut, 0 bet 2, 1 decline").do("start", mode="tally")
    view = table.do("stones", side=1, stones=5).view()
    assert (view["mode"], view["stones"], view["deal"]) == ("tally", [1, 5], None)
    assert table.refusal("start", mode="scribed").code == "already_started"
    assert table.do("undo").do("undo").turn == ("chica", [0])


def test_the_start_can_be_mended_until_the_first_move():
    table = Table().do("start", mode="tally")
    assert table.refusal("start", mode="tally").code == "already_started"
    assert (
        table.refusal("start", mode="scribed", seats=["j1", "j0", "j3", "j2"]).code == "wrong_seats"
    )
    table.do("start", mode="scribed", mano=3, seats=["j2", "j1", "j0", "j3"]).deal()
    assert [player["name"] for player in table.view()["players"]] == ["Bo", "Ada", "Ane", "Cleo"]
    assert table.turn == ("mus", [3])
