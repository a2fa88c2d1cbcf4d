"""Send each published tournament when it has changed, and try again later if that fails."""

import logging
from datetime import timedelta

from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament
from mus.app.core.service import Service
from mus.app.history.export import export_tournament, is_withheld
from mus.app.history.mirrors.destinations import sealed_for
from mus.app.webhooks.posting import Poster, PostResult
from mus.audit.chain import BrokenHistory
from mus.store.publications import Publication

PAUSE = timedelta(seconds=30)
"""Between two sendings, since each is verified whole. It doubles with each failure."""
LONGEST_PAUSE_OFFLINE = timedelta(minutes=5)
LONGEST_PAUSE_REFUSED = timedelta(hours=1)
ANSWER_TIME = timedelta(minutes=5)
LEASE = 2 * PAUSE
"""After this another worker may send it too, as the first may have died. Twice does no harm."""

TROUBLES = {
    "unreachable": "the other server cannot be reached",
    "busy": "the other server is busy",
    "token_refused": "the other server does not accept the token for this tournament",
    "history_rewritten": "the other server holds a different history of this tournament",
    "key_changed": "the other server knows this tournament under another key",
    "local_tournament": "the other server runs this tournament itself",
    "too_large": "the export is too large for the other server",
    "export_unverified": "the export does not verify",
    "refused": "the other server did not take the export",
}
_BY_STATUS: dict[int | None, str] = {
    None: "unreachable",
    **dict.fromkeys((401, 403), "token_refused"),
    413: "too_large",
    **dict.fromkeys((429, 500, 502, 503, 504), "busy"),
}

log = logging.getLogger(__name__)


def send_due(service: Service) -> None:
    while due := service.publications.claim(service.clock.now(), LEASE):
        send(service, due)


def send(service: Service, publication: Publication) -> None:
    """Try once, and record how it went."""
    try:
        state = find_tournament(service, publication.scope).now
        # One that is not drawn yet is looked at again when it next changes.
        result = None if is_withheld(state) else _post(service, publication)
    except BrokenHistory as error:
        tried = _failed(service, publication, "export_unverified", str(error))
    else:
        tried = _after(service, publication, state.seq, result)
    service.publications.record(tried)


def _post(service: Service, it: Publication) -> PostResult:
    token = service.keys.unseal(sealed_for(it.scope, it.url), it.sealed_token) or b""
    export = b"".join(export_tournament(RequestContext.of_operator(service), it.scope))
    headers = {"Authorization": f"Bearer {token.decode()}", "Content-Type": "application/jsonl"}
    poster = Poster(service.settings.webhook_networks, answer_seconds=ANSWER_TIME.total_seconds())
    return poster.post(f"{it.url}/api/v1/mirrors", headers, export)


def _after(
    service: Service, it: Publication, version: int, result: PostResult | None
) -> Publication:
    now = service.clock.now()
    if result is None:
        return replace(it, version=version, due_at=now)
    if result.accepted:
        it = replace(it, failures=0, trouble=None, detail=None)
        return replace(it, version=version, sent_at=now, due_at=now + PAUSE)
    # Only a code that we know is kept: the reply must not serve to read other servers.
    trouble = result.code if result.code in TROUBLES else _BY_STATUS.get(result.status, "refused")
    return _failed(service, it, trouble, result.error or f"HTTP {result.status}")


def _failed(service: Service, it: Publication, trouble: str, detail: str) -> Publication:
    if trouble != it.trouble:
        log.warning("%s was not published: %s (%s)", it.scope, TROUBLES[trouble], detail)
    passing = trouble in ("unreachable", "busy")
    longest = LONGEST_PAUSE_OFFLINE if passing else LONGEST_PAUSE_REFUSED
    due_at = service.clock.now() + min(PAUSE * 2 ** min(it.failures, 10), longest)
    return replace(it, due_at=due_at, failures=it.failures + 1, trouble=trouble, detail=detail)
