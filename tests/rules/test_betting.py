import pytest

from mus.rules.refusal import Conflict
from tests.rules.table import ALL_PASS, WORKED_HANDS, scribed

# Seat 0 has grande, seat 1 chica. Nobody holds pares or juego; seat 0 has the best punto.
BARE = ("R C 5 4", "1 4 5 6", "S 7 6 4", "C 7 6 5")
# Everyone holds pares and juego. Seat 1 has the best of both: medias and 31.
RICH = ("C C S 7", "R R R 1", "S S C 6", "R R 7 6")
TO_PARES = f"0 cut, {ALL_PASS}, {ALL_PASS}"


def at_grande(hands=BARE, **rules):
    return scribed(*hands, **rules).say("0 cut")


def test_players_speak_from_mano_on():
    table = scribed(*BARE, mano=2).say("2 mus, 3 cut, 2 pass")
    assert table.turn == ("grande", [3])
    assert table.refusal(say="0 pass").detail == (
        "seat 0 cannot pass in grande: it is the turn of seat 3"
    )


def test_either_opponent_may_answer_even_after_passing():
    table = at_grande().say("0 pass, 1 pass, 2 pass, 3 bet 2")
    assert table.turn == ("grande", [0, 2])
    assert (
        table.refusal(say="1 accept").detail == "seat 1 cannot accept: the other side must answer"
    )
    assert table.say("2 accept").turn == ("chica", [0])


@pytest.mark.parametrize(
    ("calls", "stones"),
    [
        ("0 bet 10, 1 decline", [1, 0]),
        ("0 bet 3, 1 raise 5, 2 decline", [0, 3]),
        ("0 bet 3, 1 raise 5, 2 raise 2, 3 decline", [8, 0]),
        ("0 ordago, 3 decline", [1, 0]),
        ("0 bet 4, 1 ordago, 0 decline", [0, 4]),
        ("0 bet 4, 1 accept", [0, 0]),
    ],
)
def test_a_decline_pays_at_once_the_stake_before_the_last_bet(calls, stones):
    assert at_grande().say(calls).stones == stones


def test_the_view_follows_the_stake():
    deal = at_grande().say("0 bet 3, 3 raise 5").view()["deal"]
    assert (deal["stake"], deal["bettor"], deal["ordago"]) == (8, 3, False)
    assert deal["last_call"] == {"type": "raise", "seat": 3, "round": "grande", "stones": 5}


def test_a_player_who_declines_alone_is_out_of_the_betting_but_their_cards_count():
    table = at_grande(preset="standard").say("0 pass, 1 bet 2, 0 decline, 2 raise 2, 3 raise 2")
    assert table.turn == ("grande", [2])
    assert table.refusal(say="0 accept").code == "has_declined"
    table.say(f"2 accept, {ALL_PASS}, {ALL_PASS}")
    assert table.paid[0] == ("grande", 0, 6, "accepted")


@pytest.mark.parametrize("answers", ["1 decline, 3 decline", "3 decline both"])
def test_a_side_has_declined_once_both_have(answers):
    table = at_grande(preset="standard").say(f"0 bet 2, {answers}")
    assert (table.stones, table.turn) == ([1, 0], ("chica", [0]))


def test_bets_and_raises_have_a_least_size():
    table = at_grande(min_bet=3)
    assert table.refusal(say="0 bet 2").code == "wrong_bet"
    assert table.say("0 bet 3").refusal(say="1 raise 2").code == "wrong_bet"


def test_an_ordago_can_only_be_accepted_or_declined():
    table = at_grande().say("0 ordago")
    assert table.refusal(say="1 raise 2").detail.endswith("the choice is: accept, decline")


def test_a_bet_of_forty_is_not_an_ordago():
    assert at_grande().say("0 bet 40, 1 accept").turn == ("chica", [0])


def test_an_accepted_ordago_wins_the_game_and_voids_waiting_stakes():
    view = at_grande().say("0 bet 50, 1 accept, 0 ordago, 3 accept").view()
    assert (view["finished_games"], view["games"], view["stones"]) == ([[0, 40]], [0, 1], [0, 0])
    assert view["last_deal"]["hands"] == [hand.split() for hand in BARE]
    assert view["mano"] == 1


def test_only_holders_speak_in_pares():
    table = scribed(*WORKED_HANDS).say(TO_PARES)
    assert table.refusal(say="2 bet 2").detail == "seat 2 cannot bet in pares: they hold none"
    assert table.say("0 pass").turn == ("pares", [3])


@pytest.mark.parametrize(("bonuses", "punto"), [(False, "passed"), (True, "punto")])
def test_without_pares_or_juego_only_punto_pays(bonuses, punto):
    table = at_grande(bonuses=bonuses).say(f"{ALL_PASS}, {ALL_PASS}, {ALL_PASS}")
    assert table.paid == [
        ("grande", 0, 1, "passed"),
        ("chica", 1, 1, "passed"),
        ("punto", 0, 1, punto),
    ]


@pytest.mark.parametrize(
    ("calls", "bonuses", "paid"),
    [
        (ALL_PASS, False, [(1, 1, "passed")]),
        (ALL_PASS, True, [(1, 2, "medias"), (1, 1, "par")]),
        ("0 bet 2, 1 decline", False, [(0, 1, "declined")]),
        ("0 bet 2, 1 decline", True, [(0, 1, "declined"), (0, 1, "par"), (0, 1, "par")]),
        ("0 bet 5, 1 accept", False, [(1, 5, "accepted")]),
        ("0 bet 5, 1 accept", True, [(1, 5, "accepted"), (1, 2, "medias"), (1, 1, "par")]),
    ],
)
def test_what_pares_pays(calls, bonuses, paid):
    table = scribed(*RICH, bonuses=bonuses).say(f"{TO_PARES}, {calls}, {ALL_PASS}")
    assert [payment[1:] for payment in table.paid if payment[0] == "pares"] == paid


@pytest.mark.parametrize(
    ("bonuses", "paid"),
    [
        (False, [("pares", 0, 1, "unopposed"), ("juego", 0, 1, "unopposed")]),
        (True, [("pares", 0, 3, "duples"), ("juego", 0, 2, "juego"), ("juego", 0, 3, "31")]),
    ],
)
def test_a_side_that_holds_alone_is_paid_without_betting(bonuses, paid):
    table = scribed("R R C C", "1 4 5 6", "R C S 1", "7 6 5 4", bonuses=bonuses).say(TO_PARES)
    assert table.paid[2:] == paid


@pytest.mark.parametrize(("mano", "side"), [(0, 1), (1, 1), (2, 0), (3, 1)])
def test_a_tie_goes_to_the_player_nearest_mano(mano, side):
    table = scribed("7 6 5 1", "R C 4 1", "R C 4 1", "7 6 5 1", mano=mano)
    table.say(f"{mano} cut, {mano} ordago, {(mano + 1) % 4} accept")
    assert table.view()["games"][side] == 1


def test_the_game_ends_halfway_through_the_count():
    table = at_grande(target=5).say(f"0 bet 9, 1 accept, 0 bet 9, 1 accept, {ALL_PASS}")
    assert table.paid == [("grande", 0, 5, "accepted")]
    assert table.view()["finished_games"] == [[5, 0]]


def test_a_decline_can_end_the_game_with_no_hands_shown():
    view = at_grande(target=5).say("0 bet 9, 1 accept, 0 bet 6, 1 raise 2, 0 decline").view()
    assert (view["finished_games"], view["deal"], view["last_deal"]["hands"]) == (
        [[0, 5]],
        None,
        None,
    )


def test_no_move_follows_the_end_of_the_match():
    table = at_grande(games_to_win=1).say("0 ordago, 1 accept")
    assert (table.view()["status"], table.view()["winner"]) == ("finished", 0)
    assert isinstance(table.refusal("deal"), Conflict)


def test_with_mus_corrido_a_first_deal_given_again_still_runs():
    table = scribed(*BARE, mus_corrido=True).award("redeal").deal(*BARE).say("0 mus, 1 cut")
    assert table.turn == ("grande", [1])


def test_with_mus_corrido_mano_moves_with_each_mus_and_falls_to_whoever_cuts():
    table = scribed(*BARE, mus_corrido=True)
    assert table.refusal("signal", seat=0, gesture="wink").code == "no_signals"
    table.say("0 mus, 1 mus, 2 mus, 3 mus")
    for seat in range(4):
        table.do("discard", seat=seat, cards=[])
    assert table.turn == ("mus", [1])
    table.say("1 mus, 2 mus, 3 cut").do("signal", seat=0, gesture="wink")
    assert table.turn == ("grande", [3])
    table.say("3 ordago, 0 accept").deal(*BARE).say("0 mus, 1 cut")
    assert table.turn == ("grande", [0])
