"""Pairs that come late, stay away, leave, change, and report for themselves."""

import pytest

from mus.rules.outcome import Outcome
from mus.rules.refusal import Conflict, Forbidden, NotFound
from mus.rules.views.events import plain
from mus.tournament import commands as c
from mus.tournament.views import fixture_view, pair_view
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, number, read, win


def record(night, pair):
    return night.rows()[pair]["won"], night.rows()[pair]["lost"]


def shown(night, match):
    return plain(fixture_view(night.state, night.state.fixtures[match], read))


def swap(first, second):
    return c.SwapPairs((f"t-p{first}", f"t-p{second}"), "text:father and son")


@pytest.mark.parametrize("stage", [SWISS | {"rounds": 3}, CEROS])
def test_a_late_pair_joins_the_next_round_with_a_loss_for_each_missed(stage):
    night = Night(5, stage)
    night.enter()
    night.play_out(round=1)
    assert record(night, 6) == (0, 1)
    assert any(6 in pairs for pairs in night.meetings(round=2))


@pytest.mark.parametrize("stage", [SWISS | {"rounds": 1}, CEROS | {"lives": 1}, KNOCKOUT])
def test_a_pair_is_too_late_when_there_is_nothing_left_for_it(stage):
    with pytest.raises(Conflict, match="no round or bye left"):
        Night(4, stage).enter()


def test_a_late_pair_joins_the_smallest_group_and_takes_its_rests():
    night = Night(7, LEAGUE | {"groups": 2})
    night.enter()
    assert not night.fixtures("void")
    assert [(f.group, f.round) for f in night.live() if "t-p8" in f.pairs] == [
        (2, 1),
        (2, 2),
        (2, 3),
    ]


def test_a_late_pair_can_be_put_in_a_chosen_group():
    night = Night(7, LEAGUE | {"groups": 2})
    night.enter(group=1)
    assert night.play_out().rows(group=1)[8]["played"] == 4


def test_a_late_pair_takes_a_byes_place_whose_next_match_has_not_begun():
    night = Night(6)
    night.play_out(round=1)
    night.begin(2, 3)
    night.enter()
    assert night.meetings("void") == [(1, 4)]
    assert night.meetings("scheduled") == [(1, 7)]
    with pytest.raises(Conflict, match="no round or bye left"):
        night.enter()


def test_games_awarded_for_lateness_count_as_games_but_add_no_stones():
    night = Night(2, LEAGUE)
    night.beat(1, 2, (2, 0), ((40, 25),))
    assert [night.rows()[1][key] for key in ("games_won", "stones_won")] == [2, 40]


def test_an_absent_pair_gives_a_walkover():
    night = Night(2)
    night.absent(1, 2, 1)
    assert night.final() == {2: 1, 1: 2}


def test_when_both_are_absent_both_lose():
    night = Night(3, LEAGUE)
    night.absent(1, 2, 1, 2)
    assert record(night, 1) == record(night, 2) == (0, 1)


@pytest.mark.parametrize("stage", [KNOCKOUT, DOUBLE])
def test_when_both_are_absent_the_next_opponent_goes_through(stage):
    night = Night(4, stage)
    night.absent(1, 4, 1, 4)
    night.beat(3, 2)
    assert night.meetings(round=2) == []
    assert {night.play_out().final()[pair] for pair in (1, 4)} <= {2, 3}
    assert next(iter(night.final())) in (2, 3)


def test_a_pair_that_leaves_keeps_its_results_and_gives_walkovers_for_the_rest():
    night = Night(4, LEAGUE)
    night.beat(1, 4)
    night.do(c.Withdraw("t-p1"))
    assert [record(night, pair) for pair in (1, 2, 3, 4)] == [(1, 2), (1, 0), (1, 0), (0, 1)]


def test_a_result_that_awaits_settling_outlasts_a_withdrawal():
    night = Night(2)
    night.do(c.ConcludeFixture("t-m1", win(0)))
    night.do(c.Withdraw("t-p1"))
    night.settle("t-m1", win(0))
    assert record(night, 1) == (1, 0)


def test_an_annulled_pairs_matches_count_for_nobody():
    night = Night(4, LEAGUE)
    night.beat(1, 4)
    night.do(c.Withdraw("t-p1", annul=True))
    assert {record(night, pair) for pair in (1, 2, 3, 4)} == {(0, 0)}
    assert (night.rows()[1]["rank"], night.rows()[1]["decided_by"]) == (4, "annulled")


def test_a_pair_that_left_gives_a_walkover_to_an_opponent_not_yet_known():
    night = Night(3)
    night.do(c.Withdraw("t-p1"))
    night.beat(2, 3)
    assert night.final() == {2: 1, 1: 2, 3: 3}


def test_a_pair_that_left_does_not_qualify():
    night = Night(4, LEAGUE | {"qualifiers": 2}, KNOCKOUT)
    for loser in 2, 3, 4:
        night.beat(1, loser)
    night.do(c.Withdraw("t-p1"))
    assert night.play_out(stage=1).meetings(stage=2) == [(2, 3)]


@pytest.mark.parametrize("stage", [LEAGUE, SWISS, CEROS])
def test_leaving_after_qualifying_is_a_walkover_and_changes_no_draw(stage):
    for place in range(4):
        night = Night(9, stage | {"qualifiers": 4}, KNOCKOUT).play_out(stage=1)
        before = list(night.rows())
        night.do(c.Withdraw(night.draw(2).pairs[place]))
        assert list(night.rows()) == before
        assert (len(night.fixtures("finished")), night.fixtures("void")) == (1, [])


def test_leaving_the_final_of_ceros_with_a_life_to_spare_still_loses_it():
    night = Night(2, CEROS)
    night.beat(1, 2)
    night.do(c.Withdraw("t-p1"))
    assert night.final() == {2: 1, 1: 2}


def test_a_disqualified_pair_is_ranked_last():
    night = Night(4).play_out()
    night.do(c.Withdraw("t-p1", disqualified=True))
    assert night.final() == {2: 1, 3: 2, 4: 2, 1: 4}


def test_coming_back_earns_no_free_win():
    night = Night(5, SWISS | {"rounds": 3})
    night.do(c.Withdraw("t-p4"))
    night.play_out(round=1)
    night.do(c.Reinstate("t-p4"))
    night.play_out(round=2)
    assert record(night, 4) == (0, 2)
    assert any(4 in pairs for pairs in night.meetings(round=3))


def test_a_pair_that_withdraws_before_the_start_is_not_drawn():
    night = Night(3, start=False)
    night.do(c.Withdraw("t-p2"))
    night.do(c.StartTournament())
    assert night.play_out().final() == {1: 1, 3: 2}


def test_each_match_remembers_who_played_it():
    night = Night(3)
    night.beat(2, 3)
    night.do(c.ReplacePlayer("t-p2", "t-j4", "text:Miren"))
    first, final = ([p["name"] for p in shown(night, m)["players"]] for m in ("t-m1", "t-m2"))
    assert first == ["Ane 2", "Ane 3", "Jon 2", "Jon 3"]
    assert final == ["Ane 1", "Ane 2", "Jon 1", "Miren"]
    assert plain(pair_view(night.state, "t-p2", read))["former_players"] == [
        {"id": "t-j4", "name": "Jon 2"}
    ]
    with pytest.raises(NotFound):
        night.do(c.ReplacePlayer("t-p2", "t-j4", "text:Miren"))


def test_a_misspelt_name_is_put_right_in_matches_already_played():
    night = Night(2).play_out()
    night.do(c.AmendPair("t-p1", player_names=("text:Iñaki", "text:Begoña")))
    assert shown(night, "t-m1")["names"][0] == "Iñaki / Begoña"
    assert shown(night, "t-m1")["players"][0] == {"id": "t-j1", "name": "Iñaki"}


def test_a_swap_leaves_all_other_results_alone():
    night = Night(8)
    night.beat(1, 8)
    night.do(swap(5, 7))
    assert night.meetings("settled") == [(1, 8)]
    assert night.meetings("scheduled") == [(3, 6), (4, 7), (2, 5)]


def test_a_swap_moves_pairs_between_groups():
    night = Night(6, LEAGUE | {"groups": 2})
    night.beat(1, 4)
    night.do(swap(5, 6))
    assert set(night.rows(group=1)) == {1, 4, 6}
    assert record(night, 1) == (1, 0)


def test_a_swap_in_swiss_changes_only_the_round_to_be_played():
    night = Night(8, SWISS).play_out(round=1)
    (a, b), (x, y) = (map(number, fixture.pairs) for fixture in night.live()[::3])
    night.do(swap(b, x))
    assert len(night.fixtures("settled")) == 4
    assert {night.between(a, x).round, night.between(b, y).round} == {2}


def test_a_pair_that_has_begun_cannot_be_swapped():
    night = Night(4)
    night.begin(1, 4)
    with pytest.raises(Conflict, match="have not begun"):
        night.do(swap(4, 3))


def test_a_report_waits_for_the_other_pairs_word():
    night = Night(2)
    with_stones = win(0, stones=((40, 1), (40, 2)))
    night.do(c.ReportResult("t-m1", "t-p1", with_stones))
    assert night.state.fixtures["t-m1"].agreed is None
    assert shown(night, "t-m1")["report"]["games"] == [2, 0]
    night.do(c.ReportResult("t-m1", "t-p2", Outcome(0, (2, 0))))
    assert night.state.fixtures["t-m1"].agreed == with_stones


def test_a_disagreement_goes_to_the_organiser():
    night = Night(2)
    night.do(c.ReportResult("t-m1", "t-p1", win(0)))
    night.do(c.ReportResult("t-m1", "t-p2", win(1)))
    assert (shown(night, "t-m1")["disputed"], night.state.fixtures["t-m1"].agreed) == (True, None)
    night.beat(2, 1)
    assert (shown(night, "t-m1")["disputed"], shown(night, "t-m1")["report"]) == (False, None)
    with pytest.raises(Conflict, match="only the organiser"):
        night.do(c.ReportResult("t-m1", "t-p1", win(0)))


def test_a_pair_cannot_report_anothers_match():
    with pytest.raises(Forbidden):
        Night(4).do(c.ReportResult("t-m1", "t-p2", win(0)))
