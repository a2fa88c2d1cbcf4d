"""Say who may change a result that stands, by whatever means."""

from datetime import datetime

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.audit.rights import GRACE
from mus.rules.commands import Command, Reopen, Undo
from mus.rules.refusal import Forbidden, Refusal
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament


class Correction(Struct, frozen=True, kw_only=True):
    """What goes with a request that may change a result."""

    reason: str | None = None
    void: tuple[str, ...] = ()
    """The matches already begun that the caller agrees to void."""
    keep_draw: bool = False


NO_CORRECTION = Correction()


def require_right_to_change(
    unit: UnitOfWork, before: FoundMatch, correction: Correction, command: Command | None = None
) -> None:
    """Refuse unless an organiser gives a reason, or the command takes back a slip in time."""
    if before.match.outcome is None:
        return
    in_grace = _takes_back_slip(unit, before, command) and _in_grace(before, unit.now)
    if not roles.organises(unit.context.grant, before.scope):
        if not in_grace or correction.void or correction.keep_draw:
            raise result_stands()
    elif not in_grace and correction.reason is None:
        raise Refusal("reason_needed", "changing a result needs a reason")


def result_stands() -> Forbidden:
    return Forbidden("result_stands", "only the organiser may change this result now")


def _takes_back_slip(unit: UnitOfWork, found: FoundMatch, command: Command | None) -> bool:
    """A table undoes the move that ended its match; a scorer reopens one by the Undo button."""
    if isinstance(command, Undo):
        return found.match.ended_by_play
    return isinstance(command, Reopen) and roles.is_scorer(unit.context.grant, found.scope)


def _in_grace(found: FoundMatch, now: datetime) -> bool:
    decided_at = found.stored.decided_at
    return (
        decided_at is not None
        and now - datetime.fromisoformat(decided_at) <= GRACE
        and not _later_match_has_begun(found)
    )


def _later_match_has_begun(found: FoundMatch) -> bool:
    if found.tournament is None:
        return False
    this = found.tournament.fixtures[found.id]
    return _table_has_moved_on(found.tournament, this) or any(
        other.status == "playing" or (other.stage, other.round) > (this.stage, this.round)
        for other in found.tournament.fixtures.values()
        if other.begun
        and other.status != "void"
        and other.id != this.id
        and not set(other.pairs).isdisjoint(this.pairs)
    )


def _table_has_moved_on(tournament: Tournament, ended: Fixture) -> bool:
    if ended.table is None or ended.live:
        return False
    since = tournament.at_table(ended.table), tournament.last_at_table(ended.table)
    return any(other and other.begun and other.id != ended.id for other in since)
