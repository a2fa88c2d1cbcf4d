"""Open live streams. Access is checked at the start, and again before each frame."""

from functools import partial

from mus.app.core.context import RequestContext
from mus.app.displays.fanout.follower import Follower
from mus.app.displays.feeds.tables import readable_table
from mus.app.displays.live.scenes import match_scene, table_scene, tournament_scene
from mus.app.matches.queries import readable_match
from mus.app.tournaments.queries import readable_tournament


def follow_match(context: RequestContext, match_id: str) -> Follower:
    readable_match(context, match_id)
    load = partial(match_scene, context.service, match_id)
    return context.service.broadcaster.follow(match_id, load, context.grant)


def follow_tournament(context: RequestContext, tournament_id: str) -> Follower:
    readable_tournament(context, tournament_id)
    load = partial(tournament_scene, context.service, tournament_id)
    return context.service.broadcaster.follow(tournament_id, load, context.grant)


def follow_table(context: RequestContext, tournament_id: str, table: int) -> Follower:
    readable_table(context, tournament_id, table)
    load = partial(table_scene, context.service, tournament_id, table)
    return context.service.broadcaster.follow(f"{tournament_id}/{table}", load, context.grant)
