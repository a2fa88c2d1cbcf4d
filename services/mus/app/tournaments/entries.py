"""Enter pairs, one by one or from a list."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.access.organising import organise, rehearse_organising
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.clubs import Clubs
from mus.app.tournaments.duplicates import (
    EntryWarning,
    Named,
    named,
    warnings_about,
    warnings_among,
)
from mus.app.tournaments.entry_lists.choices import AS_IT_READS, ListChoices
from mus.app.tournaments.entry_lists.entries import name_key
from mus.app.tournaments.entry_lists.roster import (
    ListedPair,
    ListReading,
    Roster,
    read_roster,
)
from mus.app.tournaments.pairs import show_pairs
from mus.app.tournaments.requests import (
    NewPair,
)
from mus.app.tournaments.unnamed import stand_ins
from mus.rules.refusal import Refusal
from mus.rules.text import Reader
from mus.tournament.commands import EnterPairs, Entry
from mus.tournament.pair import Pair
from mus.tournament.views.pairs import PairView

T = TypeVar("T")


class EnteredPair(PairView, frozen=True):
    token: str


class WarnedPair(EnteredPair, frozen=True):
    warnings: list[EntryWarning]


class PreviewedPlayer(Struct, frozen=True):
    name: str


class PreviewedPair(Struct, frozen=True):
    """A pair as it would be entered from a list."""

    row: int
    players: tuple[PreviewedPlayer, ...]
    name: str
    club: str | None
    seed: int | None
    reserve: PreviewedPlayer | None
    group: int | None


class ImportResult(Listing[T], frozen=True, kw_only=True):
    reading: ListReading
    warnings: list[EntryWarning]
    already_entered: list[int]
    """The rows that were skipped for that reason."""


def enter_pair(context: RequestContext, tournament_id: str, new: NewPair) -> WarnedPair:
    committed = organise(
        context, tournament_id, lambda unit, writer: enter_with_grants(unit, writer, [new])
    )
    pair = with_tokens(context, committed)[0]
    return WarnedPair(**asdict(pair), warnings=warnings_of(context, committed))


def import_pairs(
    context: RequestContext,
    tournament_id: str,
    data: bytes,
    choices: ListChoices = AS_IT_READS,
    *,
    skip_entered: bool = False,
) -> ImportResult[EnteredPair]:
    """Enter every pair of a list, or none."""
    roles.require_organiser(context, tournament_id)
    roster = read_roster(data, choices)
    committed = organise(context, tournament_id, partial(_enter_roster, roster, skip_entered))
    earlier = [p for p in committed.tournament.listed_pairs if p.id not in committed.result]
    read = names_in(context.service, committed.tournament)
    return ImportResult(
        with_tokens(context, committed),
        reading=roster.reading,
        warnings=warnings_of(context, committed),
        already_entered=[entry.row for entry in _split(roster, earlier, read)[1]],
    )


def preview_import(
    context: RequestContext,
    tournament_id: str,
    data: bytes,
    choices: ListChoices = AS_IT_READS,
    *,
    skip_entered: bool = False,
) -> ImportResult[PreviewedPair]:
    """Read a list and refuse it as an import would, but store nothing."""
    roles.require_organiser(context, tournament_id)
    roster = read_roster(data, choices)

    def work(unit: UnitOfWork, writer: TournamentWriter) -> ImportResult[PreviewedPair]:
        earlier, read = writer.state.listed_pairs, names_in(unit.service, writer.state)
        _enter_roster(roster, skip_entered, unit, writer)
        new, repeated = _split(roster, earlier, read)
        listed = [_named(entry) for entry in new]
        return ImportResult(
            [_previewed(entry) for entry in new],
            reading=roster.reading,
            warnings=warnings_among([named(pair, read) for pair in earlier], listed),
            already_entered=[entry.row for entry in repeated],
        )

    return rehearse_organising(context, tournament_id, work)


def _enter_roster(
    roster: Roster, skip_entered: bool, unit: UnitOfWork, writer: TournamentWriter
) -> dict[str, str]:
    new, repeated = _split(roster, writer.state.listed_pairs, names_in(unit.service, writer.state))
    if repeated and not skip_entered:
        raise _already_entered(repeated[0])
    pairs = [NewPair(it.both, it.name, it.club, it.seed, it.group, it.reserve) for it in new]
    return enter_with_grants(unit, writer, pairs)


def enter_with_grants(
    unit: UnitOfWork, writer: TournamentWriter, entries: Sequence[NewPair]
) -> dict[str, str]:
    """Enter the pairs, and give the id of each with the id of its grant."""
    return {pair: unit.grant("pair", pair=pair) for pair in add_pairs(unit, writer, entries)}


def add_pairs(
    unit: UnitOfWork,
    writer: TournamentWriter,
    entries: Sequence[NewPair],
    clubs: Clubs | None = None,
) -> list[str]:
    """Enter the pairs without making their grants, and give their ids.

    Several calls in one unit must share `clubs`, as a text cannot be read until it is stored.
    """
    clubs, earlier = clubs or Clubs(unit, writer.state), writer.state.pairs
    writer.decide(EnterPairs(tuple(_as_entry(unit, clubs, entry) for entry in entries)))
    return [pair for pair in writer.state.pairs if pair not in earlier]


def _as_entry(unit: UnitOfWork, clubs: Clubs, given: NewPair) -> Entry:
    names = given.players
    return Entry(
        players=(unit.text(names[0]), unit.text(names[1]))
        if names
        else stand_ins(unit, given.name or ""),
        name=unit.optional_text(given.name),
        club=clubs.ref(given.club),
        seed=given.seed,
        group=given.group,
        reserve=unit.optional_text(given.reserve),
        unnamed=names is None,
    )


def _split(
    roster: Roster, pairs: Sequence[Pair], read: Reader
) -> tuple[list[ListedPair], list[ListedPair]]:
    """The list's new pairs, and those that are among `pairs` already."""
    earlier = [named(pair, read) for pair in pairs]
    entered = {key for pair in earlier for key in (pair.key, name_key(pair.name))}
    awaited = {pair.key for pair in earlier if not pair.players}

    def is_entered(entry: ListedPair) -> bool:
        """A pair that lacks players, in the list or in the tournament, is known by its name."""
        listed = _named(entry)
        return listed.key in entered or name_key(listed.name) in awaited

    new = [entry for entry in roster.entries if not is_entered(entry)]
    return new, [entry for entry in roster.entries if is_entered(entry)]


def _already_entered(entry: ListedPair) -> Refusal:
    return Refusal(
        "already_entered",
        "row {row}: {players} are already in this tournament",
        row=entry.row,
        players=" / ".join(entry.players) or entry.name,
    )


def warnings_of(
    context: RequestContext, committed: CommitResult[dict[str, str]]
) -> list[EntryWarning]:
    read = names_in(context.service, committed.tournament)
    return warnings_about(committed.tournament, list(committed.result), read)


def _previewed(entry: ListedPair) -> PreviewedPair:
    players = tuple(map(PreviewedPlayer, entry.players))
    reserve = PreviewedPlayer(entry.reserve) if entry.reserve else None
    name = _named(entry).name
    return PreviewedPair(entry.row, players, name, entry.club, entry.seed, reserve, entry.group)


def _named(entry: ListedPair) -> Named:
    return Named(entry.name or " / ".join(entry.players), entry.players, entry.reserve)


def with_tokens(
    context: RequestContext, committed: CommitResult[dict[str, str]]
) -> list[EnteredPair]:
    grants, token = committed.result, context.service.keys.token
    pairs = show_pairs(context, committed.tournament, list(grants))
    return [EnteredPair(**asdict(pair), token=token(grants[pair.id])) for pair in pairs]
