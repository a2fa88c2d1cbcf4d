"""What counts towards a rating, and what a rating claims."""

from datetime import date

import pytest

from mus.association.ledger import LedgerResult
from mus.association.ratings.history import points_in
from mus.association.ratings.skills import Population, Win, chance_of, newcomer
from mus.association.ratings.table import RatingTable, rated_wins

DAY = date(2026, 1, 10)
SET = Population(spread=0.5, drift=0.3)


def win(winners="ab", losers="cd", later=0):
    return Win(DAY.toordinal() + later, tuple(winners), tuple(losers))


def result(people=("ab", "cd"), winner=0, *, walkover=False, private=False):
    sides = tuple(map(tuple, people))
    return LedgerResult("m", "t", DAY, sides, (2, 0), winner, walkover, private, True)


def skills(*wins):
    return RatingTable(wins, SET).skills


def test_only_public_matches_that_four_people_played_count():
    left_out = [
        result(walkover=True),
        result(winner=None, walkover=True),
        result(private=True),
        result(("ab", "ac")),
        result(("aa", "cd")),
    ]
    assert rated_wins([*left_out, result(winner=1)]) == [win("cd", "ab")]


def test_players_linked_to_nobody_are_newcomers_and_get_no_rating():
    [unlinked] = rated_wins([result((("a", None), (None, None)))])
    assert skills(unlinked).keys() == {"a"}
    assert skills(unlinked)["a"].mean == skills(win())["a"].mean > 0


def test_a_missing_player_is_unknown_and_one_who_came_back_counts_once():
    assert rated_wins([result(("a", "cdec"))]) == [win(("a", None), "cde")]


def test_equal_ratings_share_a_rank():
    ranking = RatingTable([win()]).ranking()
    assert [f"{it.rank}{it.skill.person}" for it in ranking] == ["1a", "1b", "3c", "3d"]


def test_beating_the_strong_is_worth_more_and_so_is_carrying_the_weak():
    earlier = [win()] * 5
    over_strong, over_weak = (skills(*earlier, win("ef", it))["e"].mean for it in ("ab", "cd"))
    assert over_strong > over_weak
    with_weak, with_strong = (skills(*earlier, win(it, "gh"))["e"].mean for it in ("ec", "ea"))
    assert with_weak > with_strong


def test_two_who_always_play_together_stay_in_doubt_but_their_pair_does_not():
    found = skills(*[win(), win("cd", "ab")] * 200)
    assert found["a"].variance > SET.spread**2 / 2
    assert found["a"].variance + found["a"].covariance < SET.spread**2 / 10


def test_a_substitute_shares_the_result_with_the_two_who_began():
    found, usual = skills(win("abe")), skills(win())
    assert found["a"].mean == found["e"].mean == pytest.approx(usual["a"].mean * 2 / 3, rel=0.05)


def test_absence_keeps_the_rating_and_widens_the_doubt_up_to_a_newcomers():
    played = [win(), win("ac", "bd"), win("ad", "bc")] * 5
    now, soon, late = (skills(*played, win("ef", "gh", it))["a"] for it in (0, 365, 36500))
    assert now.mean == soon.mean == late.mean
    assert now.variance < soon.variance < late.variance == SET.spread**2


def test_the_history_has_one_point_a_day_in_order_even_if_days_interleave():
    table = RatingTable([win(), win(later=1), win(), win("cd", "ab", later=7)], SET)
    first, second, third = points_in(table.histories["a"])
    assert [(it.day - DAY).days for it in (first, second, third)] == [0, 1, 7]
    assert 1500 < first.rating < third.rating < second.rating


def test_a_forecast_is_even_among_newcomers_and_the_same_from_either_side():
    assert chance_of([newcomer(it, 0.5) for it in "abcd"]) == 0.5
    a, b, c, d = skills(*[win()] * 3).values()
    assert 0.5 < chance_of([a, b, c, d]) == pytest.approx(1 - chance_of([d, c, b, a]))


def test_a_pair_that_never_loses_is_still_not_certain_to_win():
    assert 0.95 < chance_of(list(RatingTable([win()] * 500).skills.values())) < 1


def test_no_results_give_no_ratings():
    assert list(RatingTable([]).ranking()) == []
