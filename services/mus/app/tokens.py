"""A tournament's tokens: handing them out, showing them again and taking them back."""

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change
from mus.app.drafting import TournamentDraft, organise
from mus.app.finding import find_tournament, names_in
from mus.app.paging import Page, paged
from mus.app.service import Service
from mus.rules.refusal import NotFound, Refusal
from mus.rules.text import Json
from mus.store.grants import Grant
from mus.tournament.state import Tournament


def create_token(call: Call, tournament_id: str, body: Json) -> Json:
    def work(change: Change, draft: TournamentDraft) -> None:
        subject = _subject(draft.state, body) | change.texts(body, "label")
        change.made.append(change.grant(body["role"], **subject))

    answer = organise(call, tournament_id, work)
    grant = _find(call.service, tournament_id, answer.made[0])
    return _show(call.service, answer.tournament, grant)


def list_tokens(call: Call, tournament_id: str, page: Page) -> Json:
    access.require_organiser(call, tournament_id)
    service, tournament = call.service, find_tournament(call.service, tournament_id).now
    grants = _handed_out(service, tournament_id)
    return paged(grants, page, lambda some: [_show(service, tournament, grant) for grant in some])


def revoke_token(call: Call, tournament_id: str, token_id: str) -> Json:
    service = call.service

    def work(_: Change, __: TournamentDraft) -> None:
        service.grants.revoke(_find(service, tournament_id, token_id).id)

    answer = organise(call, tournament_id, work)
    return _show(service, answer.tournament, _find(service, tournament_id, token_id))


def _subject(tournament: Tournament, body: Json) -> Json:
    role = body["role"]
    for key in ("table", "pair"):
        if (key in body) != (role == key):
            raise Refusal("invalid", "give `{key}` for the role {key}, and only then", key=key)
    if role == "pair":
        return {"pair": tournament.pair(body["pair"]).id}
    if role == "table":
        tournament.require_table(body["table"])
    return {"table": body.get("table")}


def _handed_out(service: Service, scope: str) -> list[Grant]:
    """Never a seat's: its token would show the organiser that seat's cards."""
    return [grant for grant in service.grants.of_scope(scope) if grant.role != "seat"]


def _find(service: Service, scope: str, token_id: str) -> Grant:
    for grant in _handed_out(service, scope):
        if grant.id == token_id:
            return grant
    raise NotFound("token_not_found", "this tournament has no token {id}", id=token_id[:64])


def _show(service: Service, tournament: Tournament, grant: Grant) -> Json:
    return {
        "id": grant.id,
        "role": grant.role,
        "label": names_in(service, tournament)(grant.label) if grant.label else None,
        "table": grant.table,
        "pair": grant.pair,
        "revoked": grant.revoked,
        "token": None if grant.revoked else service.keys.token(grant.id),
    }
