"""Read, amend, withdraw, reinstate, substitute or swap a pair."""

from collections.abc import Callable, Sequence

from msgspec import UNSET

from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.entries import Clubs
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.requests import (
    PairChange,
    Reinstatement,
    Replacement,
    Swap,
    Withdrawal,
)
from mus.tournament.commands import (
    AmendPair,
    Command,
    Reinstate,
    ReplacePlayer,
    SwapPairs,
    Withdraw,
)
from mus.tournament.views import pair_view
from mus.tournament.views.pairs import PairView


def list_pairs(context: RequestContext, tournament_id: str, page: Page) -> Listing[PairView]:
    tournament = readable_tournament(context, tournament_id)
    read = names_in(context.service, tournament)
    return paged(tournament.pairs, page, lambda ids: [pair_view(tournament, p, read) for p in ids])


def get_pair(context: RequestContext, tournament_id: str, pair: str) -> PairView:
    tournament = readable_tournament(context, tournament_id)
    return pair_view(tournament, tournament.pair(pair).id, names_in(context.service, tournament))


def amend_pair(
    context: RequestContext, tournament_id: str, pair: str, change: PairChange
) -> PairView:
    def command(unit: UnitOfWork, writer: TournamentWriter) -> Command:
        name, club, names = change.name, change.club, change.player_names
        return AmendPair(
            pair,
            name=UNSET if name is UNSET else unit.optional_text(name),
            club=UNSET if club is UNSET else Clubs(unit, writer.state).ref(club),
            seed=change.seed,
            player_names=None if names is UNSET else (unit.text(names[0]), unit.text(names[1])),
        )

    return _change_pairs(context, tournament_id, [pair], command)[0]


def withdraw_pair(
    context: RequestContext, tournament_id: str, pair: str, withdrawal: Withdrawal
) -> PairView:
    def command(unit: UnitOfWork, _: TournamentWriter) -> Command:
        return withdraw_command(unit, pair, withdrawal)

    return _change_pairs(context, tournament_id, [pair], command)[0]


def withdraw_command(unit: UnitOfWork, pair: str, withdrawal: Withdrawal) -> Withdraw:
    return Withdraw(
        pair,
        reason=unit.optional_text(withdrawal.reason),
        annul=withdrawal.annul,
        disqualified=withdrawal.disqualified,
        void=withdrawal.void,
        keep_draw=withdrawal.keep_draw,
    )


def reinstate_pair(
    context: RequestContext, tournament_id: str, pair: str, reinstatement: Reinstatement
) -> PairView:
    def command(unit: UnitOfWork, _: TournamentWriter) -> Command:
        return Reinstate(pair, unit.optional_text(reinstatement.reason))

    return _change_pairs(context, tournament_id, [pair], command)[0]


def replace_player(
    context: RequestContext, tournament_id: str, pair: str, replacement: Replacement
) -> PairView:
    def command(unit: UnitOfWork, writer: TournamentWriter) -> Command:
        unplayed = _begun_without_a_move(writer, replacement.player)
        name, reason = unit.text(replacement.name), unit.optional_text(replacement.reason)
        return ReplacePlayer(pair, replacement.player, name, reason, unplayed)

    return _change_pairs(context, tournament_id, [pair], command)[0]


def swap_pairs(context: RequestContext, tournament_id: str, swap: Swap) -> Listing[PairView]:
    def command(unit: UnitOfWork, _: TournamentWriter) -> Command:
        return SwapPairs(swap.pairs, unit.text(swap.reason), swap.stage)

    return Listing(_change_pairs(context, tournament_id, swap.pairs, command))


def _change_pairs(
    context: RequestContext,
    tournament_id: str,
    pairs: Sequence[str],
    command: Callable[[UnitOfWork, TournamentWriter], Command],
) -> list[PairView]:
    committed = organise(context, tournament_id, lambda unit, it: it.decide(command(unit, it)))
    read = names_in(context.service, committed.tournament)
    return [pair_view(committed.tournament, pair, read) for pair in pairs]


def _begun_without_a_move(writer: TournamentWriter, player: str) -> tuple[str, ...]:
    """The player's matches that only a ruling has begun, so that a substitute may still play."""
    seated = [each.id for each in writer.state.fixtures.values() if each.seats(player)]
    streams = writer.match_streams(seated)
    return tuple(match for match in seated if streams[match].state.match.takes_substitutes)
