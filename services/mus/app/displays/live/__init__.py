"""Open live streams. Access is checked at the start, and again before each frame.

The API's streams carry the whole state. With `for_page`, a frame only says that it has changed.
"""

from collections.abc import Callable
from functools import partial

from mus.app.core.context import RequestContext
from mus.app.displays.fanout.follower import Follower, Listener
from mus.app.displays.fanout.topic import Scene
from mus.app.displays.feeds.tables import readable_table
from mus.app.displays.live.pair_scenes import PairScenes
from mus.app.displays.live.scenes import desk_scene, match_scene, table_scene, tournament_scene
from mus.app.matches.queries import readable_match
from mus.app.tournaments.queries import readable_tournament


def follow_match(context: RequestContext, match_id: str, *, for_page: bool = False) -> Follower:
    readable_match(context, match_id)
    return _follow(context, match_id, partial(match_scene, context.service, match_id), for_page)


def follow_tournament(
    context: RequestContext, tournament_id: str, *, for_page: bool = False
) -> Follower:
    readable_tournament(context, tournament_id)
    name, scene = ("desk", desk_scene) if for_page else ("whole", tournament_scene)
    load = partial(scene, context.service, tournament_id)
    return _follow(context, f"{tournament_id}/{name}", load, for_page)


def follow_table(
    context: RequestContext, tournament_id: str, table: int, *, for_page: bool = False
) -> Follower:
    readable_table(context, tournament_id, table)
    load = partial(table_scene, context.service, tournament_id, table)
    return _follow(context, f"{tournament_id}/{table}", load, for_page)


def follow_pair(context: RequestContext, tournament_id: str, pair_id: str) -> Follower:
    """Follow what the pair's own page shows."""
    readable_tournament(context, tournament_id).pair(pair_id)
    load = PairScenes(context, tournament_id).load
    listener = Listener(context.grant, is_page=True, pair=pair_id)
    return context.service.broadcaster.follow(f"{tournament_id}/pairs", load, listener)


def _follow(
    context: RequestContext, topic: str, load: Callable[[], Scene], is_page: bool
) -> Follower:
    return context.service.broadcaster.follow(topic, load, Listener(context.grant, is_page))
