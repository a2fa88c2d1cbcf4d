"""Routes for associations."""

from mus.api.queries import Revocation
from mus.api.routing import Routes
from mus.app.associations import founding, reading, secretaries
from mus.app.associations.founding import AssociationName, AssociationView, CreatedAssociation
from mus.app.associations.secretaries import SecretaryToken
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.association.facts import TournamentFacts
from mus.schemas.associations import (
    AssociationNameSchema,
    AssociationSchema,
    CreatedAssociationSchema,
    HeldTournamentSchema,
    NewAssociationSchema,
    SecretaryTokenSchema,
)
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery
from mus.schemas.tokens import RevocationQuery

route = Routes("associations", "Clubs and federations, which hold tournaments year after year")

A = "/associations/<association>"


@route("POST /associations", body=NewAssociationSchema, reply=CreatedAssociationSchema, status=201)
def create_association(
    context: RequestContext, body: founding.NewAssociation
) -> CreatedAssociation:
    """Found an association (admin)"""
    return founding.create_association(context, body)


@route("GET /associations", query=PageQuery, reply=page_of(AssociationSchema))
def list_associations(context: RequestContext, query: Page) -> Listing[AssociationView]:
    """List associations, newest first"""
    return founding.list_associations(context, query)


@route(f"GET {A}", reply=AssociationSchema)
def get_association(context: RequestContext, association: str) -> AssociationView:
    """Read an association"""
    return founding.get_association(context, association)


@route(f"PATCH {A}", body=AssociationNameSchema, reply=AssociationSchema)
def rename_association(
    context: RequestContext, association: str, body: AssociationName
) -> AssociationView:
    """Rename an association (secretary)"""
    return founding.rename_association(context, association, body)


@route(f"GET {A}/tournaments", query=PageQuery, reply=page_of(HeldTournamentSchema))
def list_held_tournaments(
    context: RequestContext, association: str, query: Page
) -> Listing[TournamentFacts]:
    """List an association's tournaments, newest first"""
    return reading.list_held(context, association, query)


@route(f"GET {A}/tokens", query=PageQuery, reply=page_of(SecretaryTokenSchema))
def list_secretary_tokens(
    context: RequestContext, association: str, query: Page
) -> Listing[SecretaryToken]:
    """List the secretaries' tokens (secretary)"""
    return secretaries.list_tokens(context, association, query)


@route(f"POST {A}/tokens", reply=SecretaryTokenSchema, status=201)
def create_secretary_token(context: RequestContext, association: str) -> SecretaryToken:
    """Hand out another secretary's token (secretary)"""
    return secretaries.create_token(context, association)


@route(f"DELETE {A}/tokens/<token_id>", query=RevocationQuery, reply=SecretaryTokenSchema)
def revoke_secretary_token(
    context: RequestContext, association: str, token_id: str, query: Revocation
) -> SecretaryToken:
    """Revoke a secretary's token, and if asked the organising ones that it made (secretary)"""
    return secretaries.revoke_token(context, association, token_id, cascade=query.cascade)
