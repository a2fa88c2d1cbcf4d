"""A pair once it is entered, and all that can befall it."""

from collections.abc import Callable
from functools import partial

import msgspec

from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.entries import Clubs
from mus.app.tournaments.queries import readable_tournament
from mus.rules.text import Json
from mus.tournament.commands import (
    AmendPair,
    Command,
    Reinstate,
    ReplacePlayer,
    SwapPairs,
    Withdraw,
)
from mus.tournament.views import pair_view


def list_pairs(context: RequestContext, tournament_id: str, page: Page) -> Listing[Json]:
    tournament = readable_tournament(context, tournament_id)
    read = names_in(context.service, tournament)
    return paged(tournament.pairs, page, lambda ids: [pair_view(tournament, p, read) for p in ids])


def get_pair(context: RequestContext, tournament_id: str, pair: str) -> Json:
    tournament = readable_tournament(context, tournament_id)
    return pair_view(tournament, tournament.pair(pair).id, names_in(context.service, tournament))


def amend_pair(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    def command(unit: UnitOfWork, writer: TournamentWriter) -> Command:
        fields = body | {"pair": pair}
        if "name" in body:
            fields["name"] = unit.optional_text(body["name"])
        if "club" in body:
            fields["club"] = Clubs(unit, writer.state).ref(body["club"])
        if "player_names" in body:
            fields["player_names"] = [unit.text(name) for name in body["player_names"]]
        return msgspec.convert(fields, AmendPair)

    return _change_pairs(context, tournament_id, [pair], command)[0]


def withdraw_pair(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    return _change_pairs(context, tournament_id, [pair], partial(withdrawal, pair, body))[0]


def withdrawal(pair: str, body: Json, unit: UnitOfWork, writer: TournamentWriter) -> Command:
    return msgspec.convert(
        body | {"reason": unit.optional_text(body.get("reason"))} | {"pair": pair}, Withdraw
    )


def reinstate_pair(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    def command(unit: UnitOfWork, _: TournamentWriter) -> Command:
        return Reinstate(pair, unit.optional_text(body.get("reason")))

    return _change_pairs(context, tournament_id, [pair], command)[0]


def replace_player(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    def command(unit: UnitOfWork, writer: TournamentWriter) -> Command:
        unplayed = _begun_without_a_move(writer, body["player"])
        name, reason = unit.text(body["name"]), unit.optional_text(body.get("reason"))
        return ReplacePlayer(pair, body["player"], name, reason, unplayed)

    return _change_pairs(context, tournament_id, [pair], command)[0]


def swap_pairs(context: RequestContext, tournament_id: str, body: Json) -> Json:
    def command(unit: UnitOfWork, _: TournamentWriter) -> Command:
        return msgspec.convert(body | {"reason": unit.optional_text(body.get("reason"))}, SwapPairs)

    return {"items": _change_pairs(context, tournament_id, body["pairs"], command), "next": None}


def _change_pairs(
    context: RequestContext,
    tournament_id: str,
    pairs: list[str],
    command: Callable[[UnitOfWork, TournamentWriter], Command],
) -> list[Json]:
    committed = organise(context, tournament_id, lambda unit, it: it.decide(command(unit, it)))
    read = names_in(context.service, committed.tournament)
    return [pair_view(committed.tournament, pair, read) for pair in pairs]


def _begun_without_a_move(writer: TournamentWriter, player: str) -> tuple[str, ...]:
    """A game awarded for lateness begins a match, and the one who is late may never come."""
    seated = [each.id for each in writer.state.fixtures.values() if each.seats(player)]
    streams = writer.match_streams(seated)
    return tuple(match for match in seated if streams[match].state.match.takes_substitutes)
