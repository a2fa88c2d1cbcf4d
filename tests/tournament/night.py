"""Drives the tournament decider as the app does. Pairs are called by their number of entry."""

from msgspec import convert

from mus.rules.outcome import Outcome
from mus.rules.results import walkover
from mus.rules.views.events import plain
from mus.tournament import commands as c
from mus.tournament.decider import decide, evolve
from mus.tournament.stage import Stage
from mus.tournament.views import bracket_view, standings_view

KNOCKOUT = {"format": "single_elimination"}
DOUBLE = {"format": "double_elimination"}
LEAGUE = {"format": "round_robin"}
SWISS = {"format": "swiss"}
CEROS = {"format": "ceros"}


def read(ref):
    return ref.removeprefix("text:")


def pair_id(number):
    return f"t-p{number}"


def number(pair):
    return int(pair.removeprefix("t-p"))


def numbers(fixture):
    return tuple(sorted(map(number, fixture.pairs)))


def stages(*listed):
    return convert(listed, tuple[Stage, ...])


def win(side, games=(2, 0), stones=None):
    """`games` and `stones` are given with the winner's first."""
    turn = -1 if side else 1
    return Outcome(side, games[::turn], stones and tuple(game[::turn] for game in stones))


class Night:
    def __init__(self, pairs, *plan, start=True, clubs=None, seed=1, **settings):
        self.state, self.events = None, []
        settings = {"draw": "seeded", "stages": stages(*plan or [KNOCKOUT]), **settings}
        self.do(c.Create("t", "text:Cup", f"{seed:064x}", **settings))
        for index in range(pairs):
            self.enter(club=clubs and clubs[index])
        if start:
            self.do(c.StartTournament())

    def do(self, command):
        events = decide(self.state, command)
        for event in events:
            self.state = evolve(self.state, event)
        self.events += events
        return events

    def enter(self, **details):
        n = len(self.state.pairs) + 1
        return self.do(c.EnterPairs((c.Entry((f"text:Ane {n}", f"text:Jon {n}"), **details),)))

    def fixtures(self, *statuses, **where):
        statuses = statuses or ("scheduled", "playing", "finished", "settled")
        found = [fixture for fixture in self.state.fixtures.values() if fixture.status in statuses]
        for field, value in where.items():
            found = [fixture for fixture in found if getattr(fixture, field) == value]
        return found

    def live(self, **where):
        return self.fixtures("scheduled", "playing", **where)

    def meetings(self, *statuses, **where):
        return [numbers(fixture) for fixture in self.fixtures(*statuses, **where)]

    def between(self, first, second, **where):
        both = tuple(sorted((first, second)))
        return [f for f in self.fixtures(**where) if numbers(f) == both][-1]

    def begin(self, first, second):
        match = self.between(first, second).id
        self.do(c.BeginFixture(match))
        return match

    def settle(self, match, outcome):
        revision = self.state.fixtures[match].settled_revision + 1
        return self.do(c.SettleFixture(match, outcome, revision, "hash"))

    def result(self, fixture, outcome, **consent):
        events = self.do(c.BeginFixture(fixture.id))
        events += self.do(c.ConcludeFixture(fixture.id, outcome, **consent))
        return events + self.settle(fixture.id, outcome)

    def beat(self, winner, loser, games=(2, 0), stones=None, stage=None, **consent):
        """Enter the result of the two pairs' latest match, or correct it."""
        fixture = self.between(winner, loser, **{"stage": stage} if stage else {})
        side = fixture.pairs.index(pair_id(winner))
        return self.result(fixture, win(side, games, stones), **consent)

    def absent(self, first, second, *away):
        fixture = self.between(first, second)
        sides = tuple(sorted(fixture.pairs.index(pair_id(pair)) for pair in away))
        return self.result(fixture, walkover(fixture.rules, sides))

    def play_out(self, **where):
        """The pair entered first wins every match."""
        while live := self.live(**where):
            for fixture in live:
                self.result(fixture, win(fixture.pairs.index(pair_id(numbers(fixture)[0]))))
        return self

    def standings(self):
        return plain(standings_view(self.state, read))

    def bracket(self):
        return plain(bracket_view(self.state, read))

    def rows(self, stage=1, group=1):
        rows = self.standings()["stages"][stage - 1]["groups"][group - 1]["rows"]
        return {number(row["pair"]): row for row in rows}

    def slots(self, stage=1):
        rounds = self.bracket()["stages"][stage - 1]["rounds"]
        return {slot["slot"]: slot for round_ in rounds for slot in round_["slots"]}

    def final(self):
        return {number(row["pair"]): row["rank"] for row in self.standings()["final"]}

    def draw(self, stage=1):
        return self.state.drawn[stage].draw
