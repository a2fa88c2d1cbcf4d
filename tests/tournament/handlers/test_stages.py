from itertools import combinations

import pytest

from mus.rules.chance import Chance
from mus.rules.refusal import Conflict, Refusal
from mus.tournament import commands as c
from mus.tournament.draw import Entrant
from mus.tournament.formats.seeding import bracket_lines
from mus.tournament.views import plan_view
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, number, stages

TWO_GROUPS = LEAGUE | {"groups": 2, "qualifiers": 2}
CONSOLATION = KNOCKOUT | {"from": {"stage": 1, "take": "rest"}}


def qualifiers_lines(groups, places):
    entrants = [
        Entrant(f"{g}/{p}", g, p) for p in range(1, places + 1) for g in range(1, groups + 1)
    ]
    lines = bracket_lines(entrants)
    return {(each.group, each.place): lines.index(each.pair) for each in entrants}, lines


def test_a_random_draw_can_be_repeated_from_its_seed():
    night = Night(12, draw="random", seed=7)
    order = Chance(bytes.fromhex(night.state.seed), "draw").shuffled(range(1, 13))
    assert list(map(number, night.draw().pairs)) == order != sorted(order)


def test_a_seeded_draw_goes_by_seed_and_then_by_order_of_entry():
    night = Night(2, start=False)
    night.enter(seed=9)
    night.enter(seed=3)
    night.do(c.StartTournament())
    assert list(map(number, night.draw().pairs)) == [4, 3, 1, 2]


def test_group_winners_meet_runners_up_of_other_groups():
    night = Night(8, TWO_GROUPS, KNOCKOUT).play_out(stage=1)
    assert (list(night.rows(group=1))[:2], list(night.rows(group=2))[:2]) == ([1, 4], [2, 3])
    assert sorted(night.meetings(stage=2)) == [(1, 3), (2, 4)]


@pytest.mark.parametrize("places", [2, 3, 4])
def test_group_mates_meet_again_as_late_as_the_bracket_allows(places):
    for groups in range(2, 17):
        line, lines = qualifiers_lines(groups, places)
        for group in range(1, groups + 1):
            halves = {line[group, place] * 2 // len(lines) for place in (1, 2)}
            quarters = {line[group, place] * 4 // len(lines) for place in range(1, places + 1)}
            assert (len(halves), len(quarters)) == (2, places), (groups, group)


def test_no_qualifier_has_a_bye_while_a_better_place_has_none():
    for groups in range(2, 17):
        line, lines = qualifiers_lines(groups, 3)
        byes = [lines[at ^ 1] is None for at in line.values()]
        for (better, has_bye), (worse, rests) in combinations(zip(line, byes, strict=True), 2):
            assert has_bye or not rests or better[1] == worse[1]


def test_a_consolation_runs_alongside_and_ranks_below_the_main_bracket():
    night = Night(10, TWO_GROUPS, KNOCKOUT, CONSOLATION).play_out(stage=1)
    assert {fixture.stage for fixture in night.live()} == {2, 3}
    final = night.play_out().standings()["final"]
    assert [row["stage"] for row in final] == [2] * 4 + [3] * 6
    assert [row["rank"] for row in final] == [1, 2, 3, 3, 5, 6, 7, 7, 9, 9]


def test_the_rest_of_a_knockout_are_those_who_lost_their_first_match():
    night = Night(6, KNOCKOUT, CONSOLATION)
    for result in (4, 5), (3, 6), (4, 1), (2, 3):
        night.beat(*result)
    assert sorted(map(number, night.draw(2).pairs)) == [1, 5, 6]
    assert night.meetings("scheduled", stage=1) == [(2, 4)]
    assert night.play_out().final() == {2: 1, 4: 2, 3: 3, 1: 4, 5: 5, 6: 6}


def test_those_who_did_not_qualify_are_ranked_by_their_earlier_place():
    final = Night(8, TWO_GROUPS, KNOCKOUT).play_out().final()
    assert ({final[5], final[6]}, {final[7], final[8]}) == ({5, 6}, {7, 8})


def test_a_stage_counts_only_its_own_matches():
    night = Night(6, LEAGUE | {"qualifiers": 3}, LEAGUE).play_out()
    assert (night.rows(1)[1]["played"], night.rows(2)[1]["played"]) == (5, 2)


def test_rules_are_laid_over_those_of_the_stage_and_the_tournament():
    lengths = {"semifinal_rules": {"games_to_win": 3}, "final_rules": {"games_to_win": 4}}
    stage = KNOCKOUT | {"rules": {"target": 30}} | lengths
    night = Night(8, stage, rules={"preset": "basque"}).play_out()
    seen = {
        (f.round, f.rules.games_to_win, f.rules.target, f.rules.kings) for f in night.fixtures()
    }
    assert seen == {(1, 2, 30, 4), (2, 3, 30, 4), (3, 4, 30, 4)}


def test_without_auto_advance_each_round_and_stage_waits_for_the_organiser():
    night = Night(4, SWISS | {"qualifiers": 2}, KNOCKOUT, auto_advance=False)
    for expected in (1, 2), (2, 1):
        with pytest.raises(Conflict, match="until more matches are settled"):
            night.do(c.Advance())
        assert night.play_out().state.status == "running"
        night.do(c.Advance())
        assert {(fixture.stage, fixture.round) for fixture in night.live()} == {expected}
    assert night.play_out().state.status == "finished"


def test_the_format_can_be_chosen_after_counting_the_pairs():
    night = Night(8, start=False)
    night.do(c.Amend(stages=stages(TWO_GROUPS, KNOCKOUT)))
    night.do(c.StartTournament())
    night.do(c.Amend(stages=stages(TWO_GROUPS | {"qualifiers": 1}, DOUBLE)))
    assert night.play_out().meetings(stage=2) == [(1, 2), (1, 2)]


@pytest.mark.parametrize(
    "change",
    [
        c.Amend(stages=stages(LEAGUE | {"qualifiers": 2}, KNOCKOUT)),
        c.Amend(stages=stages(TWO_GROUPS | {"qualifiers": 1}, KNOCKOUT)),
        c.Amend(stages=stages(TWO_GROUPS)),
        c.Amend(rules={"target": 30}),
        c.Amend(draw="random"),
    ],
)
def test_what_is_drawn_cannot_be_changed(change):
    with pytest.raises(Conflict) as refused:
        Night(8, TWO_GROUPS, KNOCKOUT).play_out(stage=1).do(change)
    assert refused.value.code == "already_drawn"


@pytest.mark.parametrize(
    "plan",
    [
        [KNOCKOUT | {"third_place": True}],
        [DOUBLE],
        [SWISS],
        [CEROS | {"lives": 3}],
        [LEAGUE | {"legs": 2, "rounds": 7}],
        [TWO_GROUPS, KNOCKOUT, CONSOLATION],
    ],
)
def test_a_plan_tells_the_matches_and_rounds_that_it_takes(plan):
    for pairs in (4, 7, 13):
        told, night = plan_view(stages(*plan), pairs), Night(pairs, *plan).play_out()
        assert told.matches <= len(night.fixtures()) <= told.most_matches
        for stage in told.stages:
            rounds = max((f.round for f in night.fixtures(stage=stage.stage)), default=0)
            assert abs(stage.rounds - rounds) <= (2 if stage.format == "ceros" else 0)


def test_a_plan_of_over_twenty_thousand_matches_is_refused():
    assert plan_view(stages(LEAGUE), 200).problem is None
    assert plan_view(stages(LEAGUE), 201).problem.code == "too_many_matches"
    with pytest.raises(Refusal, match="523776 matches, and the most is 20000"):
        Night(1024, LEAGUE)


@pytest.mark.parametrize(("pairs", "code"), [(1, "too_few_pairs"), (1025, "too_many_pairs")])
def test_a_tournament_takes_2_to_1024_pairs(pairs, code):
    with pytest.raises(Refusal) as refused:
        Night(pairs)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ([{"format": "ladder"}], "no format ladder"),
        ([SWISS | {"lives": 2}], "swiss has no option lives"),
        ([CEROS | {"lives": 10**9}], "lives must be from 1 to 20"),
        ([TWO_GROUPS | {"qualifiers_total": 3}], "not both"),
        ([LEAGUE | {"tiebreaks": ["lots", "games_won"]}], "lots only last"),
        ([LEAGUE | {"tiebreaks": ["luck"]}], "name each tie-break once"),
        ([LEAGUE, KNOCKOUT], "stage 1 needs qualifiers"),
        ([KNOCKOUT, KNOCKOUT], "only its rest"),
        ([CONSOLATION], "only from an earlier stage"),
        ([KNOCKOUT, CONSOLATION, CONSOLATION], "stages 2 and 3 take the same pairs"),
        ([KNOCKOUT | {"final_rules": {"target": 0}}], "target must be from 1"),
    ],
)
def test_a_senseless_plan_is_refused_with_its_cause(plan, cause):
    with pytest.raises(Refusal, match=cause):
        Night(0, *plan, start=False)


def test_spelling_out_the_defaults_of_a_drawn_stage_is_no_change_to_it():
    night = Night(4, LEAGUE | {"qualifiers": 2}, KNOCKOUT)
    night.do(c.Amend(stages=stages(LEAGUE | {"qualifiers": 2, "groups": 1, "legs": 1}, DOUBLE)))
    assert night.state.stages[1].format == "double_elimination"
