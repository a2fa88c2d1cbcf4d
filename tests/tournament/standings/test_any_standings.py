"""At every moment of a random night, the reasons and fates agree with the table and the play."""

from itertools import pairwise

import pytest

from mus.tournament.views import standings_view
from tests.tournament.mayhem import Mayhem
from tests.tournament.night import read
from tests.tournament.plans import PLANS


class Watched(Mayhem):
    """Looks at the standings after every step, and notes which pairs it has seen out."""

    def __init__(self, plan, pairs):
        super().__init__(plan, pairs, seed=1)
        self.out, self.came_back = set(), set()

    def step(self):
        super().step()
        view = standings_view(self.night.state, read)
        for group in (group for stage in view.stages for group in stage.groups):
            assert_chains_give_the_order([row for row in group.rows if row.reasons])
        fates = {
            (p, n): row.fate for p, held in view.by_pair.items() for n, (_, row) in held.items()
        }
        for fixture in self.night.live():
            assert [fates[pair, fixture.stage] for pair in fixture.pairs] == ["in", "in"]
            self.came_back |= self.out.intersection(fixture.pairs)
        still_in = {pair for (pair, _), fate in fates.items() if fate == "in"}
        self.out |= {pair for (pair, _), fate in fates.items() if fate == "out"} - still_in


def assert_chains_give_the_order(rows):
    """Two neighbours share their chains up to one rule, by which the upper one is better."""
    for upper, lower in pairwise(rows):
        assert upper.reasons[-1].verdict == lower.reasons[-1].verdict == "decided"
        steps = zip(upper.reasons, lower.reasons, strict=False)
        above, below = next((a, b) for a, b in steps if a != b or a.rule == "lots")
        assert above.rule == below.rule
        if above.rule != "lots":
            assert (above.figure < below.figure) == (above.rule == "losses")


@pytest.mark.parametrize("plan", PLANS)
def test_a_pair_that_is_told_it_is_out_plays_no_more(plan):
    for pairs in 5, 8, 11:
        night = Watched(plan, pairs)
        night.run(troubles=0)
        assert night.out and not night.came_back


@pytest.mark.parametrize("plan", PLANS)
def test_reasons_and_fates_hold_through_any_trouble(plan):
    for pairs in 4, 7, 10:
        Watched(plan, pairs).run(troubles=10)
