"""Read, amend, withdraw, reinstate, remove, substitute or swap a pair."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import UNSET
from msgspec.structs import asdict, replace

from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.clubs import Clubs
from mus.app.tournaments.duplicates import EntryWarning, warnings_about
from mus.app.tournaments.entry_lists.roster import pair_key
from mus.app.tournaments.holding import with_people
from mus.app.tournaments.qualifying.origins import origins_of
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.requests import (
    PairChange,
    Reinstatement,
    Replacement,
    Swap,
    Withdrawal,
)
from mus.app.tournaments.substitutes import warnings_about_substitute
from mus.app.tournaments.unnamed import stand_ins
from mus.rules.refusal import Refusal
from mus.rules.text import TextRef
from mus.tournament.commands import (
    AmendPair,
    Command,
    Reinstate,
    RemovePair,
    ReplacePlayer,
    RestorePair,
    SwapPairs,
    Withdraw,
)
from mus.tournament.events import FixtureCorrected, PlayerReplaced
from mus.tournament.state import Tournament
from mus.tournament.views import pair_view
from mus.tournament.views.pairs import PairView


class ChangedPair(PairView, frozen=True):
    warnings: list[EntryWarning]


def list_pairs(context: RequestContext, tournament_id: str, page: Page) -> Listing[PairView]:
    tournament = readable_tournament(context, tournament_id)
    return paged(
        tournament.pairs.values(),
        page,
        lambda pairs: show_pairs(context, tournament, [pair.id for pair in pairs]),
        lambda pair: not pair.removal,
    )


def get_pair(context: RequestContext, tournament_id: str, pair: str) -> PairView:
    tournament = readable_tournament(context, tournament_id)
    return _shown(context, tournament, tournament.pair(pair).id)


def amend_pair(
    context: RequestContext, tournament_id: str, pair: str, change: PairChange
) -> ChangedPair:
    def command(unit: UnitOfWork, writer: TournamentWriter) -> Command:
        name, club, reserve = change.name, change.club, change.reserve
        names = change.players if change.player_names is UNSET else change.player_names
        players = None if names is UNSET else (unit.text(names[0]), unit.text(names[1]))
        unnamed = players is None and writer.state.pair(pair).unnamed
        return AmendPair(
            pair,
            name=UNSET if name is UNSET else unit.optional_text(name),
            club=UNSET if club is UNSET else Clubs(unit, writer.state, but=pair).ref(club),
            seed=change.seed,
            player_names=stand_ins(unit, name) if unnamed and isinstance(name, str) else players,
            reserve=UNSET if reserve is UNSET else unit.optional_text(reserve),
            unnamed=unnamed,
            group=change.group,
        )

    tournament = _decide(context, tournament_id, command)
    read = names_in(context.service, tournament)
    shown = asdict(_shown(context, tournament, pair))
    return ChangedPair(**shown, warnings=warnings_about(tournament, [pair], read))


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
    committed = organise(context, tournament_id, partial(reinstate, pair, reinstatement))
    return _shown(context, committed.tournament, pair)


def reinstate(pair: str, given: Reinstatement, unit: UnitOfWork, writer: TournamentWriter) -> None:
    reason = unit.optional_text(given.reason)
    for event in writer.decide(Reinstate(pair, reason, given.replay, given.void, given.keep_draw)):
        if isinstance(event, FixtureCorrected):
            writer.make_playable(event.match, reason)


def remove_pair(context: RequestContext, tournament_id: str, pair: str) -> PairView:
    committed = organise(context, tournament_id, partial(remove, pair))
    return _shown(context, committed.tournament, pair)


def remove(pair: str, unit: UnitOfWork, writer: TournamentWriter) -> None:
    """Remove a pair, and revoke its tokens."""
    writer.decide(RemovePair(pair))
    for grant in unit.service.grants.of_scope(unit.scope):
        if grant.pair == pair and not grant.revoked:
            unit.revoke(grant.id)


def restore_pair(context: RequestContext, tournament_id: str, pair: str) -> PairView:
    return _change_pairs(context, tournament_id, [pair], lambda *_: RestorePair(pair))[0]


def replace_player(
    context: RequestContext, tournament_id: str, pair: str, replacement: Replacement
) -> ChangedPair:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> str:
        """Give the substitute's id."""
        unplayed = _begun_without_a_move(writer, replacement.player)
        name, known = _coming_in(unit, writer.state, pair, replacement.name)
        reason = unit.optional_text(replacement.reason)
        events = writer.decide(
            ReplacePlayer(pair, replacement.player, name, reason, unplayed, known)
        )
        return next(each.substitute.id for each in events if isinstance(each, PlayerReplaced))

    committed = organise(context, tournament_id, work)
    tournament, read = committed.tournament, names_in(context.service, committed.tournament)
    warnings = warnings_about_substitute(tournament, pair, committed.result, read)
    return ChangedPair(**asdict(_shown(context, tournament, pair)), warnings=warnings)


def _coming_in(
    unit: UnitOfWork, tournament: Tournament, pair: str, name: str | None
) -> tuple[TextRef, str | None]:
    """The substitute's name, and their id if it is the reserve: by name, or for want of one."""
    reserve, read = tournament.pair(pair).reserve, names_in(unit.service, tournament)
    if reserve and (name is None or pair_key([name]) == pair_key([read(reserve.name)])):
        return reserve.name, reserve.id
    if name is None:
        raise Refusal("no_reserve", "this pair has no reserve: give the name of who comes in")
    return unit.text(name), None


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
    tournament = _decide(context, tournament_id, command)
    return [_shown(context, tournament, pair) for pair in pairs]


def _decide(
    context: RequestContext,
    tournament_id: str,
    command: Callable[[UnitOfWork, TournamentWriter], Command],
) -> Tournament:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(command(unit, writer))

    return organise(context, tournament_id, work).tournament


def _shown(context: RequestContext, tournament: Tournament, pair: str) -> PairView:
    return show_pairs(context, tournament, [pair])[0]


def show_pairs(
    context: RequestContext, tournament: Tournament, pairs: Sequence[str]
) -> list[PairView]:
    read = names_in(context.service, tournament)
    views = [pair_view(tournament, pair, read) for pair in pairs]
    if origins := origins_of(context.service, [context.grant], tournament, pairs):
        views = [replace(view, qualified_from=origins.get(view.id, UNSET)) for view in views]
    return with_people(context.service, tournament.id, views)


def _begun_without_a_move(writer: TournamentWriter, player: str) -> tuple[str, ...]:
    """The player's matches that only a ruling has begun, so that a substitute may still play."""
    seated = [each.id for each in writer.state.fixtures.values() if each.seats(player)]
    streams = writer.match_streams(seated)
    return tuple(match for match in seated if streams[match].state.match.takes_substitutes)
