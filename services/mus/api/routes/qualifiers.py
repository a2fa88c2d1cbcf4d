"""Routes for entering the qualifiers of other tournaments."""

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing
from mus.app.tournaments.qualifying import changes, entering
from mus.app.tournaments.qualifying.entering import Qualified, QualifyRequest
from mus.schemas.common import page_of
from mus.schemas.qualifiers import FollowSchema, QualifiedSchema, QualifySchema, SourceChangeSchema

route = Routes("qualifiers", "The pairs that come to a final from other tournaments")

T = "/tournaments/<tournament>"


@route(f"POST {T}/pairs/qualify", body=QualifySchema, reply=QualifiedSchema)
def qualify_pairs(context: RequestContext, tournament: str, body: QualifyRequest) -> Qualified:
    """Enter the pairs that took these places in other tournaments (organiser)"""
    return entering.qualify_pairs(context, tournament, body)


@route(f"GET {T}/qualifiers/changes", reply=page_of(SourceChangeSchema))
def list_source_changes(context: RequestContext, tournament: str) -> Listing[changes.SourceChange]:
    """List the sources whose qualifiers have changed since they were entered (organiser)"""
    return changes.list_source_changes(context, tournament)


@route(f"POST {T}/qualifiers/follow", body=FollowSchema, reply=QualifiedSchema)
def follow_source(
    context: RequestContext, tournament: str, body: changes.FollowRequest
) -> Qualified:
    """Exchange pairs as a source's correction asks, or keep them (organiser)"""
    return changes.follow_source(context, tournament, body)
