"""Entering pairs, one by one or from a list."""

from collections.abc import Sequence

from msgspec.structs import asdict

from mus.app import access
from mus.app.call import Call
from mus.app.change import Answer, Change
from mus.app.drafting import TournamentDraft, organise
from mus.app.finding import names_in
from mus.app.sheets.roster import Roster, pair_key, read_roster
from mus.rules.refusal import Refusal
from mus.rules.text import Json, Reader, TextRef
from mus.tournament.commands import EnterPairs, Entry
from mus.tournament.events import PairEntered
from mus.tournament.state import Tournament
from mus.tournament.view import pair_view


class Clubs:
    """One text for each club however it is typed, since the draw compares references."""

    def __init__(self, change: Change, tournament: Tournament) -> None:
        self._change = change
        read = names_in(change.service, tournament)
        clubs = {pair.club for pair in tournament.pairs.values() if pair.club}
        self._known = {read(club).casefold(): club for club in clubs}

    def ref(self, name: str | None) -> TextRef | None:
        if name is None:
            return None
        if name.casefold() not in self._known:
            self._known[name.casefold()] = self._change.text(name)
        return self._known[name.casefold()]


def enter_pair(call: Call, tournament_id: str, body: Json) -> Json:
    answer = organise(call, tournament_id, lambda change, draft: _enter(change, draft, [body]))
    return _with_tokens(call, answer)[0]


def import_pairs(call: Call, tournament_id: str, data: bytes, *, dry_run: bool = False) -> Json:
    access.require_organiser(call, tournament_id)
    roster = read_roster(data)
    entries = [asdict(entry) for entry in roster.entries]

    def work(change: Change, draft: TournamentDraft) -> None:
        _refuse_repeats(roster, draft.state, names_in(call.service, draft.state))
        _enter(change, draft, entries)
        change.dry_run = dry_run

    answer = organise(call, tournament_id, work)
    items = [_previewed(entry) for entry in entries] if dry_run else _with_tokens(call, answer)
    return {"items": items, "next": None, "reading": roster.reading}


def _enter(change: Change, draft: TournamentDraft, entries: Sequence[Json]) -> None:
    clubs = Clubs(change, draft.state)
    command = EnterPairs(tuple(_as_entry(change, clubs, entry) for entry in entries))
    for event in draft.decide(command):
        if isinstance(event, PairEntered):
            change.made += (event.pair, change.grant("pair", pair=event.pair))


def _as_entry(change: Change, clubs: Clubs, given: Json) -> Entry:
    first, second = given["players"]
    return Entry(
        players=(change.text(first), change.text(second)),
        name=change.optional_text(given.get("name")),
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


def _with_tokens(call: Call, answer: Answer) -> list[Json]:
    tournament = answer.tournament
    read = names_in(call.service, tournament)
    return [
        pair_view(tournament, pair, read) | {"token": call.service.keys.token(grant)}
        for pair, grant in zip(answer.made[::2], answer.made[1::2], strict=True)
    ]
