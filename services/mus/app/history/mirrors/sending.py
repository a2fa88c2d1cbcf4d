"""Send each published tournament when it has changed, and try again later if that fails."""

import logging
from datetime import timedelta

from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament
from mus.app.core.service import Service
from mus.app.history.export import export_tournament, is_withheld
from mus.app.history.mirrors.destinations import exported_match_events, is_sent, sealed_for
from mus.app.webhooks.posting import Poster, PostResult
from mus.audit.chain import BrokenHistory
from mus.store.publications import Publication

PAUSE = timedelta(seconds=30)
"""Between two sendings, since each is verified whole. It doubles with each failure."""
SHORT_PAUSE = timedelta(seconds=1)
"""After a change that no export shows: a move, or anything before the draw."""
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
        tried = _tried(service, publication)
    except BrokenHistory as error:
        tried = _failed(service, publication, "export_unverified", str(error))
    service.publications.record(tried)


def _tried(service: Service, it: Publication) -> Publication:
    # Counted first, so that whatever is added meanwhile is looked at again.
    streams = service.streams.of_scope(it.scope)
    state, seen = find_tournament(service, it.scope).now, sum(each.version for each in streams)
    if is_withheld(state) or is_sent(it, state, streams):
        return replace(it, seen=seen, due_at=service.clock.now() + SHORT_PAUSE)
    if not (result := _post(service, it)).accepted:
        return _failed(service, it, _trouble_of(result), result.error or f"HTTP {result.status}")
    now, matches = service.clock.now(), exported_match_events(state, streams)
    it = replace(it, version=state.seq, match_events=matches, seen=seen)
    return replace(it, failures=0, trouble=None, detail=None, sent_at=now, due_at=now + PAUSE)


def _post(service: Service, it: Publication) -> PostResult:
    token = service.keys.unseal(sealed_for(it.scope, it.url), it.sealed_token) or b""
    export = b"".join(export_tournament(RequestContext.of_operator(service), it.scope))
    headers = {"Authorization": f"Bearer {token.decode()}", "Content-Type": "application/x-ndjson"}
    poster = Poster(service.settings.webhook_networks, answer_seconds=ANSWER_TIME.total_seconds())
    return poster.post(f"{it.url}/api/v1/mirrors", headers, export)


def _trouble_of(result: PostResult) -> str:
    """Only a code that we know is kept: the reply must not serve to read other servers."""
    return result.code if result.code in TROUBLES else _BY_STATUS.get(result.status, "refused")


def _failed(service: Service, it: Publication, trouble: str, detail: str) -> Publication:
    if trouble != it.trouble:
        log.warning("%s was not published: %s (%s)", it.scope, TROUBLES[trouble], detail)
    passing = trouble in ("unreachable", "busy")
    longest = LONGEST_PAUSE_OFFLINE if passing else LONGEST_PAUSE_REFUSED
    due_at = service.clock.now() + min(PAUSE * 2 ** min(it.failures, 10), longest)
    return replace(it, due_at=due_at, failures=it.failures + 1, trouble=trouble, detail=detail)
