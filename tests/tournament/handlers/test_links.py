import pytest

from mus.rules.refusal import Conflict, Refusal
from mus.tournament import commands as c
from mus.tournament.replay import first_fault
from mus.tournament.views import plan_view
from tests.tournament.night import CEROS, KNOCKOUT, LEAGUE, SWISS, Night, number, pair_id, stages

GROUPS = LEAGUE | {"groups": 2}
ONE_LIFE = CEROS | {"lives": 1}


def taking(stage=KNOCKOUT, source=1, **way):
    return stage | {"from": {"stage": source, **way}}


B = taking(CEROS, take="rest")


def pairs_in(night, stage):
    return sorted(map(number, night.draw(stage).pairs))


def play_round(night, stage=1):
    for meeting in night.meetings("scheduled", stage=stage):
        night.beat(*meeting, stage=stage)
    return night


def test_those_whom_no_stage_takes_rank_between_those_that_do():
    night = Night(8, LEAGUE, taking(places=[7, 8]), taking(places=[1, 2])).play_out(stage=1)
    night.beat(8, 7, stage=2)
    night.beat(2, 1, stage=3)
    assert list(night.final()) == [2, 1, 3, 4, 5, 6, 8, 7]
    podiums = [each.get("podium", []) for each in night.standings()["stages"]]
    assert [[number(place["pair"]) for place in each] for each in podiums] == [[], [8, 7], [2, 1]]


def test_a_stage_waits_for_all_its_sources_and_seeds_them_as_listed():
    second_chance = taking(KNOCKOUT | {"qualifiers": 2}, places=[2, 3])
    cup = KNOCKOUT | {"from": [{"stage": 1, "places": [1, 1]}, {"stage": 2}]}
    night = Night(8, GROUPS, second_chance, cup).play_out(stage=1)
    assert (pairs_in(night, 2), 3 in night.state.drawn) == ([3, 4, 5, 6], False)
    assert [row["fate"] for row in night.rows().values()] == ["through"] * 3 + ["out"]
    night.play_out(stage=2)
    assert [first in (1, 2) and second in (3, 4) for first, second in night.meetings(stage=3)] == [
        True
    ] * 2
    assert [row["next_stage"] for row in night.rows().values()] == [3, 2, 2, None]
    assert [night.play_out().final()[pair] for pair in range(1, 7)] == [1, 2, 3, 3, 5, 5]


def test_a_consolation_of_two_stages_ranks_below_both():
    both = KNOCKOUT | {"from": [{"stage": n, "take": "rest"} for n in (2, 3)]}
    final = Night(8, GROUPS, taking(group=1), taking(group=2), both).play_out().standings()["final"]
    assert [row["stage"] for row in final] == [2, 2, 3, 3, 4, 4, 4, 4]


def test_a_tier_that_plays_on_ranks_below_the_tier_above_it():
    night = Night(8, {"format": "tiers"}, taking(group=2)).play_out()
    assert [row["stage"] for row in night.standings()["final"]] == [1] * 4 + [2] * 4


def test_a_tie_for_the_places_taken_waits_for_the_organiser():
    night = Night(3, LEAGUE | {"ties": "shared"}, taking(places=[1, 2]))
    for result in (1, 2), (2, 3), (3, 1):
        night.beat(*result)
    assert 2 not in night.state.drawn
    night.do(c.DecideTie(1, tuple(map(pair_id, (3, 1, 2))), "text:play-off"))
    assert pairs_in(night, 2) == [1, 3]


def test_a_correction_moves_pairs_between_the_stages_that_took_their_places():
    night = Night(4, LEAGUE, taking(places=[1, 2]), taking(places=[3, 4])).play_out(stage=1)
    night.beat(3, 2, stage=1)
    assert (night.meetings(stage=2), night.meetings(stage=3)) == ([(1, 3)], [(2, 4)])


@pytest.mark.parametrize("qualifiers", [1, 2, 3, 4, 6])
def test_a_knockout_stops_when_its_qualifiers_are_left(qualifiers):
    for pairs in range(2, 20):
        plan = KNOCKOUT | {"qualifiers": qualifiers}, LEAGUE
        night, left = Night(pairs, *plan).play_out(stage=1), min(pairs, qualifiers)
        assert pairs_in(night, 2) == list(range(1, left + 1))
        told, played = plan_view(stages(*plan), pairs).stages[0], night.fixtures(stage=1)
        assert told.matches == len(played) == pairs - left
        assert told.rounds == max((fixture.round for fixture in played), default=0)


def test_a_drawn_knockout_can_be_renamed_but_keeps_its_qualifiers():
    night = Night(8, KNOCKOUT | {"qualifiers": 4})
    night.do(c.Amend(stages=stages(KNOCKOUT | {"qualifiers": 4, "name": "text:Previa"})))
    assert night.bracket()["stages"][0]["name"] == "Previa"
    with pytest.raises(Conflict, match="is drawn"):
        night.do(c.Amend(stages=stages(KNOCKOUT | {"qualifiers": 2})))


def test_wins_and_losses_count_on_and_follow_a_correction():
    night = Night(5, LEAGUE | {"qualifiers": 3}, LEAGUE | {"carry": True}).play_out(stage=1)
    for result in (3, 1), (2, 1), (3, 2):
        night.beat(*result, stage=2)
    assert [(row["won"], row["lost"]) for row in night.rows(2).values()] == [(4, 2)] * 3
    night.beat(5, 1, stage=1)
    assert list(night.rows(2)) == [3, 2, 1]
    assert night.rows(2)[1]["carried"] == {"won": 3, "lost": 1}
    assert not night.fixtures("void") and first_fault(night.events) is None


def test_a_carried_loss_has_cost_a_life():
    night = Night(4, LEAGUE | {"qualifiers": 3}, CEROS | {"carry": True}).play_out()
    assert night.meetings(stage=2) == [(1, 2)]
    assert night.final() == {1: 1, 2: 2, 3: 3, 4: 4}


def test_a_swiss_that_carries_pairs_equal_wins_from_its_first_round():
    night = Night(8, GROUPS | {"qualifiers": 2}, SWISS | {"carry": True}).play_out(stage=1)
    assert sorted(night.meetings(stage=2)) == [(1, 2), (3, 4)]


def test_a_b_group_keeps_step_with_its_source_and_has_no_final_while_more_may_come():
    night = play_round(Night(4, ONE_LIFE, B | {"final_rules": {"games_to_win": 3}}))
    assert [(f.stage, f.rules.games_to_win) for f in night.live()] == [(1, 2), (2, 2)]
    play_round(night, 2)
    assert not night.live(stage=2)
    assert [each["status"] for each in night.standings()["stages"]] == ["running"] * 2
    play_round(night)
    assert {pair: row["lost"] for pair, row in night.rows(2).items()} == {2: 0, 3: 0, 4: 1}
    assert night.play_out().fixtures()[-1].rules.games_to_win == 3


@pytest.mark.parametrize("second", [CEROS, KNOCKOUT])
def test_only_those_out_by_the_round_go_on(second):
    night = play_round(Night(8, ONE_LIFE, taking(second, take="rest", until_round=1)))
    night.play_out(stage=2)
    assert [each["status"] for each in night.standings()["stages"]] == ["running", "finished"]
    final = night.play_out().standings()["final"]
    assert pairs_in(night, 2) == [5, 6, 7, 8]
    assert [row["stage"] for row in final] == [1] * 4 + [2] * 4


def test_with_qualifiers_and_no_round_the_rest_wait_for_the_end():
    night = play_round(Night(8, ONE_LIFE | {"qualifiers": 2}, B))
    assert 2 not in night.state.drawn
    assert len(play_round(night).draw(2).pairs) == 6


def test_a_loser_who_fills_up_the_qualifiers_is_no_dropout():
    plan = ONE_LIFE | {"qualifiers": 3}, taking(CEROS, take="rest", until_round=9), taking()
    night = Night(8, *plan).play_out(stage=1)
    assert len(pairs_in(night, 3)) == 3
    assert sorted(pairs_in(night, 2) + pairs_in(night, 3)) == list(range(1, 9))


def test_a_pair_that_gets_its_life_back_gives_its_place_to_the_one_that_lost():
    night = play_round(Night(4, ONE_LIFE, B))
    night.beat(3, 1, stage=1)
    assert (night.meetings("scheduled", stage=1), night.meetings(stage=2)) == ([(2, 3)], [(1, 4)])


def test_with_the_draw_kept_it_stays_in_the_b_group_and_plays_no_more_in_its_source():
    night = play_round(Night(8, ONE_LIFE, B))
    begun = night.begin(5, 7)
    with pytest.raises(Conflict) as refused:
        night.beat(5, 1, stage=1)
    assert refused.value.params["matches"] == [begun]
    night.beat(5, 1, stage=1, keep_draw=True)
    night.play_out()
    assert [meeting for meeting in night.meetings(stage=1) if 5 in meeting] == [(1, 5)]
    assert not night.fixtures("void") and first_fault(night.events) is None


def test_a_pair_that_has_withdrawn_joins_only_once_it_is_reinstated():
    night = Night(8, ONE_LIFE, B)
    night.do(c.Withdraw(pair_id(8)))
    assert pairs_in(play_round(night), 2) == [5, 6, 7]
    night.do(c.Withdraw(pair_id(7)))
    night.do(c.Reinstate(pair_id(8)))
    assert pairs_in(night, 2) == [5, 6, 7, 8]


def test_taking_back_a_round_takes_its_dropouts_back():
    night = play_round(Night(8, ONE_LIFE, B, auto_advance=False))
    night.do(c.Advance())
    play_round(night, 2)
    play_round(night)
    night.do(c.Advance())
    [final] = night.live(stage=1)
    night.play_out(stage=1)
    night.do(c.Undraw("text:slip"))
    assert len(pairs_in(night, 2)) == 7
    night.do(c.Undraw("text:slip", (final.id,)))
    assert len(pairs_in(night, 2)) == 6 and set(final.pairs).isdisjoint(night.draw(2).pairs)


@pytest.mark.parametrize("rounds", [1, 3, 5, 12])
def test_a_plan_bounds_the_matches_of_ceros_that_stop(rounds):
    plan = CEROS | {"rounds": rounds}
    for pairs in 2, 7, 16:
        told, night = plan_view(stages(plan), pairs), Night(pairs, plan).play_out()
        assert told.matches <= len(night.fixtures()) <= told.most_matches
        assert max(fixture.round for fixture in night.fixtures()) <= rounds


def test_a_plan_counts_the_pairs_that_each_link_takes():
    plan = stages(
        LEAGUE | {"groups": [4, 3]}, taking(places=[1, 2]), taking(group=1, places=[3, 9])
    )
    assert [each.pairs for each in plan_view(plan, 7).stages] == [7, 4, 2]
    assert [each.pairs for each in plan_view(stages(CEROS, B), 13).stages] == [13, 12]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ([LEAGUE, taking(places=[1, 4]), taking(places=[4, 8])], "stages 2 and 3 take the same"),
        ([GROUPS, taking(group=1), taking(places=[1, 1])], "stages 2 and 3"),
        ([GROUPS | {"qualifiers": 2}, taking(), taking(places=[2, 3])], "stages 2 and 3"),
        ([GROUPS | {"qualifiers_total": 3}, taking(take="rest"), taking(places=[2, 2])], "2 and 3"),
        ([CEROS, B, taking(places=[1, 4])], "stages 2 and 3"),
        ([KNOCKOUT, taking(take="rest"), taking(places=[3, 4])], "stages 2 and 3"),
        ([GROUPS, KNOCKOUT | {"from": [{"group": 1}, {"group": 1}]}], "the same pairs twice"),
        ([GROUPS, taking(group=3)], "no such group"),
        ([LEAGUE, taking(places=[3, 2])], "cannot come after the last"),
        ([LEAGUE, taking(take="rest", places=[1, 2])], "but not both"),
        ([KNOCKOUT, taking(take="rest", until_round=2)], "only the rest of ceros"),
        ([LEAGUE | {"carry": True}], "only from an earlier stage"),
        ([KNOCKOUT | {"qualifiers": 2, "third_place": True}], "no match for third place"),
    ],
)
def test_a_plan_with_a_bad_link_is_refused_with_its_cause(plan, cause):
    with pytest.raises(Refusal, match=cause):
        Night(0, *plan, start=False)
