"""Each usual shape at many sizes, with all that can go wrong."""

import pytest

from mus.tournament.views import event_view
from tests.tournament.invariants import (
    assert_ended_well,
    assert_history_gives_the_same,
    assert_nobody_played_without_consent_voided,
)
from tests.tournament.mayhem import Mayhem
from tests.tournament.night import read
from tests.tournament.plans import LINKED, PLANS

SIZES = (*range(2, 21), 31, 32, 33)
"""Every small field, and those around a full bracket."""


@pytest.mark.parametrize("plan", PLANS)
def test_any_night_finishes_and_can_be_rebuilt_and_verified(plan):
    for pairs in range(2, 14) if plan in LINKED else SIZES:
        night = Mayhem(plan, pairs, seed=0).run(troubles=4 + pairs // 3)
        assert_ended_well(night)
        assert_nobody_played_without_consent_voided(night)
        assert_history_gives_the_same(night)


@pytest.mark.parametrize("plan", PLANS)
def test_a_large_night_finishes_too(plan):
    night = Mayhem(plan, 131, seed=0).run(troubles=25, vigilant=False)
    assert_ended_well(night)
    assert "text:" not in str([event_view(event, read) for event in night.events])
