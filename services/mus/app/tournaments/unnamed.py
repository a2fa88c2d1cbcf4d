"""Pairs known only by their own name, such as a bar's, until their players sit down.

Such a pair still has two players, called "Bar Txoko 1" and "Bar Txoko 2". So seats, records and
feeds need no other case, and naming the players is like mending a spelling: it reaches back.
"""

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.entry_lists.limits import MAX_NAME
from mus.app.tournaments.requests import PlayersGiven
from mus.rules.refusal import Conflict, Forbidden
from mus.rules.text import TextRef
from mus.store.grants import Grant
from mus.tournament.commands import AmendPair
from mus.tournament.state import Tournament
from mus.tournament.views.pairs import PairView, pair_view


def stand_ins(unit: UnitOfWork, pair_name: str) -> tuple[TextRef, TextRef]:
    stem = pair_name[: MAX_NAME - len(" 1")].rstrip()
    return unit.text(f"{stem} 1"), unit.text(f"{stem} 2")


def name_players(
    context: RequestContext, tournament_id: str, pair: str, given: PlayersGiven
) -> PairView:
    """Fill in the players, once. After that, only the organiser can change them."""

    def work(unit: UnitOfWork) -> None:
        writer = TournamentWriter(unit)
        if not _may_name(grant, writer.state, pair):
            raise Forbidden(
                "other_pair", "only this pair, its table or the organiser may name its players"
            )
        if not writer.state.pair(pair).unnamed:
            raise Conflict(
                "already_named", "this pair's players are named: the organiser can change them"
            )
        first, second = given.players
        writer.decide(AmendPair(pair, player_names=(unit.text(first), unit.text(second))))

    grant = roles.require_token(context)
    tournament = perform(context, tournament_scope(tournament_id), work).tournament
    return pair_view(tournament, pair, names_in(context.service, tournament))


def _may_name(grant: Grant, tournament: Tournament, pair: str) -> bool:
    seated = (each for each in tournament.path(pair) if each.live and each.table)
    return (
        roles.organises(grant, tournament.id)
        or (grant.role == "pair" and grant.pair == pair)
        or any(roles.scores(grant, tournament.id, fixture) for fixture in seated)
    )
