"""Date a stage's rounds, let two pairs agree on a date, and take note that a date has come."""

from mus.rules.refusal import Conflict, Forbidden, Refusal
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.diary import next_alarm, waits_for_date
from mus.tournament.fixture import Fixture
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.tables import fill_tables, unseat
from mus.tournament.timetable import date_of_round


def date_stage(decision: Decision, command: c.DateStage) -> None:
    stage, timetables = command.stage, command.timetables
    if not 1 <= stage <= len(decision.state.stages):
        raise Refusal("no_such_stage", "there is no stage {stage}", stage=stage)
    for each in timetables:
        date_of_round([each], each.from_round)  # So that none is stored that cannot be read.
    zone, overwrite_from = command.timezone, command.overwrite_from
    decision.emit(e.StageDated(stage, timetables, zone, overwrite_from, command.now))
    _free_tables_of_the_put_off(decision)


def propose_date(decision: Decision, command: c.ProposeDate) -> None:
    fixture, date = decision.state.fixture(command.match), command.scheduled_at
    _check_proposal(fixture, command)
    side = fixture.pairs.index(command.pair)
    if fixture.proposals[side] == date:
        return
    decision.emit(e.DateProposed(fixture.id, command.pair, date, command.now))
    if date and date == fixture.proposals[1 - side]:
        decision.emit(e.DateAgreed(fixture.id, date, command.now))
        _free_tables_of_the_put_off(decision)


def reach_time(decision: Decision, command: c.ReachTime) -> None:
    alarm = next_alarm(decision.state.diary)
    if alarm and alarm <= command.now:
        decision.emit(e.TimeReached(command.now))
        fill_tables(decision)


def _check_proposal(fixture: Fixture, command: c.ProposeDate) -> None:
    if command.pair not in fixture.pairs:
        raise Forbidden("not_your_match", "a pair may propose a date only for its own match")
    if not fixture.unplayed:
        raise Conflict("match_begun", "this match has begun or is over, so its date stands")
    if command.scheduled_at and command.scheduled_at <= command.now:
        raise Refusal("date_passed", "that date has passed: propose one that is still to come")


def _free_tables_of_the_put_off(decision: Decision) -> None:
    state = decision.state
    for _, match in sorted(state.hall.seated.items()):
        was, fixture = decision.before.fixtures[match], state.fixtures[match]
        if fixture.scheduled_at != was.scheduled_at and waits_for_date(state, fixture):
            unseat(decision, match)
    fill_tables(decision)
