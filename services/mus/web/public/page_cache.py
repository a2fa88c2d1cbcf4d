"""A whole room follows the public pages, so one rendering serves everyone who would get the same.

Access is checked for each request, by the making of its `Picture`.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock

from flask import Response, current_app, g, request, session

from mus.app.core.cache import BoundedCache
from mus.http.requests import current_service
from mus.web.common import keyring
from mus.web.common.tournament_page import Source, TournamentPage
from mus.web.i18n import languages

MOST_CHARACTERS = 16 * 2**20
REST = 10
"""While stones keep coming, a page is not rendered for this many times as long as it last took."""

_OVERHEAD = 2000


@dataclass
class _Copy:
    html: str = ""
    seq: int = 0
    tags: dict[Source, Hashable] = field(default_factory=dict)
    rests_until: float = 0
    lock: Lock = field(default_factory=Lock)


def shared(picture: TournamentPage, render: Callable[[], str]) -> Response:
    is_refresh = "X-Refresh" in request.headers
    if "_flashes" in session and not is_refresh:
        return Response(render())
    copies, key = _copies(), _key(picture)
    if (copy := copies.get(key)) is None:
        copies.put(key, copy := _Copy())
    with copy.lock:
        if copy.seq == picture.state.seq:
            if all(picture.tag(source) == tag for source, tag in copy.tags.items()):
                return Response(copy.html)
            if is_refresh and current_service().clock.monotonic() < copy.rests_until:
                # live.js then asks again.
                return Response(copy.html, headers={"X-Behind": "1"})
        _renew(copy, picture, render)
        copies.put(key, copy)
        return Response(copy.html)


def _renew(copy: _Copy, picture: TournamentPage, render: Callable[[], str]) -> None:
    started, g.for_everyone = current_service().clock.monotonic(), True
    try:
        copy.html = render()
    finally:
        del g.for_everyone
    copy.seq = picture.state.seq
    copy.tags = {source: picture.tag(source) for source in picture.sources_read}
    now = current_service().clock.monotonic()
    copy.rests_until = now + min(REST * (now - started), 2)


def _key(picture: TournamentPage) -> Hashable:
    reader = keyring.is_signed_in(), keyring.organises(picture.state.id)
    return request.full_path, languages.current(), languages.zone(), reader


def _copies() -> BoundedCache[Hashable, _Copy]:
    copies: BoundedCache[Hashable, _Copy] = current_app.extensions.setdefault(
        "mus.copies", BoundedCache(MOST_CHARACTERS, lambda copy: len(copy.html) + _OVERHEAD)
    )
    return copies
