"""Draws that the organiser makes, at once or ball by ball."""

import pytest

from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.hand import HandDraw
from mus.tournament.replay import first_fault
from mus.tournament.views.hat import hat_view
from tests.tournament.night import (
    CEROS,
    DOUBLE,
    KNOCKOUT,
    LEAGUE,
    SWISS,
    Night,
    number,
    pair_id,
    read,
)

GROUPS = LEAGUE | {"groups": 2}
FRESH = "ab" * 32


def ids(rows):
    return tuple(tuple(n and pair_id(n) for n in row) for row in rows)


def pairings(*rows):
    return HandDraw(pairings=ids(rows))


def groups(*rows):
    return HandDraw(groups=ids(rows))


def confirm(night, hand):
    command = c.StartTournament if night.state.status == "open" else c.Advance
    night.do(command(FRESH, hand))
    assert first_fault(night.events) is None
    return night


def by_hand(pairs, *plan):
    return Night(pairs, *plan, start=False, auto_advance=False)


def from_hat(night, *balls, bye="first"):
    night.do(c.OpenHat(bye=bye))
    for ball in balls:
        night.do(c.DrawBall(pair_id(ball)))
    return hat_view(night.state, read)


def refusal_of(night, command):
    with pytest.raises(Refusal) as caught:
        night.do(command)
    return caught.value


@pytest.mark.parametrize("plan", [KNOCKOUT | {"third_place": True}, DOUBLE])
def test_a_bracket_goes_from_top_to_bottom_with_byes_anywhere(plan):
    night = confirm(by_hand(6, plan), pairings((None, 5), (6, None), (3, 1), (4, 2)))
    assert sorted(night.meetings()) == [(1, 3), (2, 4), (5, 6)]
    assert sorted(night.play_out().final()) == [1, 2, 3, 4, 5, 6]
    assert first_fault(night.events) is None


def test_groups_may_be_uneven_and_a_consolation_waits_for_its_own_draw():
    rest = KNOCKOUT | {"from": {"stage": 1, "take": "rest"}}
    night = confirm(
        by_hand(6, GROUPS | {"qualifiers": 1}, KNOCKOUT, rest), groups((6, 1), (2, 3, 4, 5))
    )
    confirm(night.play_out(), pairings((3, 4), (6, 5)))
    assert (sorted(night.state.drawn), night.meetings(stage=3)) == ([1, 3], [(3, 4), (5, 6)])
    night.do(c.Advance())
    assert night.meetings(stage=2) == [(1, 2)]
    assert night.state.hand_draws == [(1, None), (3, None)]


@pytest.mark.parametrize(
    ("plan", "hand", "code", "pair"),
    [
        (KNOCKOUT, pairings((1, 2), (3, 1)), "pair_drawn_twice", 1),
        (SWISS, pairings((1, 2), (3, None)), "pair_left_out", 4),
        (CEROS, pairings((1, 2), (3, 9)), "pair_not_in_draw", 9),
        (GROUPS, groups((1, 2), (3, 4, 2)), "pair_drawn_twice", 2),
        (KNOCKOUT, pairings((1, 2), (3, None), (4, None)), "draw_does_not_fit", None),
        (SWISS, pairings((1, 2), (3, None), (4, None)), "draw_does_not_fit", None),
        (SWISS, pairings((1, 2), (3, 4), (None, None)), "draw_does_not_fit", None),
        (GROUPS, groups((1, 2, 3), (4,)), "draw_does_not_fit", None),
        (LEAGUE, groups((1, 2), (3, 4)), "draw_does_not_fit", None),
        (GROUPS, pairings((1, 2), (3, 4)), "wrong_kind_of_draw", None),
        (CEROS, groups((1, 2), (3, 4)), "wrong_kind_of_draw", None),
    ],
)
def test_a_draw_that_does_not_have_each_pair_once_in_its_places_is_refused(plan, hand, code, pair):
    refusal = refusal_of(by_hand(4, plan), c.StartTournament(None, hand))
    assert (refusal.code, refusal.params.get("pair")) == (code, pair and pair_id(pair))


def test_groups_keep_the_sizes_that_the_stage_sets():
    night = by_hand(6, LEAGUE | {"groups": [2, 4]})
    even = c.StartTournament(None, groups((1, 2, 3), (4, 5, 6)))
    assert refusal_of(night, even).detail == "the groups must have these sizes: 2, 4"


def test_a_round_drawn_by_lot_can_be_taken_back_and_drawn_by_hand():
    night = Night(4, SWISS | {"rounds": 3}).play_out(round=1)
    again = pairings((1, 3), (2, 4))
    assert "auto_advance" in refusal_of(night, c.Advance(None, again)).detail
    night.do(c.Undraw("text:By hand"))
    assert confirm(night, again).draw().rounds[-1].rematches == 2
    assert night.state.hand_draws == [(1, 2)]
    night.do(c.Undraw("text:By lot after all"))
    night.do(c.Advance(FRESH))
    assert night.state.hand_draws == []


def test_a_correction_leaves_a_round_drawn_by_hand_if_the_same_pairs_are_in_it():
    night = confirm(by_hand(4, SWISS), pairings((1, 2), (3, 4))).play_out()
    confirm(night, pairings((1, 4), (2, 3))).beat(2, 1, reason="text:Misread")
    assert (night.meetings(round=2), night.fixtures("void")) == ([(1, 4), (2, 3)], [])
    assert first_fault(night.events) is None


def test_a_correction_that_changes_who_is_in_leaves_the_new_draw_to_the_organiser():
    night = confirm(by_hand(4, CEROS | {"lives": 1}), pairings((1, 2), (3, 4))).play_out()
    confirm(night, pairings((1, 3))).do(c.Amend(auto_advance=True))
    night.beat(2, 1, reason="text:Misread")
    assert (night.live(), night.state.awaits_redraw) == ([], True)
    assert confirm(night, pairings((2, 3))).meetings(round=2) == [(2, 3)]


def test_a_draw_by_hand_cannot_pass_for_one_by_lot():
    events = confirm(by_hand(4), pairings((1, 2), (3, 4))).events
    assert first_fault([each for each in events if not isinstance(each, e.DrawnByHand)])
    unsaid = [e.TournamentStarted() if isinstance(x, e.TournamentStarted) else x for x in events]
    assert "StageDrawn" in first_fault(unsaid).reason


@pytest.mark.parametrize(
    ("plan", "bye", "hand"),
    [
        (SWISS, "first", pairings((5, None), (3, 1), (4, 2))),
        (CEROS, "last", pairings((5, 3), (1, 4), (2, None))),
        (KNOCKOUT, "first", pairings((5, None), (4, 2), (3, None), (1, None))),
        (DOUBLE, "last", pairings((1, None), (5, 3), (4, None), (2, None))),
        ({"format": "tiers"}, "first", pairings((3, None), (1, 2), (5, 4))),
        (LEAGUE | {"groups": [3, 2]}, "first", groups((5, 1, 2), (3, 4))),
    ],
)
def test_balls_take_their_places_in_order(plan, bye, hand):
    night = by_hand(5, plan)
    assert from_hat(night, 5, 3, 1, 4, 2, bye=bye).draw == hand
    assert confirm(night, hand).state.hat is None


def test_protected_seeds_have_their_places_and_no_ball():
    night = Night(4, start=False, draw="protected")
    night.do(c.AmendPair(pair_id(4), seed=1))
    night.do(c.AmendPair(pair_id(2), seed=2))
    assert from_hat(night, 3, 1).draw == pairings((4, 3), (2, 1))
    assert refusal_of(night, c.DrawBall(pair_id(4))).code == "pair_drawn_twice"


def test_the_hat_follows_pairs_that_leave_and_come():
    night = by_hand(4, SWISS)
    from_hat(night, 1, 2, 3)
    assert refusal_of(night, c.PutBallBack(pair_id(2))).code == "not_the_last_ball"
    assert refusal_of(night, c.OpenHat()).code == "hat_in_use"
    night.do(c.Withdraw(pair_id(3)))
    night.enter()
    night.do(c.PutBallBack(pair_id(2)))
    hat = hat_view(night.state, read)
    assert [[number(b.pair) for b in balls] for balls in (hat.out, hat.left)] == [[1], [2, 4, 5]]
    assert hat.draw is None
    assert first_fault(night.events) is None


def test_a_pair_that_left_since_it_qualified_has_no_ball():
    rest = SWISS | {"from": {"stage": 1, "take": "rest"}}
    night = Night(6, LEAGUE | {"qualifiers": 2}, KNOCKOUT, rest, auto_advance=False).play_out()
    confirm(night, pairings((1, 2))).do(c.Withdraw(pair_id(6)))
    confirm(night, from_hat(night, 5, 4, 3).draw)
    assert night.meetings(stage=3) == [(3, 4)]


def test_the_hat_warns_of_club_mates_who_crowd_a_group():
    hat = from_hat(Night(4, GROUPS, start=False, clubs=list("abac")), 1, 2, 3)
    assert [(w.code, w.pairs) for w in hat.warnings] == [("club_mates", ["t-p1", "t-p3"])]
