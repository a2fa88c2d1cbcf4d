"""Hand out an association's secretary tokens, show them again and revoke them."""

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext, authenticate
from mus.app.core.lookup import find_association
from mus.app.core.paging import EVERYTHING, Listing, Page, paged
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.refusal import NotFound
from mus.store.grants import GrantHistory


class SecretaryToken(Struct, frozen=True):
    id: str
    token: str | None
    revoked: bool
    made_at: str


def list_tokens(context: RequestContext, association: str, page: Page) -> Listing[SecretaryToken]:
    roles.require_secretary(context, association)
    histories = context.service.grants.histories(
        find_association(context.service, association).stream
    )
    return paged(histories, page, lambda found: [_shown(context, each) for each in found])


def create_token(context: RequestContext, association: str) -> SecretaryToken:
    def work(unit: UnitOfWork, _: AssociationWriter) -> str:
        # Asked again under the lock, or a token could be made while its maker is revoked.
        authenticate(context.service, context.token or "")
        return unit.grant("secretary")

    return _find(context, association, administer(context, association, work).result)


def revoke_token(
    context: RequestContext, association: str, token_id: str, *, cascade: bool = False
) -> SecretaryToken:
    """With `cascade`, also the secretaries' and organisers' tokens made with it, but the caller's.

    Those of tables and pairs stay, since they are printed on cards in other people's hands.
    """

    def work(unit: UnitOfWork, writer: AssociationWriter) -> None:
        revoked = _find(context, association, token_id).id
        scopes = [association, *writer.state.tournaments]
        heirs = context.service.grants.heirs(revoked, scopes, context.actor) if cascade else []
        for each in (revoked, *heirs):
            unit.revoke(each)

    administer(context, association, work)
    return _find(context, association, token_id)


def _find(context: RequestContext, association: str, token_id: str) -> SecretaryToken:
    for token in list_tokens(context, association, EVERYTHING).items:
        if token.id == token_id:
            return token
    raise NotFound("token_not_found", "there is no such link", id=token_id[:64])


def _shown(context: RequestContext, history: GrantHistory) -> SecretaryToken:
    grant = history.grant
    token = None if grant.revoked else context.service.keys.token(grant.id)
    return SecretaryToken(grant.id, token, grant.revoked, timestamp(history.granted_at))
