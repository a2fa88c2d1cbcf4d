"""Every format at every size, with all that can go wrong, in seeded random order."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from msgspec import json
from msgspec.structs import replace

from mus.rules.refusal import Conflict
from mus.rules.results import walkover
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.decider import evolve
from mus.tournament.formats import format_of
from mus.tournament.intake import sent_on
from mus.tournament.play import StagePlay
from mus.tournament.replay import first_fault
from mus.tournament.views import bracket_view, event_view, standings_view
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, read, win

REST = {"from": {"stage": 1, "take": "rest"}}
REST_OF_2 = {"stage": 2, "take": "rest"}
PLANS = {
    "knockout": lambda n: [KNOCKOUT | {"third_place": n % 2 == 0}],
    "double": lambda n: [DOUBLE | {"reset": n % 3 > 0}],
    "league": lambda n: [LEAGUE | {"groups": max(1, n // 5), "legs": 1 + (n < 12) * (n % 2)}],
    "swiss": lambda n: [SWISS | {"rounds": 4}],
    "ceros": lambda n: [CEROS | {"lives": 1 + n % 3}],
    "knockout and consolation": lambda n: [KNOCKOUT, [KNOCKOUT, SWISS][n % 2] | REST],
    "groups and two brackets": lambda n: [
        LEAGUE | {"groups": max(1, n // 4), "qualifiers": 2},
        KNOCKOUT,
        [DOUBLE, CEROS][n % 2] | REST,
    ],
    "three stages": lambda n: [
        [SWISS | {"rounds": 2}, CEROS][n % 2] | {"qualifiers": max(2, n // 2)},
        LEAGUE | {"groups": max(1, n // 8), "qualifiers_total": max(2, n // 5)},
        KNOCKOUT | {"third_place": True},
    ],
}
LINKED = {
    "ceros with B and C groups": lambda n: [
        CEROS | {"lives": 1 + n % 2},
        CEROS | {"from": {"take": "rest", **({"until_round": 3} if n % 3 else {})}},
        [CEROS | {"lives": 1}, KNOCKOUT][n % 2] | {"from": {"take": "rest", "until_round": 2}},
    ],
    "ceros, dropouts and semi-finals": lambda n: [
        CEROS | {"qualifiers": 3, "rounds": 3 + n % 3},
        [CEROS | {"lives": 3, "carry": True}, KNOCKOUT, CEROS | {"rounds": 2}][n % 3]
        | {"from": {"take": "rest", "until_round": 2 + n % 4}},
        KNOCKOUT | {"from": {"stage": 1}},
    ],
    "places and a second chance": lambda n: [
        LEAGUE | {"groups": max(1, n // 5)},
        KNOCKOUT | {"qualifiers": 1 + n % 3, "from": {"places": [2, 3]}},
        [SWISS | {"rounds": 2}, CEROS | {"lives": 3}, KNOCKOUT][n % 3]
        | {"carry": True, "from": [{"stage": 1, "places": [1, 1]}, {"stage": 2}]},
        KNOCKOUT | {"from": [{"stage": 1, "group": 1, "places": [4, 9]}, REST_OF_2]},
    ],
}
"""Plans of many stages, which are costly enough to be tried at fewer sizes."""

PLANS |= LINKED


class Mayhem:
    def __init__(self, plan, pairs, seed):
        self.dice = dice = random.Random(f"{plan} {pairs} {seed}")
        self.pairs = pairs
        self.night = Night(
            pairs,
            *PLANS[plan](pairs),
            seed=dice.getrandbits(64),
            draw=dice.choice(["random", "seeded"]),
            clubs=[dice.choice([None, "text:A", "text:B"]) for _ in range(pairs)],
            tables=dice.choice([0, 1, 3, pairs]),
            auto_advance=dice.random() < 0.7,
        )
        self.troubles = [self.correct] * 5 + [self.withdraw, self.reinstate, self.come_late]
        self.troubles += [self.swap, self.move, self.undraw, self.reopen, self.remove, self.restore]

    def run(self, troubles, vigilant=True):
        for _ in range(20_000):
            over = self.night.state.status == "finished"
            if over and not troubles:
                return self.night
            if troubles and (over or self.dice.random() < 0.15):
                troubles -= 1
                self.start_a_clock()
                with suppress(Conflict):
                    self.dice.choice(self.troubles)()
            else:
                self.step()
            if vigilant:
                assert_hall_is_in_order(self.night)
                assert_schedule_is_in_step(self.night)
        pytest.fail("the tournament never finished")

    def start_a_clock(self):
        """Time the latest round. No clock outlives its round's matches."""
        state = self.night.state
        assert {key[:2] for key in state.clocks} <= set(state.schedule.rounds)
        latest = max(state.schedule.rounds, default=None)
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


def assert_hall_is_in_order(night):
    live = night.live()
    seated = [fixture for fixture in live if fixture.table]
    assert len({fixture.table for fixture in seated}) == len(seated)
    assert len({pair for fixture in seated for pair in fixture.pairs}) == 2 * len(seated)
    assert all(night.state.at_table(fixture.table) == fixture for fixture in seated)
    assert not any(set(night.state.withdrawn).intersection(fixture.pairs) for fixture in live)
    if len(seated) < night.state.tables:
        busy = {pair for f in live if f.table or f.status == "playing" for pair in f.pairs}
        assert all(busy.intersection(fixture.pairs) for fixture in live)


def assert_schedule_is_in_step(night):
    schedule, rounds, paths, void = night.state.schedule, defaultdict(tuple), defaultdict(tuple), {}
    for f in night.state.fixtures.values():
        if f.status == "void":
            void[f.number] = f.id
            continue
        rounds[f.stage, f.round] += (f.id,)
        for pair in f.pairs:
            paths[pair] += (f.id,)
    assert (schedule.rounds, schedule.paths, schedule.void) == (rounds, paths, void)


def assert_ended_well(night):
    state = night.state
    assert not night.live()
    ranked = [row["pair"] for row in night.standings()["final"]]
    drawn = [p.id for p in state.listed_pairs if not p.withdrawn or p.id in night.draw().pairs]
    assert sorted(ranked) == sorted(drawn)
    removed = [f'"{pair.id}"' for pair in state.pairs.values() if pair.removal]
    shown = json.encode([night.standings(), night.bracket()]).decode()
    assert not any(pair in shown for pair in removed)
    for stage in state.drawn:
        play = StagePlay.of(state, stage)
        slots = format_of(play).slots(play)
        wanted = {slot.key: set(slot.pairs) for slot in slots if slot.pairs}
        assert wanted == {f.slot: set(f.pairs) for f in night.fixtures(stage=stage)}
        rounds = Counter((f.round, pair) for f in play.fixtures for pair in f.pairs)
        assert set(rounds.values()) <= {1}
    for source in state.drawn:
        sent = [sent_on(state, source, [later]).keys() for later in state.followers(source)]
        assert sum(map(len, sent)) == len(set().union(*sent))


def assert_nobody_played_without_consent_voided(night):
    consented = {match for event in night.events for match in getattr(event, "void", ())}
    consented |= {event.match for event in night.events if isinstance(event, e.FixtureReplaced)}
    assert {f.id for f in night.fixtures("void") if f.begun} == consented


def assert_history_gives_the_same(night):
    stored = [json.decode(json.encode(event), type=type(event)) for event in night.events]
    state = None
    for event in stored:
        state = evolve(state, event)
    assert standings_view(state, read) == standings_view(night.state, read)
    assert bracket_view(state, read) == bracket_view(night.state, read)
    assert first_fault(stored) is None


@pytest.mark.parametrize("plan", PLANS)
def test_any_night_finishes_and_can_be_rebuilt_and_verified(plan):
    for pairs in range(2, 14 if plan in LINKED else 41):
        night = Mayhem(plan, pairs, seed=0).run(troubles=4 + pairs // 3)
        assert_ended_well(night)
        assert_nobody_played_without_consent_voided(night)
        assert_history_gives_the_same(night)


@pytest.mark.parametrize("plan", PLANS)
def test_a_large_night_finishes_too(plan):
    night = Mayhem(plan, 131, seed=0).run(troubles=25, vigilant=False)
    assert_ended_well(night)
    assert "text:" not in str([event_view(event, read) for event in night.events])
