"""Plays a night with all that can go wrong, in seeded random order."""

import random
from contextlib import suppress
from datetime import UTC, datetime

from msgspec.structs import replace

from mus.rules.refusal import Conflict
from mus.rules.results import walkover
from mus.tournament import commands as c
from mus.tournament import events as e
from tests.tournament.invariants import assert_hall_is_in_order, assert_schedule_is_in_step
from tests.tournament.night import Night, win
from tests.tournament.plans import PLANS


class Mayhem:
    pace = 0.15
    """The chance of trouble at each step. At a slow pace it is left for the later stages."""

    def __init__(self, plan, pairs, seed):
        self.dice, self.pairs = random.Random(f"{plan} {pairs} {seed}"), pairs
        self.night = self.open_night(plan)
        self.troubles = [self.correct] * 5 + [self.withdraw, self.reinstate, self.come_late]
        self.troubles += [self.swap, self.move, self.undraw, self.reopen, self.remove, self.restore]

    def open_night(self, plan):
        dice, pairs = self.dice, self.pairs
        return Night(
            pairs,
            *PLANS[plan](pairs),
            seed=dice.getrandbits(64),
            draw=dice.choice(["random", "seeded"]),
            clubs=[dice.choice([None, "text:A", "text:B"]) for _ in range(pairs)],
            tables=dice.choice([0, 1, 3, pairs]),
            auto_advance=dice.random() < 0.7,
        )

    def run(self, troubles, vigilant=True):
        for _ in range(20_000):
            over = self.night.state.status == "finished"
            if over and not troubles:
                return self.night
            if troubles and (over or self.dice.random() < self.pace):
                troubles -= 1
                self.start_a_clock()
                with suppress(Conflict):
                    self.dice.choice(self.troubles)()
            else:
                self.step()
            if vigilant:
                self.check()
        raise AssertionError("the tournament never finished")

    def check(self):
        assert_hall_is_in_order(self.night)
        assert_schedule_is_in_step(self.night)

    def start_a_clock(self):
        """Time the latest round. No clock outlives its round's matches."""
        state = self.night.state
        assert {key[:2] for key in state.clocks} <= set(state.rounds)
        latest = max(state.rounds, default=None)
        if latest and (*latest, None) not in state.clocks:
            self.night.do(c.SetClock(*latest, "start", datetime(2027, 3, 5, 19, tzinfo=UTC), 50))

    def step(self):
        """Take one match one step on, so that trouble can fall between any two steps."""
        waiting = self.night.fixtures("scheduled", "playing", "finished")
        if not waiting:
            self.draw()
            return
        fixture = self.dice.choice(waiting)
        if fixture.status == "finished":
            self.night.settle(fixture.id, fixture.outcome or fixture.provisional)
        elif fixture.status == "scheduled" and self.dice.random() < 0.4:
            self.night.do(c.BeginFixture(fixture.id))
        elif self.dice.random() < 0.3:
            self.night.do(c.ConcludeFixture(fixture.id, self.outcome(fixture)))
        else:
            self.night.settle(fixture.id, self.outcome(fixture))

    def draw(self):
        seed = self.dice.randbytes(32).hex()
        if self.night.state.status != "open":
            self.night.do(c.Advance(seed))
            return
        while self.night.state.pair_count < self.pairs:
            self.night.enter()
        self.night.do(c.StartTournament(seed))

    def outcome(self, fixture):
        if self.dice.random() < 0.08:
            return walkover(fixture.rules, self.dice.choice([(0,), (1,), (0, 1)]))
        stones = self.dice.choice([None, ((40, self.dice.randrange(40)),) * 2])
        return win(self.dice.randrange(2), (2, self.dice.randrange(2)), stones)

    def insist(self, command):
        """Play is voided only by name, and not at all if the draw is kept."""
        named = []
        try:
            events = self.night.do(command)
        except Conflict as conflict:
            if conflict.code != "would_void":
                raise
            keeping = hasattr(command, "keep_draw") and self.dice.random() >= 0.6
            named = [] if keeping else conflict.params["matches"]
            consent = {"keep_draw": True} if keeping else {"void": tuple(named)}
            events = self.night.do(replace(command, **consent))
        voided = [event.match for event in events if isinstance(event, e.FixtureVoided)]
        assert [match for match in voided if self.night.state.fixtures[match].begun] == named

    def correct(self):
        if decided := self.night.fixtures("finished", "settled"):
            fixture = self.dice.choice(decided)
            outcome = self.outcome(fixture) if self.dice.random() < 0.8 else None
            self.insist(c.ConcludeFixture(fixture.id, outcome, "text:misread"))

    def reopen(self):
        if decided := self.night.fixtures("finished", "settled"):
            match = self.dice.choice(decided).id
            self.insist(c.ConcludeFixture(match, None, "text:wrong table"))
            self.night.do(self.dice.choice([c.ResetFixture, c.ReplaceFixture])(match))

    def undraw(self):
        self.insist(c.Undraw("text:wrong format"))

    def remove(self):
        if len(self.listed()) > 2:
            self.night.do(c.RemovePair(self.any_pair()))
            if self.dice.random() < 0.3:
                self.restore()

    def restore(self):
        if removed := [pair.id for pair in self.night.state.pairs.values() if pair.removal]:
            self.night.do(c.RestorePair(self.dice.choice(removed)))

    def listed(self):
        return [pair.id for pair in self.night.state.listed_pairs]

    def any_pair(self):
        return self.dice.choice(self.listed())

    def withdraw(self):
        annul, disqualified = self.dice.random() < 0.4, self.dice.random() < 0.2
        self.insist(c.Withdraw(self.any_pair(), annul=annul, disqualified=disqualified))

    def reinstate(self):
        if away := [pair for pair in self.listed() if pair in self.night.state.withdrawn]:
            self.insist(c.Reinstate(self.dice.choice(away), replay=self.dice.random() < 0.6))

    def come_late(self):
        self.night.enter()

    def swap(self):
        pairs = self.dice.sample(self.listed(), 2)
        self.night.do(c.SwapPairs(tuple(pairs), "text:family"))

    def move(self):
        if (live := self.night.live()) and self.night.state.tables:
            table = self.dice.randint(1, self.night.state.tables)
            self.night.do(c.PlaceFixture(self.dice.choice(live).id, table))
