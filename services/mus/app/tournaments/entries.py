"""Entering pairs, one by one or from a list."""

from collections.abc import Sequence

from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.access.organising import organise, rehearse_organising
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult
from mus.app.core.lookup import names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.entry_lists.roster import Roster, pair_key, read_roster
from mus.rules.refusal import Refusal
from mus.rules.text import Json, Reader, TextRef
from mus.tournament.commands import EnterPairs, Entry
from mus.tournament.state import Tournament
from mus.tournament.views import pair_view


class Clubs:
    """One text for each club however it is typed, since the draw compares references."""

    def __init__(self, unit: UnitOfWork, tournament: Tournament) -> None:
        self._unit = unit
        read = names_in(unit.service, tournament)
        clubs = {pair.club for pair in tournament.pairs.values() if pair.club}
        self._known = {read(club).casefold(): club for club in clubs}

    def ref(self, name: str | None) -> TextRef | None:
        if name is None:
            return None
        if name.casefold() not in self._known:
            self._known[name.casefold()] = self._unit.text(name)
        return self._known[name.casefold()]


def enter_pair(context: RequestContext, tournament_id: str, body: Json) -> Json:
    committed = organise(context, tournament_id, lambda unit, writer: _enter(unit, writer, [body]))
    return _with_tokens(context, committed)[0]


def import_pairs(
    context: RequestContext, tournament_id: str, data: bytes, *, dry_run: bool = False
) -> Json:
    roles.require_organiser(context, tournament_id)
    roster = read_roster(data)
    entries = [asdict(entry) for entry in roster.entries]

    def work(unit: UnitOfWork, writer: TournamentWriter) -> dict[str, str]:
        _refuse_repeats(roster, writer.state, names_in(context.service, writer.state))
        return _enter(unit, writer, entries)

    if dry_run:
        rehearse_organising(context, tournament_id, work)
        items = [_previewed(entry) for entry in entries]
    else:
        items = _with_tokens(context, organise(context, tournament_id, work))
    return {"items": items, "next": None, "reading": roster.reading}


def _enter(unit: UnitOfWork, writer: TournamentWriter, entries: Sequence[Json]) -> dict[str, str]:
    """Enter the pairs, and give the id of each with the id of its grant."""
    clubs, earlier = Clubs(unit, writer.state), writer.state.pairs
    writer.decide(EnterPairs(tuple(_as_entry(unit, clubs, entry) for entry in entries)))
    entered = (pair for pair in writer.state.pairs if pair not in earlier)
    return {pair: unit.grant("pair", pair=pair) for pair in entered}


def _as_entry(unit: UnitOfWork, clubs: Clubs, given: Json) -> Entry:
    first, second = given["players"]
    return Entry(
        players=(unit.text(first), unit.text(second)),
        name=unit.optional_text(given.get("name")),
        club=clubs.ref(given.get("club")),
        seed=given.get("seed"),
        group=given.get("group"),
    )


def _refuse_repeats(roster: Roster, tournament: Tournament, read: Reader) -> None:
    entered = {
        pair_key((read(pair.players[0].name), read(pair.players[1].name)))
        for pair in tournament.pairs.values()
    }
    for entry in roster.entries:
        if pair_key(entry.players) in entered:
            raise Refusal(
                "already_entered",
                "row {row}: {players} are already in this tournament",
                row=entry.row,
                players=" / ".join(entry.players),
            )


def _previewed(entry: Json) -> Json:
    return entry | {
        "name": entry["name"] or " / ".join(entry["players"]),
        "players": [{"name": name} for name in entry["players"]],
    }


def _with_tokens(context: RequestContext, committed: CommitResult[dict[str, str]]) -> list[Json]:
    tournament = committed.tournament
    read = names_in(context.service, tournament)
    return [
        pair_view(tournament, pair, read) | {"token": context.service.keys.token(grant)}
        for pair, grant in committed.result.items()
    ]
