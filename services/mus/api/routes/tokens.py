"""Routes for handing out and revoking tokens."""

from mus.api.queries import Revocation
from mus.api.routing import Routes
from mus.app.access import tokens
from mus.app.access.tokens import NewToken, RevokedToken, TokenView
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery
from mus.schemas.tokens import NewTokenSchema, RevocationQuery, RevokedTokenSchema, TokenSchema

route = Routes("tokens", "Secret links for organisers, scorers, tables, pairs and viewers")

TOKENS = "/tournaments/<tournament>/tokens"


@route(f"POST {TOKENS}", body=NewTokenSchema, reply=TokenSchema, status=201)
def create_token(context: RequestContext, tournament: str, body: NewToken) -> TokenView:
    """Hand out a token (organiser)"""
    return tokens.create_token(context, tournament, body)


@route(f"GET {TOKENS}", query=PageQuery, reply=page_of(TokenSchema))
def list_tokens(context: RequestContext, tournament: str, query: Page) -> Listing[TokenView]:
    """List the tokens handed out, except those of seats (organiser)"""
    return tokens.list_tokens(context, tournament, query)


@route(f"DELETE {TOKENS}/<token_id>", query=RevocationQuery, reply=RevokedTokenSchema)
def revoke_token(
    context: RequestContext, tournament: str, token_id: str, query: Revocation
) -> RevokedToken:
    """Revoke a token, and if asked those that were made with it (organiser)"""
    return tokens.revoke_token(context, tournament, token_id, cascade=query.cascade)
