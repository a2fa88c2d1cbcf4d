"""The route for a hand's odds."""

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.matches import odds
from mus.schemas.odds import OddsQuery, OddsSchema

route = Routes("odds", "How often a hand wins each round")


@route("GET /odds", query=OddsQuery, reply=OddsSchema)
def get_odds(context: RequestContext, query: odds.OddsRequest) -> odds.OddsView:
    """Give the exact chance that a hand beats both opponents', in each round"""
    return odds.get_odds(context, query)
