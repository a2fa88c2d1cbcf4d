"""Qualifiers get the lines that release 1.0.0 gave them, by a quicker way."""

from hashlib import sha256
from itertools import permutations
from random import Random

import numpy as np

from mus.tournament.assignment import candidates
from mus.tournament.draw import Entrant
from mus.tournament.formats.seeding import bracket_lines


def qualifiers(groups, places, dice):
    return [
        Entrant(f"{group}/{place}", group, place)
        for place in range(1, places + 1)
        for group in dice.sample(range(1, groups + 1), groups)
    ]


def fields():
    dice = Random(1)
    for _ in range(150):
        groups, places = dice.randint(2, 16), dice.randint(2, 5)
        yield qualifiers(groups, places, dice)[: dice.randint(groups + 1, groups * places)]
    yield qualifiers(512, 2, dice)


def test_the_lines_are_those_of_release_1_0_0():
    lines = [bracket_lines(entrants) for entrants in fields()]
    assert sha256(repr(lines).encode()).hexdigest()[:16] == "b862688deff0f3b4"


def test_the_candidates_allow_all_the_cheapest_assignments_and_no_other():
    dice = Random(1)
    for size in [1, 2, 3, 4, 5] * 20:
        costs = [
            [dice.choice([0, 1, 2, 2**55, 2**55 + 1]) for _ in range(size)] for _ in range(size)
        ]
        ways = [list(enumerate(columns)) for columns in permutations(range(size))]
        totals = [sum(costs[row][column] for row, column in way) for way in ways]
        cells = set(candidates(np.array(costs, np.int64)))
        assert [cells.issuperset(way) for way in ways] == [each == min(totals) for each in totals]
