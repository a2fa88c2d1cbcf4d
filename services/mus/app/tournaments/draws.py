"""Make a draw, by lot or by hand, and follow one that comes out of a hat."""

import secrets
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.lookup import names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.runner import settle_finished
from mus.app.tournaments.queries import readable_tournament, show_tournament
from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament.hand import ByeRule, DrawShape, HandDraw
from mus.tournament.handlers.hat import no_hat
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name
from mus.tournament.views.draw_warnings import DrawWarning, draw_warnings
from mus.tournament.views.hat import HatView, hat_view
from mus.tournament.views.overview import TournamentView

BY_LOT = HandDraw()


class DrawnTournament(TournamentView, frozen=True):
    warnings: list[DrawWarning]


class NewHat(Struct, frozen=True):
    stage: int | None = None
    bye: ByeRule = "first"


def fresh_seed() -> str:
    return secrets.token_hex(32)


def start_tournament(
    context: RequestContext, tournament_id: str, hand: HandDraw = BY_LOT
) -> DrawnTournament:
    return _draw(context, tournament_id, c.StartTournament, hand)


def advance_tournament(
    context: RequestContext, tournament_id: str, hand: HandDraw = BY_LOT
) -> DrawnTournament:
    _settle(context, tournament_id)
    return _draw(context, tournament_id, c.Advance, hand)


def get_hat(context: RequestContext, tournament_id: str) -> HatView:
    return _hat(context, readable_tournament(context, tournament_id))


def open_hat(context: RequestContext, tournament_id: str, new: NewHat) -> HatView:
    _settle(context, tournament_id)
    return _hat(context, _decide(context, tournament_id, c.OpenHat(new.stage, new.bye)))


def draw_ball(context: RequestContext, tournament_id: str, pair: str) -> HatView:
    return _hat(context, _decide(context, tournament_id, c.DrawBall(pair)))


def put_ball_back(context: RequestContext, tournament_id: str, pair: str) -> HatView:
    return _hat(context, _decide(context, tournament_id, c.PutBallBack(pair)))


def put_hat_away(context: RequestContext, tournament_id: str) -> TournamentView:
    return show_tournament(context.service, _decide(context, tournament_id, c.PutHatAway()))


def _settle(context: RequestContext, tournament_id: str) -> None:
    """Count the round's last result, which may have been entered a moment ago."""
    roles.require_organiser(context, tournament_id)
    settle_finished(context.service, tournament_scope(tournament_id))


def _draw(
    context: RequestContext,
    tournament_id: str,
    command: Callable[[str, HandDraw | None], c.Command],
    hand: HandDraw,
) -> DrawnTournament:
    by_hand = None if hand == BY_LOT else hand
    tournament = _decide(context, tournament_id, command(fresh_seed(), by_hand))
    warnings = _warnings(context, tournament, hand) if by_hand else []
    shown = show_tournament(context.service, tournament)
    return DrawnTournament(**asdict(shown), warnings=warnings)


def _warnings(context: RequestContext, tournament: Tournament, hand: HandDraw) -> list[DrawWarning]:
    shape: DrawShape = "groups" if hand.groups else "pairings"
    read = names_in(context.service, tournament)
    return draw_warnings(tournament, tournament.hand_draws[-1], shape, hand.places, read)


def _decide(context: RequestContext, tournament_id: str, command: c.Command) -> Tournament:
    """Decide the command. A refusal about a pair gets its name, which the decider cannot read."""

    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        try:
            writer.decide(command)
        except Refusal as refusal:
            if pair := writer.state.pairs.get(str(refusal.params.get("pair"))):
                refusal.params["name"] = pair_name(pair, names_in(context.service, writer.state))
            raise

    return organise(context, tournament_id, work).tournament


def _hat(context: RequestContext, tournament: Tournament) -> HatView:
    if view := hat_view(tournament, names_in(context.service, tournament)):
        return view
    raise no_hat()
