import pytest

from mus.rules.refusal import Conflict
from mus.tournament import commands as c
from mus.tournament import events as e
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, number, win


def at_risk(night, *result, **where):
    with pytest.raises(Conflict) as refused:
        night.beat(*result, **where)
    assert refused.value.code == "would_void"
    return tuple(refused.value.params["matches"])


def kinds(events):
    return [type(event) for event in events]


def after_the_groups():
    """Groups of 1, 8, 9 and 2, 7, 10 and so on, from each of which the first two go on."""
    return Night(12, LEAGUE | {"groups": 4, "qualifiers": 2}, KNOCKOUT).play_out(stage=1)


def matches_of(night, *pairs):
    return tuple(f.id for f in night.fixtures(stage=2) if set(map(number, f.pairs)) & set(pairs))


@pytest.mark.parametrize("stage", [KNOCKOUT, DOUBLE, LEAGUE, SWISS, CEROS])
def test_a_wrong_score_corrects_the_table_and_touches_no_later_match(stage):
    night = Night(8, stage).play_out(round=1)
    first = night.fixtures()[0]
    events = night.result(first, win(first.outcome.winner, (2, 1)))
    assert kinds(events) == [e.FixtureCorrected, e.FixtureSettled]
    assert night.rows()[1]["games_lost"] == 1


def test_a_group_score_that_changes_no_place_leaves_the_knockout_alone():
    night = after_the_groups().play_out()
    for winner, loser in (1, 8), (2, 7), (3, 6), (4, 5):
        assert kinds(night.beat(winner, loser, (2, 1), stage=1)) == [
            e.FixtureCorrected,
            e.StageRanked,
            e.FixtureSettled,
        ]


def test_a_score_that_changes_who_qualified_is_treated_as_a_new_winner():
    night = Night(3, LEAGUE | {"qualifiers": 2}, KNOCKOUT)
    for result in (1, 2), (2, 3, (2, 1)), (3, 1, (2, 1)):
        night.beat(*result)
    final = night.begin(1, 3)
    assert at_risk(night, 2, 3) == (final,)
    night.beat(2, 3, void=(final,))
    assert night.meetings(stage=2) == [(1, 2)]


def test_a_new_winner_takes_the_place_in_a_match_not_begun_without_asking():
    night = Night(4).play_out(round=1)
    night.beat(4, 1)
    assert (night.meetings("void"), night.meetings("scheduled")) == ([(1, 2)], [(2, 4)])


def test_a_new_winner_shows_what_depends_on_it_and_voids_only_that():
    night = Night(8).play_out()
    dependent = (night.between(1, 4).id, night.between(1, 2).id)
    assert at_risk(night, 8, 1) == dependent
    night.beat(8, 1, void=dependent)
    assert night.meetings("settled", round=2) == [(2, 3)]
    assert night.meetings("scheduled") == [(4, 8)]
    assert (night.state.status, night.rows()[8]["won"], night.final()) == ("running", 1, {})
    assert next(iter(night.play_out().final())) == 2


def test_consent_must_name_exactly_the_matches_at_risk():
    night = Night(8).play_out()
    needed = at_risk(night, 8, 1)
    assert at_risk(night, 8, 1, void=needed[:1]) == at_risk(night, 8, 1, void=(*needed, "t-m2"))


def test_a_match_that_begins_after_the_warning_needs_consent_too():
    night = Night(4, KNOCKOUT | {"third_place": True}).play_out(round=1)
    final = night.begin(1, 2)
    warned = at_risk(night, 4, 1)
    third = night.begin(3, 4)
    assert at_risk(night, 4, 1, void=warned) == (final, third)


def test_a_match_that_a_pair_has_reported_counts_as_played():
    night = Night(4).play_out(round=1)
    night.do(c.ReportResult("t-m3", "t-p1", win(0)))
    assert at_risk(night, 4, 1) == ("t-m3",)


def test_a_voided_match_can_neither_begin_nor_be_settled():
    night = Night(4).play_out(round=1)
    night.do(c.ConcludeFixture("t-m3", win(0)))
    night.beat(4, 1, void=("t-m3",))
    assert night.settle("t-m3", win(0)) == []
    with pytest.raises(Conflict, match="void"):
        night.do(c.BeginFixture("t-m3"))


def test_changing_a_result_back_does_not_revive_a_voided_match():
    night = Night(4).play_out()
    night.beat(4, 1, void=("t-m3",))
    night.beat(1, 4)
    assert [(f.id, f.outcome) for f in night.fixtures(round=2)] == [("t-m5", None)]


def test_the_winner_of_the_final_can_be_changed_and_both_versions_stay():
    night = Night(4).play_out()
    corrected = night.beat(2, 1, reason="text:sheet misread")[0]
    assert (corrected.previous, corrected.outcome) == (win(0), win(1))
    assert (night.state.status, night.final()[2]) == ("finished", 1)


def test_a_new_winner_of_the_grand_final_brings_or_removes_the_reset():
    night = Night(4, DOUBLE).play_out()
    final = night.fixtures(slot="F1")[0]
    night.result(final, win(1))
    assert (night.state.status, night.slots()["F2"]["status"]) == ("running", "scheduled")
    night.result(final, win(0))
    assert (night.state.status, night.slots()["F2"]["status"]) == ("finished", "empty")


def test_a_kept_draw_lets_the_bracket_go_on_as_it_was():
    night = Night(4, DOUBLE).play_out(round=1)
    night.begin(1, 2)
    night.beat(4, 1, keep_draw=True)
    night.beat(4, 1, (2, 1))
    assert (night.fixtures("void"), night.rows()[4]["won"]) == ([], 1)
    assert night.slots()["W1.1"]["draw_kept"]
    assert night.play_out().final() == {1: 1, 2: 2, 3: 3, 4: 4}


def test_keep_draw_changes_nothing_when_no_match_depends_on_the_result():
    night = Night(2).play_out()
    night.beat(2, 1, keep_draw=True)
    assert night.final() == {2: 1, 1: 2}


def test_a_new_qualifier_voids_only_the_match_of_the_pair_it_displaces():
    night = after_the_groups()
    for fixture in night.live():
        night.do(c.BeginFixture(fixture.id))
    displaced = matches_of(night, 8)
    assert at_risk(night, 9, 8) == displaced
    night.beat(9, 8, void=displaced)
    assert (len(night.fixtures("playing")), len(matches_of(night, 9))) == (3, 1)


def test_group_mates_who_trade_places_trade_opponents():
    night = after_the_groups()
    both = matches_of(night, 1, 8)
    night.beat(8, 1)
    assert tuple(fixture.id for fixture in night.fixtures("void")) == both


def test_a_kept_draw_stands_through_later_corrections_that_change_no_place():
    night = after_the_groups().play_out()
    night.beat(9, 8, keep_draw=True)
    night.beat(9, 8, (2, 1))
    assert (night.fixtures("void"), night.rows()[9]["rank"]) == ([], 2)
    assert night.bracket()["stages"][1]["draw_kept"]
    night.beat(8, 9)
    assert not night.bracket()["stages"][1]["draw_kept"]


def test_taking_back_a_group_result_holds_up_only_that_groups_qualifiers():
    night = after_the_groups()
    night.do(c.ConcludeFixture(night.between(8, 9).id, None))
    assert len(night.live(stage=2)) == 2
    night.beat(9, 8)
    assert (len(night.live(stage=2)), len(matches_of(night, 9))) == (4, 1)


def test_a_new_first_round_winner_changes_places_in_the_consolation_too():
    night = Night(8, KNOCKOUT, KNOCKOUT | {"from": {"take": "rest"}}).play_out(round=1, stage=1)
    night.beat(8, 1)
    assert night.meetings("void") == [(1, 4), (5, 8)]
    assert sorted(night.meetings("scheduled")) == [(1, 5), (2, 3), (4, 8), (6, 7)]


def test_annulling_a_qualifier_asks_before_voiding_its_matches():
    night = after_the_groups().play_out(stage=2, round=1)
    with pytest.raises(Conflict, match="would void"):
        night.do(c.Withdraw("t-p8", annul=True))
    night.do(c.Withdraw("t-p8", annul=True, keep_draw=True))
    assert night.fixtures("void") == []


@pytest.mark.parametrize("stage", [SWISS, CEROS])
def test_a_round_already_begun_stands(stage):
    night = Night(8, stage).play_out(round=1)
    night.do(c.BeginFixture(night.live()[0].id))
    assert kinds(night.beat(5, 1)) == [e.FixtureCorrected, e.FixtureSettled]


@pytest.mark.parametrize("stage", [SWISS, CEROS])
def test_a_round_not_begun_is_drawn_again(stage):
    night = Night(8, stage).play_out(round=1)
    night.beat(5, 1)
    assert all(record[0] == record[1] for record in wins_by_match(night))
    assert len(night.live()) == 4


def wins_by_match(night):
    return [[night.rows()[pair]["won"] for pair in both] for both in night.meetings("scheduled")]


def test_a_pair_wrongly_put_out_of_ceros_comes_back_for_the_next_round():
    night = Night(4, CEROS | {"lives": 1}).play_out()
    night.beat(4, 2)
    assert night.meetings("scheduled") == [(1, 4)]


def test_a_result_changed_before_it_is_settled_is_no_correction():
    night = Night(4)
    night.do(c.ConcludeFixture("t-m1", win(0)))
    assert kinds(night.do(c.ConcludeFixture("t-m1", win(1)))) == [e.FixtureFinished]


def test_a_revision_is_settled_once_and_a_stale_one_never():
    night = Night(2).play_out()
    assert night.do(c.SettleFixture("t-m1", win(0), 1, "hash")) == []
    night.do(c.ConcludeFixture("t-m1", win(1)))
    assert night.do(c.SettleFixture("t-m1", win(0), 2, "hash")) == []
    assert (night.state.fixtures["t-m1"].status, night.final()[2]) == ("finished", 1)
