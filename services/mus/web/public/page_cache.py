"""Cache the rendered public pages, since a whole room follows them.

Access is still checked for each request, when its `TournamentPage` is made.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock

from flask import Response, current_app, g, request, session

from mus.app.core.cache import BoundedCache
from mus.http.requests import current_service
from mus.web.common import keyring
from mus.web.common.tournament_page import ReadModelName, TournamentPage
from mus.web.i18n import languages

MOST_CHARACTERS = 16 * 2**20
REST = 10
"""While stones keep coming, a page is not rendered for this many times as long as it last took."""

_OVERHEAD = 2000


@dataclass
class _CachedPage:
    html: str = ""
    seq: int = 0
    tags: dict[ReadModelName, Hashable] = field(default_factory=dict)
    rests_until: float = 0
    lock: Lock = field(default_factory=Lock)


def shared(page: TournamentPage, render: Callable[[], str]) -> Response:
    """Answer with the cached page, and call `render` only if that is out of date."""
    is_refresh = "X-Refresh" in request.headers
    if "_flashes" in session and not is_refresh:
        return Response(render())
    copies, key = _copies(), _key(page)
    if (copy := copies.get(key)) is None:
        copies.put(key, copy := _CachedPage())
    with copy.lock:
        if copy.seq == page.state.seq:
            if all(page.tag(model) == tag for model, tag in copy.tags.items()):
                return Response(copy.html)
            if is_refresh and current_service().clock.monotonic() < copy.rests_until:
                # live.js then asks again.
                return Response(copy.html, headers={"X-Behind": "1"})
        _renew(copy, page, render)
        copies.put(key, copy)
        return Response(copy.html)


def _renew(copy: _CachedPage, page: TournamentPage, render: Callable[[], str]) -> None:
    started, g.for_everyone = current_service().clock.monotonic(), True
    try:
        copy.html = render()
    finally:
        del g.for_everyone
    copy.seq = page.state.seq
    copy.tags = {model: page.tag(model) for model in page.models_read}
    now = current_service().clock.monotonic()
    copy.rests_until = now + min(REST * (now - started), 2)


def _key(page: TournamentPage) -> Hashable:
    reader = keyring.is_signed_in(), keyring.organises(page.state.id)
    return request.full_path, languages.current(), languages.zone(), reader


def _copies() -> BoundedCache[Hashable, _CachedPage]:
    copies: BoundedCache[Hashable, _CachedPage] = current_app.extensions.setdefault(
        "mus.copies", BoundedCache(MOST_CHARACTERS, lambda copy: len(copy.html) + _OVERHEAD)
    )
    return copies
