"""Random plans from all the parts that regulations ask for, with all that can go wrong.

`SEEDS=1000:4000 pytest tests/tournament/test_any_plan.py` plays those seeds instead.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from mus.app.core.read_models import project_tournament
from mus.rules.refusal import Conflict, Refusal
from mus.rules.results import BareResult, read_result
from mus.tournament import commands as c
from mus.tournament.handlers.due import due_draws
from mus.tournament.links import is_rolling, links_to
from mus.tournament.memo import Memo
from mus.tournament.timetable import Timetable, as_date
from mus.tournament.views import event_view, standings_view
from mus.tournament.views.hat import hat_view
from tests.tournament import invariants
from tests.tournament.mayhem import Mayhem
from tests.tournament.night import Night, read, win
from tests.tournament.plans import any_plan

SEEDS = range(*map(int, os.environ.get("SEEDS", "0:40").split(":")))
FRIDAYS = Timetable(1, "2027-03-05T20:00", ("fri",), (), ((1, 3600),))
PARTS = """
    single_elimination double_elimination round_robin swiss ceros tiers
    rank_by points lots shared organiser name carry keep_clubs_apart minutes lateness
    sources places group until_round rolling ceros.rounds single_elimination.qualifiers
    protected either unnamed reserve unfinished absent booked alone void keep_draw
    DrawnByHand BallPutBack TieDecided TieReopened ClockSet StageDated DateAgreed TimeReached
    ResultUpheld PlayerReplaced PairWithdrawn PairReinstated PairAdmitted PairRemoved PairRestored
    PairsSwapped FixtureCorrected FixtureReset FixtureReplaced DrawTakenBack DrawKept
    QualifiersChanged TournamentReopened
"""


class AnyPlan(Mayhem):
    """Adds the draws, ties, entries, reports, clocks and dates of any regulations."""

    def __init__(self, seed):
        self.now, self.memo = datetime(2027, 3, 1, 19, tzinfo=UTC), Memo()
        super().__init__("any", 3 + seed % 9 + seed % 7 // 6 * 8, seed)
        self.pace = self.dice.choice([0.03, 0.1, 0.3])
        self.by_hand = self.dice.choice([0, 0, 0.8])
        self.troubles += [self.overturn] * 5 + [self.reopen, self.decide_tie, self.reopen_tie]
        self.troubles += [self.switch_auto_advance]
        self.asides = [self.report, self.report, self.substitute, self.set_clock]
        if self.dice.random() < 0.4:
            self.asides += [self.date_stage, self.place, self.propose] + [self.let_time_pass] * 3

    def open_night(self, _):
        dice = self.dice
        night = Night(
            0,
            *any_plan(dice, self.pairs),
            start=False,
            seed=dice.getrandbits(64),
            draw=dice.choice(["random", "seeded", "protected"]),
            tables=dice.choice([0, 1, 3, self.pairs]),
            auto_advance=dice.random() < 0.6,
            reporting=dice.choice(["both", "either"]),
        )
        for number in range(self.pairs):
            night.enter(
                name=f"text:Bar {number}",
                unnamed=dice.random() < 0.2,
                club=dice.choice([None, "text:A", "text:B"]),
                seed=dice.choice([None, None, dice.randint(1, 4)]),
                group=dice.choice([None] * 8 + [1]),
                reserve=dice.choice([None, f"text:Miren {number}"]),
            )
        return night

    def step(self):
        if self.night.live() and self.dice.random() < 0.25:
            with suppress(Conflict):
                self.dice.choice(self.asides)()
        else:
            super().step()

    def check(self):
        super().check()
        invariants.assert_no_pair_is_in_two_stages(self.night)
        invariants.assert_diary_is_in_step(self.night)
        if not any(f.corrections or f.status == "void" for f in self.night.state.fixtures.values()):
            invariants.assert_no_pair_plays_in_two_stages(self.night)
        if self.dice.random() < 0.04:
            self.compare_read_models()

    def compare_read_models(self):
        """Project as a worker does, from its last pass, and as a rebuild does, from nothing."""
        state, self.memo = self.night.state, Memo(self.memo)
        assert project_tournament(state, read, self.memo) == project_tournament(state, read, Memo())
        self.memo.close()

    def draw(self):
        """One ball at a time, so that trouble can fall between any two."""
        night, is_open = self.night, self.night.state.status == "open"
        if is_open and night.state.pair_count < self.pairs:
            night.enter()
        elif hat := hat_view(night.state, read):
            self.use_hat(hat, c.StartTournament if is_open else c.Advance)
        elif (due := due_draws(night.state)) and self.dice.random() < self.by_hand:
            night.do(c.OpenHat(self.dice.choice(due).stage, self.dice.choice(["first", "last"])))
        elif waiting := [(stage, tie) for stage, tie in self.ties() if tie.waiting]:
            self.put_in_order(*waiting[0])
        else:
            self.draw_by_lot()

    def draw_by_lot(self):
        """If the groups that pairs chose leave another too small, the choices are dropped."""
        try:
            super().draw()
        except Refusal as refusal:
            chosen = [pair.id for pair in self.night.state.listed_pairs if pair.group]
            if refusal.code != "groups_do_not_fit" or not chosen:
                raise
            self.night.do(c.AmendPair(chosen[0], group=None))

    def use_hat(self, hat, confirm):
        if hat.out and self.dice.random() < 0.05:
            self.night.do(c.PutBallBack(hat.out[-1].pair))
        elif hat.draw:
            self.night.do(confirm(self.dice.randbytes(32).hex(), hat.draw))
            assert (hat.stage, None if hat.round == 1 else hat.round) in self.night.state.hand_draws
        else:
            self.night.do(c.DrawBall(self.dice.choice(hat.left).pair))

    def overturn(self):
        """Change a winner in a stage that others have been drawn from, now or after a while."""
        state = self.night.state
        if decided := [f for f in self.night.fixtures("settled") if state.followers(f.stage)]:
            fixture = self.dice.choice(decided)
            outcome = self.dice.choice([None, win(int(not fixture.outcome.winner))])
            self.insist(c.ConcludeFixture(fixture.id, outcome, "text:misread"))
            if self.dice.random() < 0.3:
                self.overturn()

    def switch_auto_advance(self):
        self.night.do(c.Amend(auto_advance=not self.night.state.auto_advance))

    def ties(self):
        stages = standings_view(self.night.state, read).stages
        return [(stage.stage, tie) for stage in stages for tie in stage.ties]

    def put_in_order(self, stage, tie):
        order = tuple(self.dice.sample(tie.pairs, len(tie.pairs)))
        self.insist(c.DecideTie(stage, order, "text:play-off"))
        if self.dice.random() < 0.3:
            self.reopen_tie()

    def decide_tie(self):
        if ties := self.ties():
            self.put_in_order(*self.dice.choice(ties))

    def reopen_tie(self):
        drawn = sorted(self.night.state.drawn.items())
        if orders := [(stage, order) for stage, each in drawn for order in each.tie_orders]:
            self.insist(c.ReopenTie(*self.dice.choice(orders), "text:misheard"))

    def outcome(self, fixture):
        if self.dice.random() > 0.15:
            return super().outcome(fixture)
        games = [(40, 12), (31, 40)][: self.dice.randrange(3)]
        as_it_stands = BareResult(stones=[*games, self.dice.sample(range(40), 2)])
        return read_result(fixture.rules, as_it_stands, None, allow_short=False, time_is_up=True)

    def report(self):
        """One pair reports. Where that counts at once, the other may object in vain."""
        night, fixture = self.night, self.dice.choice(self.night.live())
        teller, other = self.dice.sample(fixture.pairs, 2)
        told, alone = self.outcome(fixture), night.state.reporting == "either"
        night.do(c.ReportResult(fixture.id, teller, told, alone))
        if alone:
            night.do(c.ConcludeFixture(fixture.id, told))
            night.do(c.ReportResult(fixture.id, other, self.outcome(fixture)))
            night.do(c.UpholdResult(fixture.id))

    def substitute(self):
        pair = self.night.state.pairs[self.any_pair()]
        if pair.unnamed:
            self.night.do(c.AmendPair(pair.id, player_names=("text:Pilar", "text:Millán")))
        elif reserve := pair.reserve:
            leaving = self.dice.choice(pair.players).id
            self.night.do(c.ReplacePlayer(pair.id, leaving, reserve.name, returning=reserve.id))

    def set_clock(self):
        fixture = self.dice.choice(self.night.live())
        action = self.dice.choice(["start", "pause", "resume", "extend"])
        minutes = 5 if action in ("start", "extend") else None
        match = self.dice.choice([None, fixture.id])
        self.night.do(c.SetClock(fixture.stage, fixture.round, action, self.now, minutes, match))

    def any_date(self):
        return as_date(self.now + timedelta(hours=self.dice.randint(1, 72)))

    def date_stage(self):
        stage = self.dice.randint(1, len(self.night.state.stages))
        timetables, overwrite = self.dice.choice([(), (FRIDAYS,)]), self.dice.choice([None, 2])
        self.night.do(c.DateStage(stage, timetables, "Europe/Madrid", overwrite, as_date(self.now)))

    def place(self):
        command = c.PlaceFixture(self.dice.choice(self.night.live()).id, now=as_date(self.now))
        date = {"scheduled_at": self.dice.choice([None, self.any_date(), self.any_date()])}
        table = {"table": self.dice.randint(0, self.night.state.tables) or None}
        self.night.do(replace(command, **self.dice.choice([date, table, date | table])))

    def propose(self):
        fixture, date = self.dice.choice(self.night.live()), self.any_date()
        for pair in fixture.pairs[self.dice.randrange(2) :]:
            self.night.do(c.ProposeDate(fixture.id, pair, date, as_date(self.now)))

    def let_time_pass(self):
        self.now += timedelta(hours=self.dice.randint(1, 48))
        in_play = {f.id: f.table for f in self.night.state.playing if f.table}
        self.night.do(c.ReachTime(as_date(self.now)))
        assert in_play == {match: self.night.state.fixtures[match].table for match in in_play}


def play(seed):
    mayhem = AnyPlan(seed)
    night = mayhem.run(troubles=seed % 5 * 5)
    mayhem.compare_read_models()
    invariants.assert_ended_well(night)
    invariants.assert_nobody_played_without_consent_voided(night)
    invariants.assert_history_gives_the_same(night)
    assert "text:" not in str([event_view(event, read) for event in night.events])
    return night


def parts_of(night):
    """The options of the stages in which a match was played, and the kinds of event."""
    state = night.state
    yield from (state.draw, state.reporting)
    for number in {fixture.stage for fixture in night.fixtures()}:
        stage, links = state.stages[number - 1], links_to(state.stages, number)
        options = _given(stage)
        yield from (stage.format, stage.ties, *options, *(f"{stage.format}.{o}" for o in options))
        yield from (option for link in links for option in _given(link))
        yield from ["sources"] * (len({link.source for link in links}) > 1)
        yield from ["rolling"] * is_rolling(state.stages, number)
    for event in night.events:
        yield type(event).__name__
        yield from {"unnamed", "reserve", "booked", "alone", "void", "keep_draw"} & _given(event)
    for fixture in night.fixtures():
        yield from _given(fixture.outcome)


def _given(struct):
    return {field for field in struct.__struct_fields__ if getattr(struct, field)}


def test_any_plan_finishes_ranks_everyone_once_verifies_and_equals_its_rebuild():
    reached = set()
    for seed in SEEDS:
        try:
            reached.update(parts_of(play(seed)))
        except Exception as error:
            error.add_note(f"SEEDS={seed}:{seed + 1} plays this night again")
            raise
    assert len(SEEDS) < 40 or set(PARTS.split()) - reached == set()
