"""Where linked stages, kept draws, hats and clocks meet with corrections."""

from datetime import UTC, datetime

import pytest

from mus.rules.refusal import Conflict, Refusal
from mus.tournament import commands as c
from mus.tournament.draw import Carried
from mus.tournament.hand import HandDraw
from mus.tournament.handlers.due import due_draws
from mus.tournament.replay import first_fault
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, SWISS, Night, number, pair_id


def places(first, last, stage=1):
    return {"stage": stage, "places": [first, last]}


def stages_of(night, pair):
    assert first_fault(night.events) is None
    return [
        stage for stage in sorted(night.state.drawn) if pair_id(pair) in night.draw(stage).pairs
    ]


def overturn(night, winner, loser):
    """Correct a result of the first stage, and void whatever that takes."""
    with pytest.raises(Conflict) as refused:
        night.beat(winner, loser, stage=1)
    night.beat(winner, loser, stage=1, void=tuple(refused.value.params["matches"]))


def test_pairs_that_trade_ways_into_a_stage_carry_from_their_new_sources():
    second_chance = KNOCKOUT | {"qualifiers": 2, "from": places(2, 3)}
    both_ways = LEAGUE | {"carry": True, "from": [places(1, 1), {"stage": 2}]}
    night = Night(4, LEAGUE, second_chance, both_ways).play_out(stage=1)
    night.beat(2, 1, stage=1)
    assert {number(each.pair): (each.stage, each.carried) for each in night.draw(3).entrants} == {
        2: (1, Carried(3, 0)),
        1: (2, Carried(0, 0)),
        3: (2, Carried(0, 0)),
    }


def test_a_draw_kept_while_its_source_is_reopened_gives_up_a_pair_that_goes_elsewhere():
    top, bottom = LEAGUE | {"from": places(1, 2)}, KNOCKOUT | {"from": places(3, 4)}
    night = Night(4, LEAGUE, top, bottom, KNOCKOUT | {"from": places(1, 2, stage=2)}).play_out()
    night.do(c.ConcludeFixture(night.between(1, 2, stage=2).id, None, keep_draw=True))
    assert stages_of(night, 2) == [1, 2, 4]
    overturn(night, 3, 2)
    assert stages_of(night, 2) == [1, 3]


def test_a_b_group_gives_up_a_kept_pair_that_turns_out_not_to_belong_in_its_source():
    final, ceros = KNOCKOUT | {"from": places(1, 2)}, CEROS | {"lives": 1, "from": places(3, 6)}
    night = Night(6, LEAGUE, final, ceros, CEROS | {"from": {"take": "rest"}}).play_out(stage=1)
    (_, rival), others = sorted(night.meetings(stage=3))
    night.beat(rival, 3, stage=3)
    night.beat(*others, stage=3)
    night.begin(3, others[1])
    night.beat(3, rival, stage=3, keep_draw=True)
    assert stages_of(night, 3) == [1, 3, 4]
    overturn(night, 3, 2)
    assert stages_of(night, 3) == [1, 2]


def test_no_hat_is_offered_for_a_knockout_that_all_its_pairs_go_through():
    through = KNOCKOUT | {"qualifiers": 3, "from": places(1, 3)}
    night = Night(4, LEAGUE, through, auto_advance=False).play_out()
    assert due_draws(night.state) == []
    night.do(c.Advance())
    assert night.state.status == "finished"


@pytest.mark.parametrize("command", [c.Advance(), c.Amend(auto_advance=True)])
def test_a_round_of_walkovers_that_ends_a_reopened_stage_voids_no_play(command):
    night = Night(3, CEROS | {"lives": 1}, KNOCKOUT | {"from": places(2, 3)}, auto_advance=False)
    first = night.meetings()[0]
    night.absent(*first, *first)
    night.do(c.Advance())
    played = night.play_out().between(*first, stage=2)
    night.beat(*first, stage=1, keep_draw=True)
    [rested] = {1, 2, 3} - set(first)
    night.do(c.Withdraw(pair_id(rested), keep_draw=True))
    night.do(command)
    assert (night.state.status, night.between(*first, stage=2)) == ("finished", played)
    assert first_fault(night.events) is None


def test_a_first_round_drawn_by_hand_after_its_stage_is_listed_as_such():
    alone = SWISS | {"rounds": 1, "from": {"take": "rest"}}
    night = Night(4, KNOCKOUT, alone, auto_advance=False)
    night.absent(2, 3, 3)
    night.do(c.Withdraw(pair_id(3)))
    night.beat(1, 4)
    night.do(c.Advance())
    night.beat(3, 2, stage=1)
    night.do(c.Advance(by_hand=HandDraw(pairings=((pair_id(2), pair_id(4)),))))
    assert night.state.hand_draws == [(2, None)]


def test_a_match_that_is_voided_takes_its_own_clock_along():
    night = Night(2)
    night.do(c.SetClock(1, 1, "start", datetime(2027, 3, 5, tzinfo=UTC), 50, night.live()[0].id))
    night.do(c.Undraw("text:wrong format"))
    assert not night.state.clocks


def test_no_draw_is_due_while_pairs_are_entered_for_tiers_that_they_do_not_fit():
    night = Night(4, {"format": "tiers"}, start=False)
    for pair in 1, 2, 3:
        night.do(c.AmendPair(pair_id(pair), group=1))
    assert due_draws(night.state) == []
    with pytest.raises(Refusal, match="group 2 would have fewer than 2 pairs"):
        night.do(c.OpenHat())
