"""Give one match a table or a date: by the organiser's word, or by both pairs'."""

from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, perform
from mus.app.core.ids import is_friendly, match_scope
from mus.app.core.lookup import find_match, names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.tournaments.calendar.warnings import DateWarning, clash_warnings
from mus.app.tournaments.requests import Placement
from mus.rules.refusal import Conflict, Forbidden, Refusal
from mus.tournament.clashes import clashes_of
from mus.tournament.commands import PlaceFixture, ProposeDate
from mus.tournament.timetable import as_date

FURTHEST_PROPOSAL = timedelta(days=5 * 365)


class Proposal(Struct, frozen=True):
    scheduled_at: str | None


class PlacedMatch(ServedMatch, frozen=True, kw_only=True):
    warnings: list[DateWarning]


def place_fixture(context: RequestContext, match_id: str, placement: Placement) -> PlacedMatch:
    """Call a match to a table, give it a date, or book a table for that date."""
    scope = match_scope(match_id)
    roles.require_organiser(context, scope)
    if is_friendly(scope):
        raise Conflict("friendly", "a friendly has no table or date")

    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        now = as_date(unit.now)
        writer.decide(PlaceFixture(match_id, placement.table, placement.scheduled_at, now))
        writer.match_streams([match_id])

    return _placed(context, organise(context, scope, work), match_id)


def propose_date(context: RequestContext, match_id: str, proposal: Proposal) -> PlacedMatch:
    """Record a pair's proposal. The organiser's needs nobody's agreement."""
    scope, date = match_scope(match_id), proposal.scheduled_at
    if roles.organises(context.grant, scope):
        return place_fixture(context, match_id, Placement(scheduled_at=date))
    pair = _own_pair(context, match_id)

    def work(unit: UnitOfWork) -> None:
        if date and datetime.fromisoformat(date) > unit.now + FURTHEST_PROPOSAL:
            raise Refusal("date_too_far", "that date is more than five years away: check the year")
        writer = TournamentWriter(unit)
        writer.decide(ProposeDate(match_id, pair, date, as_date(unit.now)))
        writer.match_streams([match_id])

    return _placed(context, perform(context, scope, work), match_id, date)


def _own_pair(context: RequestContext, match_id: str) -> str:
    fixture = find_match(context.service, match_id).fixture
    side = roles.side_of(context.grant, fixture)
    if fixture is None or side is None:
        refusal = Forbidden("not_your_match", "a pair may propose a date only for its own match")
        roles.refuse(context, refusal)
    return fixture.pairs[side]


def _placed(
    context: RequestContext, done: CommitResult[None], match_id: str, proposed: str | None = None
) -> PlacedMatch:
    """The match, with the clashes that it has, or would have at the proposed date."""
    state = done.tournament
    fixture = state.fixtures[match_id]
    if proposed and proposed != fixture.scheduled_at:
        fixture = replace(fixture, scheduled_at=proposed, table=None)
    warnings = clash_warnings(state, clashes_of(state, fixture), names_in(context.service, state))
    return PlacedMatch(**asdict(committed_match(context, done, match_id)), warnings=warnings)
