"""The live streams, for a browser's cookie. `?as=ROLE` chooses among the tokens that it holds."""

from flask import Blueprint, Response, request

from mus.app import live
from mus.app.call import Call
from mus.app.ids import match_scope
from mus.web.keyring import call_for

blueprint = Blueprint("streams", __name__)


@blueprint.get("/t/<t>/stream")
def tournament(t: str) -> Response:
    frames = live.follow_tournament(call_for(t), t)
    return Response(frames, headers=live.STREAM_HEADERS)


@blueprint.get("/m/<m>/stream")
def match(m: str) -> Response:
    frames = live.follow_match(_call_as(request.args.get("as"), m), m)
    return Response(frames, headers=live.STREAM_HEADERS)


def _call_as(role: str | None, match_id: str) -> Call:
    return call_for(
        match_scope(match_id), lambda grant: grant.role == role and grant.match in (None, match_id)
    )
