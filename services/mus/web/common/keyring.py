"""The tokens that a browser holds, and the one that fits a page."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from typing import NamedTuple, get_args
from urllib.parse import quote, unquote

from flask import Response, g, request

from mus.app.access import roles
from mus.app.core.context import RequestContext, authenticate, grant_of
from mus.app.core.ids import match_scope
from mus.app.core.kinds import ASSOCIATION
from mus.audit.chain import framed
from mus.http.requests import context_of_query_token, current_service
from mus.rules.refusal import Conflict, Unauthenticated
from mus.rules.terms import side_of
from mus.store.grants import Grant, Role
from mus.web.common.security import set_cookie

COOKIE = "mus_keys"
_MOST_BYTES = 3600
_STRONGEST_FIRST = get_args(Role)


class Key(NamedTuple):
    scope: str
    """Empty for the admin. It spares a page looking up the tokens of other tournaments."""
    token: str


def context_for(
    scope: str | None = None,
    prefer: Callable[[Grant], object] | None = None,
    *,
    for_strangers: bool = False,
) -> RequestContext:
    """Act under the newest token that `prefer` accepts, else the strongest for the scope.

    A write needs a token, unless it is one `for_strangers`.
    """
    if "copied_by" in g:
        bystander: RequestContext = g.copied_by
        return bystander
    fitting = held(scope)
    preferred = [each for each in fitting if prefer and prefer(each[1])]
    strongest = sorted(fitting, key=lambda each: _STRONGEST_FIRST.index(each[1].role))
    context = RequestContext(current_service(), request_id=g.get("request_id"))
    if chosen := preferred or strongest:
        context.token, context.grant = chosen[0]
    if request.method not in ("GET", "HEAD"):
        if not for_strangers:
            roles.require_token(context)
        _make_repeatable(context)
    return context


def context_of_screen(scope: str) -> RequestContext:
    """Act under `?token=`, or else the cookie.

    OBS, many a TV and a frame on another site keep no cookies, so a viewer's token may be in the
    address.
    """
    if token := request.args.get("token"):
        return context_of_query_token(token)
    return context_for(scope, prefer=lambda grant: grant.role == "viewer")


def reader() -> RequestContext:
    """Read as the admin if the browser has that token, else as anyone, even during a POST."""
    context = RequestContext(current_service(), request_id=g.get("request_id"))
    if admins := held():
        context.token, context.grant = admins[0]
    return context


def held(scope: str | None = None) -> list[tuple[str, Grant]]:
    """The valid tokens of a tournament or friendly, with those above it; newest first."""
    claimed = _valid(key for key in _keys() if key.scope in ("", scope) or _is_secretarys(key))
    # A cookie can be edited, so only the grant says what a token is for.
    return [(token, grant) for token, grant in claimed if grant.covers(scope)]


def _is_secretarys(key: Key) -> bool:
    return ASSOCIATION.matches(key.scope)


def held_anywhere() -> list[tuple[str, Grant]]:
    return _valid(_keys())


def limit_rate() -> None:
    """Count the request against the admin's token if the browser has it, else its newest."""
    token = next((key.token for key in _keys()), None)
    current_service().rates.admit(token, request.remote_addr or "", request.path)


def is_signed_in() -> bool:
    return bool(_keys())


def organises(scope: str) -> bool:
    return any(roles.organises(grant, scope) for _, grant in held(scope))


def administers(association: str) -> bool:
    return any(roles.administers(grant, association) for _, grant in held(association))


def may_copy(scope: str) -> bool:
    return any(grant.role in ("admin", "secretary") for _, grant in held(scope))


def enters_results(scope: str) -> bool:
    return any(roles.enters_results(grant, scope) for _, grant in held(scope))


def keep(response: Response, token: str) -> None:
    """Add a token. When the cookie is full the oldest drop out, the admin's last of all."""
    # Not a use of the token: this response may never arrive, and the claim be sent again.
    grant = grant_of(current_service(), token)
    if grant.match is not None and grant.seat is not None:
        require_same_side(grant.match, grant.seat)
    new = Key(grant.scope or "", token)
    g.keys = sorted([new, *(key for key in _keys() if key != new)], key=lambda k: bool(k.scope))
    _write(response, g.keys)


def require_same_side(match_id: str, seat: int) -> None:
    """Refuse a seat that opposes one which the browser holds: it would show both sides' cards."""
    for _, grant in held(match_scope(match_id)):
        if _opposes(grant, match_id, seat):
            raise Conflict(
                "opposing_seat",
                "this phone holds seat {seat}, of the other pair: give that seat back first,"
                " or ask the organiser to free it",
                seat=grant.seat,
                match=match_id,
            )


def _opposes(grant: Grant, match_id: str | None, seat: int | None) -> bool:
    if seat is None or grant.seat is None or grant.match != match_id:
        return False
    return side_of(grant.seat) != side_of(seat)


def forget(response: Response, grant_id: str | None = None) -> None:
    """Drop one token, or all."""
    kept = {token for token, grant in held_anywhere() if grant_id not in (None, grant.id)}
    _write(response, [key for key in _keys() if key.token in kept])


def _keys() -> list[Key]:
    if "keys" not in g:
        parts = (part.partition(":") for part in request.cookies.get(COOKIE, "").split("|"))
        g.keys = [Key(scope, unquote(token)) for scope, _, token in parts if token]
    keys: list[Key] = g.keys
    return keys


def _write(response: Response, keys: list[Key]) -> None:
    value = "|".join(f"{key.scope}:{quote(key.token, safe='')}" for key in keys)
    if len(value) > _MOST_BYTES:
        value = value[:_MOST_BYTES].rpartition("|")[0]
    set_cookie(response, COOKIE, value)


def _valid(keys: Iterable[Key]) -> list[tuple[str, Grant]]:
    """Give the keys that work. Of opposing seats, as an old cookie may hold, the newest counts."""
    valid: list[tuple[str, Grant]] = []
    for key in keys:
        grant = _grant(key.token)
        if grant and not any(_opposes(newer, grant.match, grant.seat) for _, newer in valid):
            valid.append((key.token, grant))
    return valid


def _grant(token: str) -> Grant | None:
    """Give a token's grant, or None if it is revoked: its holder may still read public pages."""
    known: dict[str, Grant | None] = g.setdefault("grants", {})
    if token not in known:
        try:
            known[token] = authenticate(current_service(), token)
        except Unauthenticated:
            known[token] = None
    return known[token]


def _make_repeatable(context: RequestContext) -> None:
    """Derive the idempotency key from the form's key and content, so only a repeat is a retry."""
    if given := request.headers.get("Idempotency-Key") or request.form.get("_key"):
        context.request = framed(request.full_path.encode(), *_content())
        context.idempotency_key = sha256(f"{given} {context.fingerprint}".encode()).hexdigest()


def _content() -> list[bytes]:
    """Give a request's content field by field, as a multipart boundary differs each time."""
    if not request.form:
        return [request.get_data()]
    parts = [part.encode() for field in request.form.items(multi=True) for part in field]
    for file in request.files.values():
        parts.append(file.read())
        file.seek(0)
    return parts
