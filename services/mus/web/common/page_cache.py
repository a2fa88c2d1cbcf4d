"""Keep the last rendering of each page that readers share, with its compressed copy."""

import zlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from io import BytesIO
from threading import Lock

from flask import current_app, g

from mus.app.core.cache import BoundedCache
from mus.app.core.mirrored import edition_of
from mus.app.core.slices import blocks_of
from mus.web.common.subjects import Subject
from mus.web.common.tournament_page import ReadModelName
from mus.web.i18n import languages

MOST_BYTES = 16 * 2**20

_OVERHEAD = 2000
_GZIP = 16 + zlib.MAX_WBITS


@dataclass
class Rendering:
    html: bytes
    stamp: object
    tags: dict[ReadModelName, Hashable]
    """Of the read models that the template asked for."""
    _gzipped: bytes = b""
    _compressing: Lock = field(default_factory=Lock)

    def gzipped(self) -> bytes:
        """Compress it in slices, and once for all who ask."""
        with self._compressing:
            if not self._gzipped:
                packer = zlib.compressobj(wbits=_GZIP)
                blocks = [packer.compress(block) for block in blocks_of(BytesIO(self.html))]
                self._gzipped = b"".join([*blocks, packer.flush()])
            return self._gzipped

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
    key = key, edition_of(subject.context.service, subject.scope)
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
        html = languages.with_erasures_translated(render().encode())
    finally:
        del g.for_everyone
    page = subject.page
    tags = {model: page.tag(model) for model in page.models_read} if page else {}
    return Rendering(html, subject.stamp, tags)


def _shelves() -> BoundedCache[Hashable, _Shelf]:
    shelves: BoundedCache[Hashable, _Shelf] = current_app.extensions.setdefault(
        "mus.copies", BoundedCache(MOST_BYTES, _Shelf.size)
    )
    return shelves
