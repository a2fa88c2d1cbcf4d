"""Routes for associations."""

from mus.api.routing import Routes
from mus.app.associations import founding
from mus.app.associations.founding import AssociationName, AssociationView, CreatedAssociation
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.schemas.associations import (
    AssociationNameSchema,
    AssociationSchema,
    CreatedAssociationSchema,
)
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery

route = Routes("associations", "Clubs and federations, which hold tournaments year after year")

A = "/associations/<association>"


@route("POST /associations", body=AssociationNameSchema, reply=CreatedAssociationSchema, status=201)
def create_association(context: RequestContext, body: AssociationName) -> CreatedAssociation:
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
