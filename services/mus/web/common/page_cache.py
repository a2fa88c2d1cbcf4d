"""Keep the last rendering of each page that readers share, with its compressed copy."""

import gzip
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from threading import Lock

from flask import current_app, g

from mus.app.core.cache import BoundedCache
from mus.web.common.subjects import Subject
from mus.web.common.tournament_page import ReadModelName
from mus.web.i18n import languages

MOST_CHARACTERS = 16 * 2**20

_OVERHEAD = 2000


@dataclass(frozen=True)
class Rendering:
    html: str
    stamp: object
    tags: dict[ReadModelName, Hashable]
    """Of the read models that the template asked for."""

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.html.encode(), compresslevel=6, mtime=0)

    def shows(self, subject: Subject) -> bool:
        page = subject.page
        same_models = page is None or all(page.tag(m) == tag for m, tag in self.tags.items())
        return self.stamp == subject.stamp and same_models


@dataclass
class _Shelf:
    latest: Rendering | None = None
    lock: Lock = field(default_factory=Lock)

    def size(self) -> int:
        return _OVERHEAD + (len(self.latest.html) if self.latest else 0)


def rendering_of(key: Hashable, subject: Subject, render: Callable[[], str]) -> Rendering:
    """Give the cached rendering, and call `render` only if that is out of date."""
    shelves = _shelves()
    if (shelf := shelves.get(key)) is None:
        shelves.put(key, shelf := _Shelf())
    with shelf.lock:
        if shelf.latest is None or not shelf.latest.shows(subject):
            shelf.latest = _rendered(subject, render)
            shelves.put(key, shelf)
        return shelf.latest


def _rendered(subject: Subject, render: Callable[[], str]) -> Rendering:
    g.for_everyone = True
    try:
        html = languages.with_erasures_translated(render())
    finally:
        del g.for_everyone
    page = subject.page
    tags = {model: page.tag(model) for model in page.models_read} if page else {}
    return Rendering(html, subject.stamp, tags)


def _shelves() -> BoundedCache[Hashable, _Shelf]:
    shelves: BoundedCache[Hashable, _Shelf] = current_app.extensions.setdefault(
        "mus.copies", BoundedCache(MOST_CHARACTERS, _Shelf.size)
    )
    return shelves
