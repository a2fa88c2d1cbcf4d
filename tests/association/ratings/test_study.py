"""The bounds that the model was chosen by, on a few simulated clubs."""

from statistics import fmean

import pytest

from tests.association.ratings.clubs import Kind
from tests.association.ratings.study import (
    FIXED,
    SPREADS,
    coverage,
    elo_losses,
    losses,
    rated_clubs,
)

SEEDS = 6


@pytest.mark.parametrize("skill", SPREADS)
def test_later_matches_are_forecast_about_as_well_as_by_a_tuned_elo(skill):
    kind = Kind(SPREADS[skill], people=24, drift=0.3, turnover=0.2)
    rated = rated_clubs(kind, SEEDS)
    assert fmean(losses(rated)) <= min(fmean(elo_losses(kind, rated)) + 0.005, 0.70)


def test_one_wide_spread_for_all_clubs_would_miss_the_bound():
    kind = Kind(SPREADS["little"], people=24)
    assert fmean(losses(rated_clubs(kind, SEEDS, FIXED["wide"]))) > 0.70


@pytest.mark.parametrize("loyalty", [0, 1])
def test_the_uncertainty_covers_the_true_skill_about_as_often_as_it_says(loyalty):
    kind = Kind(SPREADS["some"], people=200, loyalty=loyalty, evenings=15)
    within_one, within_two = coverage(rated_clubs(kind, 2))
    assert within_one == pytest.approx(0.68, abs=0.07)
    assert within_two == pytest.approx(0.95, abs=0.04)
