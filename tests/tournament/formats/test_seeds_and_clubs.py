"""Protected seeds, and clubs kept apart, in every format."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.replay import first_fault
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, number, pair_id

APART = {"keep_clubs_apart": True}


def drawn(plan, clubs, seeds=(), **settings):
    """`seeds` are the numbers of the seeded pairs, strongest first."""
    night = Night(0, plan, start=False, **settings)
    for entry, club in enumerate(clubs, 1):
        night.enter(club=club, seed=seeds.index(entry) + 1 if entry in seeds else None)
    night.do(c.StartTournament())
    assert first_fault(night.events) is None
    return night


def lines_of(night, stage=1):
    return [pair and number(pair) for pair in night.draw(stage).groups[0]]


def clashes(meetings, clubs):
    return sum(bool(a and b and clubs[a - 1] and clubs[a - 1] == clubs[b - 1]) for a, b in meetings)


def in_twos(lines):
    return list(zip(lines[::2], lines[1::2], strict=True))


@pytest.mark.parametrize("plan", [KNOCKOUT, DOUBLE])
def test_protected_seeds_head_the_quarters_and_the_rest_go_by_lot(plan):
    draws = [drawn(plan, [None] * 7, (6, 2, 7, 3), draw="protected", seed=n) for n in range(8)]
    assert {tuple(lines_of(night)[::2]) for night in draws} == {(6, 3, 2, 7)}
    assert {lines_of(night)[1] for night in draws} == {None}
    assert len({tuple(lines_of(night)) for night in draws}) > 2


@pytest.mark.parametrize("plan", [SWISS, CEROS])
def test_protected_seeds_neither_meet_nor_rest_in_the_first_round(plan):
    draws = [drawn(plan, [None] * 7, (5, 6, 7), draw="protected", seed=n) for n in range(8)]
    assert {tuple(b for _, b in sorted(n.meetings(), key=max)) for n in draws} == {(5, 6, 7)}
    assert len({night.draw().rounds[0].bye for night in draws}) > 1


def test_spreading_clubs_over_groups_moves_no_protected_seed():
    for seed in range(12):
        plan, clubs = LEAGUE | {"groups": 3}, list("aabbbacca")
        night = drawn(plan, clubs, (1, 2, 3), draw="protected", seed=seed)
        assert [number(group[0]) for group in night.draw().groups] == [1, 2, 3]


def test_groups_can_be_told_to_ignore_clubs():
    plan, clubs = LEAGUE | {"groups": 2}, list("abba")
    assert drawn(plan, clubs).meetings() != [(1, 4), (2, 3)]
    assert drawn(plan | {"keep_clubs_apart": False}, clubs).meetings() == [(1, 4), (2, 3)]


@pytest.mark.parametrize("plan", [KNOCKOUT, DOUBLE])
def test_a_bracket_has_the_fewest_clashes_that_the_seeds_places_allow(plan):
    chance, improved = Random(1), 0
    for seed in range(60):
        clubs = chance.choices(["a", "a", "a", "b", "b", None], k=chance.randint(3, 8))
        seeds = tuple(chance.sample(range(1, len(clubs) + 1), chance.randint(len(clubs) // 4, 3)))
        plain = lines_of(drawn(plan, clubs, seeds, draw="protected", seed=seed))
        parted = lines_of(drawn(plan | APART, clubs, seeds, draw="protected", seed=seed))
        free = [pair for pair in plain if pair and pair not in seeds]
        orders = map(iter, permutations(free))
        every = ([next(order) if pair in free else pair for pair in plain] for order in orders)
        every = {tuple(lines): clashes(in_twos(lines), clubs) for lines in every}
        assert every[tuple(parted)] == min(every.values())
        improved += every[tuple(parted)] < every[tuple(plain)]
    assert improved > 10


def test_a_later_bracket_moves_only_its_lower_half():
    clubs = list("abcddcba")
    night = Night(8, LEAGUE | {"qualifiers": 8}, KNOCKOUT | APART, clubs=clubs).play_out(stage=1)
    assert lines_of(night, 2)[::2] == [1, 4, 2, 3]
    assert clashes(night.meetings(stage=2), clubs) == 0


@pytest.mark.parametrize("plan", [SWISS, CEROS])
def test_club_mates_are_parted_in_each_round_where_it_costs_nothing(plan):
    clubs = list("abcdefgh" * 2)
    assert clashes(drawn(plan, clubs).meetings(), clubs) == 8
    for seed in range(6):
        night = drawn(plan | APART, clubs, seed=seed).play_out(round=1).play_out(round=2)
        assert len(night.meetings(round=2)) == 8
        assert clashes(night.meetings(round=1) + night.meetings(round=2), clubs) == 0


def test_equal_wins_come_before_clubs():
    night = drawn(SWISS | APART, list("aabb")).play_out(round=1)
    assert sorted(night.meetings(round=2)) == [(1, 2), (3, 4)]


def test_the_verifier_refuses_a_needless_clash():
    night = drawn(SWISS | APART, list("aabbccdd")).play_out(round=1)
    at = max(at for at, event in enumerate(night.events) if isinstance(event, e.RoundDrawn))
    mates = tuple(in_twos([pair_id(n) for n in range(1, 9)]))
    forged = replace(night.events[at], draw=replace(night.events[at].draw, pairings=mates))
    assert first_fault([*night.events[:at], forged]).index == at
