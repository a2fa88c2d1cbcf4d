"""Date all the rounds of a stage, show what that would give, or take their dates away."""

from collections.abc import Iterator
from itertools import islice
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from mus.app.access.organising import organise, rehearse_organising
from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.slices import sliced
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.calendar.warnings import MOST_WARNINGS, DateWarning, clash_warnings
from mus.app.tournaments.calendar.zones import is_at_clock_change, offsets_of
from mus.app.tournaments.queries import readable_tournament
from mus.tournament.clashes import clashes_among, dated_matches
from mus.tournament.commands import DateStage
from mus.tournament.diary import with_own_date
from mus.tournament.state import Tournament
from mus.tournament.timetable import WEEKDAYS, Timetable, Weekday, as_date
from mus.tournament.views.dates import StageDates, stage_dates


class StageChoice(Struct, frozen=True):
    stage: int


class Scheduling(StageChoice, frozen=True):
    first: str
    timezone: str
    weekdays: tuple[Weekday, ...]
    skip: tuple[str, ...] = ()
    from_round: int = 1
    overwrite: bool = False


class ScheduleView(Struct, frozen=True):
    timezone: str | None
    stages: list[StageDates]


class DatedStage(StageDates, frozen=True):
    timezone: str | None
    warnings: list[DateWarning]


def get_schedule(context: RequestContext, tournament_id: str) -> ScheduleView:
    state = readable_tournament(context, tournament_id)
    stages = [stage_dates(state, number) for number in range(1, len(state.stages) + 1)]
    return ScheduleView(state.timezone or None, stages)


def schedule_stage(
    context: RequestContext, tournament_id: str, request: Scheduling, *, dry_run: bool = False
) -> DatedStage:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(_command(writer.state, request, as_date(unit.now)))

    def trial(unit: UnitOfWork, writer: TournamentWriter) -> Tournament:
        work(unit, writer)
        return writer.state

    if dry_run:
        return _shown(context, rehearse_organising(context, tournament_id, trial), request.stage)
    return _shown(context, organise(context, tournament_id, work).tournament, request.stage)


def unschedule_stage(context: RequestContext, tournament_id: str, which: StageChoice) -> DatedStage:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(DateStage(which.stage, (), writer.state.timezone, None, as_date(unit.now)))

    return _shown(context, organise(context, tournament_id, work).tournament, which.stage)


def _command(state: Tournament, request: Scheduling, now: str) -> DateStage:
    weekdays = tuple(day for day in WEEKDAYS if day in request.weekdays)
    new = Timetable(request.from_round, request.first, weekdays, tuple(sorted({*request.skip})), ())
    new = replace(new, offsets=tuple(offsets_of(new, ZoneInfo(request.timezone))))
    standing = state.diary.timetables.get(request.stage, ())
    earlier = (each for each in standing if each.from_round < new.from_round)
    overwrite_from = new.from_round if request.overwrite else None
    return DateStage(request.stage, (*earlier, new), request.timezone, overwrite_from, now)


def _shown(context: RequestContext, state: Tournament, stage: int) -> DatedStage:
    dates, read = stage_dates(state, stage), names_in(context.service, state)
    clashes = clashes_among(state, sliced(dated_matches(state)))
    warnings = [*_clock_changes(state, dates), *_own_dates(state, stage)]
    warnings += clash_warnings(state, clashes, read)
    return DatedStage(stage, dates.rounds, state.timezone or None, warnings)


def _clock_changes(state: Tournament, dates: StageDates) -> Iterator[DateWarning]:
    shown = {each.round: each.scheduled_at for each in dates.rounds}
    for timetable in state.diary.timetables[dates.stage][-1:]:
        for number, local in timetable.local_times():
            if number in shown and is_at_clock_change(local, ZoneInfo(state.timezone)):
                detail = (
                    f"the clocks change at the time of round {number}: it is at {shown[number]}"
                )
                yield DateWarning("clocks_change", detail, round=number)


def _own_dates(state: Tournament, stage: int) -> Iterator[DateWarning]:
    for each in islice(with_own_date(state, stage), MOST_WARNINGS):
        detail = f"match {each.number} keeps its own date, {each.scheduled_at}"
        yield DateWarning("own_date_kept", detail, (each.id,))
