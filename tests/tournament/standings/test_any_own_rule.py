"""Random nights under a club's own rule, or in tiers: each ends, verifies and can be rebuilt."""

import pytest

from mus.tournament import commands as c
from mus.tournament.views import standings_view
from tests.tournament import test_any_night as any_night
from tests.tournament.night import KNOCKOUT, LEAGUE, SWISS, read

TIERS = {"format": "tiers"}
PLANS = {
    "shared groups": lambda n: [
        LEAGUE | {"groups": max(1, n // 3), "qualifiers_total": max(2, n // 2)} | _rule("shared"),
        KNOCKOUT,
        LEAGUE | _rule("organiser") | {"from": {"stage": 1, "take": "rest"}},
    ],
    "swiss into tiers": lambda n: [
        SWISS | {"rounds": 2, "qualifiers": n} | _rule("organiser"),
        TIERS | {"tiers": 3, "rounds": 1 + n % 2},
    ],
    "tiers": lambda n: [TIERS | {"tiers": max(1, n // 3), "cycles": 3, "qualifiers": 1}, KNOCKOUT],
}


def _rule(ties):
    return {
        "rank_by": ["points", "stones_in_defeats"],
        "points": {"loss": 1, "win": 2},
        "ties": ties,
    }


class Deciding(any_night.Mayhem):
    """Decides each tie that holds the night up, in a random order."""

    def draw(self):
        for stage in standings_view(self.night.state, read).stages:
            for tie in (tie for tie in stage.ties if tie.waiting):
                order = tuple(self.dice.sample(tie.pairs, len(tie.pairs)))
                self.insist(c.DecideTie(stage.stage, order, "text:play-off"))
                return
        super().draw()


@pytest.mark.parametrize("plan", PLANS)
def test_any_night_under_an_own_rule_ends_well(plan, monkeypatch):
    monkeypatch.setitem(any_night.PLANS, plan, PLANS[plan])
    for pairs in range(2, 14):
        night = Deciding(plan, pairs, seed=0).run(troubles=4 + pairs // 2, vigilant=False)
        any_night.assert_ended_well(night)
        any_night.assert_nobody_played_without_consent_voided(night)
        any_night.assert_history_gives_the_same(night)
