"""The bounds that the model was chosen by, on a few of the study's clubs."""

import pytest

from tests.association.ratings.clubs import Kind
from tests.association.ratings.study import FIXED, SPREADS, measure, unfitted

SEEDS = 6


@pytest.mark.parametrize("skill", SPREADS)
def test_later_matches_are_forecast_about_as_well_as_by_a_tuned_elo(skill):
    found = measure(Kind(SPREADS[skill], people=24, drift=0.3, turnover=0.2), SEEDS)
    assert found.ours <= min(found.elo + 0.005, 0.70)


def test_one_setting_for_all_clubs_would_miss_the_bound():
    assert unfitted(Kind(SPREADS["little"], people=24), FIXED["wide"], SEEDS) > 0.70


@pytest.mark.parametrize("loyalty", [0, 1])
def test_the_uncertainty_covers_the_true_skill_as_often_as_it_says(loyalty):
    found = measure(Kind(SPREADS["much"], loyalty=loyalty, evenings=20), SEEDS)
    assert 0.6 <= found.within_one <= 0.78
    assert 0.91 <= found.within_two <= 0.99
