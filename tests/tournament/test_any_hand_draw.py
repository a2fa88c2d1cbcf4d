"""Any night, with protected seeds, clubs kept apart, and most draws out of a hat."""

import pytest
from msgspec.structs import replace

from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.handlers.due import due_draws
from mus.tournament.views.hat import hat_view
from tests.tournament import test_any_night as any_night
from tests.tournament.night import read


class HatMayhem(any_night.Mayhem):
    def __init__(self, plan, pairs, seed):
        super().__init__(plan, pairs, seed)
        while self.night.state.draws:
            self.night.do(c.Undraw("text:by hand"))
        stages = tuple(replace(stage, keep_clubs_apart=True) for stage in self.night.state.stages)
        self.night.do(c.Amend(stages=stages, draw="protected", auto_advance=pairs % 4 == 0))
        for pair in self.dice.sample(self.listed(), pairs // 3):
            self.night.do(c.AmendPair(pair, seed=self.dice.randint(1, 3)))

    def draw(self):
        """One ball at a time, so that trouble can fall between any two."""
        night, is_open = self.night, self.night.state.status == "open"
        hat = hat_view(night.state, read)
        if is_open and night.state.pair_count < self.pairs:
            night.enter()
        elif hat and hat.draw:
            command = c.StartTournament if is_open else c.Advance
            night.do(command(self.dice.randbytes(32).hex(), hat.draw))
            assert night.state.hand_draws[-1] == (hat.stage, hat.round)
        elif hat:
            night.do(c.DrawBall(self.dice.choice(hat.left).pair))
        elif (due := due_draws(night.state)) and self.dice.random() < 0.8:
            night.do(c.OpenHat(self.dice.choice(due).stage, self.dice.choice(["first", "last"])))
        else:
            super().draw()


@pytest.mark.parametrize("plan", any_night.PLANS)
def test_any_night_from_a_hat_finishes_and_can_be_rebuilt_and_verified(plan):
    by_hand = 0
    for pairs in (2, 4, 5, 7, 10):
        night = HatMayhem(plan, pairs, seed=0).run(troubles=6 + pairs, vigilant=False)
        any_night.assert_ended_well(night)
        any_night.assert_nobody_played_without_consent_voided(night)
        any_night.assert_history_gives_the_same(night)
        by_hand += sum(isinstance(event, e.DrawnByHand) for event in night.events)
    assert by_hand > 2
