"""Make a draw, by lot or by hand, and follow one that comes out of a hat."""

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
from mus.app.tournaments.seeds import next_secret
from mus.rules.refusal import Refusal
from mus.tournament import commands as c
from mus.tournament.hand import ByeRule, DrawShape, HandDraw
from mus.tournament.handlers.hat import no_hat
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name
from mus.tournament.views.draw_warnings import DrawWarning, draw_warnings
from mus.tournament.views.hat import HatView, hat_view
from mus.tournament.views.overview import TournamentView


class DrawRequest(HandDraw, frozen=True):
    called_number: int | None = None

    @property
    def by_hand(self) -> HandDraw | None:
        return HandDraw(self.pairings, self.groups) if self.places else None


BY_LOT = DrawRequest()


class DrawnTournament(TournamentView, frozen=True):
    warnings: list[DrawWarning]


class NewHat(Struct, frozen=True):
    stage: int | None = None
    bye: ByeRule = "first"


def start_tournament(
    context: RequestContext, tournament_id: str, request: DrawRequest = BY_LOT
) -> DrawnTournament:
    return _draw(context, tournament_id, c.StartTournament, request)


def advance_tournament(
    context: RequestContext, tournament_id: str, request: DrawRequest = BY_LOT
) -> DrawnTournament:
    _settle(context, tournament_id)
    return _draw(context, tournament_id, c.Advance, request)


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
    kind: type[c.StartTournament | c.Advance],
    request: DrawRequest,
) -> DrawnTournament:
    hand = request.by_hand

    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        secret = next_secret(context.service.keys, writer.state)
        _decide_naming(context, writer, kind(secret, hand, request.called_number))

    tournament = organise(context, tournament_id, work).tournament
    warnings = _warnings(context, tournament, hand) if hand else []
    shown = show_tournament(context.service, tournament)
    return DrawnTournament(**asdict(shown), warnings=warnings)


def _warnings(context: RequestContext, tournament: Tournament, hand: HandDraw) -> list[DrawWarning]:
    shape: DrawShape = "groups" if hand.groups else "pairings"
    read = names_in(context.service, tournament)
    return draw_warnings(tournament, tournament.hand_draws[-1], shape, hand.places, read)


def _decide(context: RequestContext, tournament_id: str, command: c.Command) -> Tournament:
    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        _decide_naming(context, writer, command)

    return organise(context, tournament_id, work).tournament


def _decide_naming(context: RequestContext, writer: TournamentWriter, command: c.Command) -> None:
    """Decide the command. A refusal about a pair gets its name, which the decider cannot read."""
    try:
        writer.decide(command)
    except Refusal as refusal:
        if pair := writer.state.pairs.get(str(refusal.params.get("pair"))):
            refusal.params["name"] = pair_name(pair, names_in(context.service, writer.state))
        raise


def _hat(context: RequestContext, tournament: Tournament) -> HatView:
    if view := hat_view(tournament, names_in(context.service, tournament)):
        return view
    raise no_hat()
