"""Routes for making a draw, by lot or by hand."""

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.tournaments import draws, seeds
from mus.app.tournaments.draws import NewHat
from mus.schemas.draws import HatSchema, NewHatSchema, SeedsSchema
from mus.schemas.tournament_replies import TournamentSchema
from mus.tournament.views.hat import HatView
from mus.tournament.views.overview import TournamentView

route = Routes("draws", "The seeds of draws by lot, and draws made by hand")


@route("GET /tournaments/<tournament>/seeds", reply=SeedsSchema)
def get_seeds(context: RequestContext, tournament: str) -> seeds.SeedsView:
    """Read the signed commitment to the next draw's seed, and the seeds revealed so far"""
    return seeds.get_seeds(context, tournament)


@route("POST /tournaments/<tournament>/hat", body=NewHatSchema, reply=HatSchema)
def open_hat(context: RequestContext, tournament: str, body: NewHat) -> HatView:
    """Begin a draw ball by ball, for the hall screen to follow (organiser)"""
    return draws.open_hat(context, tournament, body)


@route("GET /tournaments/<tournament>/hat", reply=HatSchema)
def get_hat(context: RequestContext, tournament: str) -> HatView:
    """Read the draw that is under way"""
    return draws.get_hat(context, tournament)


@route("DELETE /tournaments/<tournament>/hat", reply=TournamentSchema)
def put_hat_away(context: RequestContext, tournament: str) -> TournamentView:
    """Give up the draw that is under way (organiser)"""
    return draws.put_hat_away(context, tournament)


@route("POST /tournaments/<tournament>/hat/<pair>", reply=HatSchema)
def draw_ball(context: RequestContext, tournament: str, pair: str) -> HatView:
    """Note that this pair's ball has come out (organiser)"""
    return draws.draw_ball(context, tournament, pair)


@route("DELETE /tournaments/<tournament>/hat/<pair>", reply=HatSchema)
def put_ball_back(context: RequestContext, tournament: str, pair: str) -> HatView:
    """Put the last ball back (organiser)"""
    return draws.put_ball_back(context, tournament, pair)
