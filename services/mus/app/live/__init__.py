"""Live streams. Access is checked before each function returns, and again before each frame.

Hand the result to the HTTP response as it is: the server closes it, and can hang up on it.
"""

from functools import partial

from mus.app.call import Call
from mus.app.fanout.follower import Follower
from mus.app.feeds.tables import readable_table
from mus.app.live.scenes import match_scene, table_scene, tournament_scene
from mus.app.matches import readable_match
from mus.app.tournaments import readable_tournament

STREAM_HEADERS = {
    "Content-Type": "text/event-stream; charset=utf-8",
    "Cache-Control": "no-store",
    "X-Accel-Buffering": "no",
}


def follow_match(call: Call, match_id: str) -> Follower:
    readable_match(call, match_id)
    load = partial(match_scene, call.service, match_id)
    return call.service.switchboard.follow(match_id, load, call.grant)


def follow_tournament(call: Call, tournament_id: str) -> Follower:
    readable_tournament(call, tournament_id)
    load = partial(tournament_scene, call.service, tournament_id)
    return call.service.switchboard.follow(tournament_id, load, call.grant)


def follow_table(call: Call, tournament_id: str, table: int) -> Follower:
    readable_table(call, tournament_id, table)
    load = partial(table_scene, call.service, tournament_id, table)
    return call.service.switchboard.follow(f"{tournament_id}/{table}", load, call.grant)
