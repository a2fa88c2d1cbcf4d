"""Routes that receive another server's tournament, and that send one of ours."""

from flask import Response, request

from mus.api.operations import FILE
from mus.api.replies import respond
from mus.api.routing import Routes
from mus.app.access.roles import require_creator
from mus.app.core.context import RequestContext
from mus.app.history.mirrors import deleting, destinations, receiving, views
from mus.app.history.mirrors.destinations import MirrorDestination, PublicationView
from mus.http.responses import JSON_LINES
from mus.http.uploads import copy_of, takes_uploads
from mus.rules.text import Json
from mus.schemas.mirrors import (
    DeletedMirrorSchema,
    DestinationSchema,
    MirrorSchema,
    PublicationSchema,
)

route = Routes("mirrors", "Read-only copies of tournaments that another server runs")

PUBLICATION = "/tournaments/<tournament>/publication"


@route("POST /mirrors", body={JSON_LINES: FILE}, reply=MirrorSchema, status=201)
@takes_uploads
def receive_export(context: RequestContext) -> Response:
    """Mirror the tournament in an export, or bring its mirror up to date (secretary)"""
    require_creator(context)  # Before the body is read.
    with copy_of(request.stream) as export:
        mirror, is_new = receiving.receive_export(context, export)
    return respond(mirror, 201 if is_new else 200)


@route("GET /mirrors/<tournament>", reply=MirrorSchema)
def get_mirror(context: RequestContext, tournament: str) -> views.MirrorView:
    """Read a mirror's key, its date and the rewrites that it refused"""
    return views.get_mirror(context, tournament)


@route("DELETE /mirrors/<tournament>", reply=DeletedMirrorSchema)
def delete_mirror(context: RequestContext, tournament: str) -> Json:
    """Delete a mirror (admin)"""
    deleting.delete_mirror(context, tournament)
    return {"id": tournament}


@route(f"PUT {PUBLICATION}", body=DestinationSchema, reply=PublicationSchema)
def set_destination(
    context: RequestContext, tournament: str, body: MirrorDestination
) -> PublicationView:
    """Send the tournament to another server, now and whenever it changes (organiser)"""
    return destinations.set_destination(context, tournament, body)


@route(f"GET {PUBLICATION}", reply=PublicationSchema)
def get_publication(context: RequestContext, tournament: str) -> PublicationView:
    """Read when the tournament was last sent, or why it was not (organiser)"""
    return destinations.get_publication(context, tournament)


@route(f"DELETE {PUBLICATION}", reply=PublicationSchema)
def stop_publishing(context: RequestContext, tournament: str) -> PublicationView:
    """Stop sending the tournament, and forget the token (organiser)"""
    return destinations.stop_publishing(context, tournament)
