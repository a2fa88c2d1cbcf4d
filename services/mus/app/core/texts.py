"""Read the names and reasons that events refer to, through a cache."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Lock

from mus.app.core.cache import BoundedCache
from mus.audit.chain import text_ref
from mus.rules.text import Reader, TextRef
from mus.store.texts import StoredText, Texts

ERASED = "(erased)"
ALTERED = "(altered)"
TEXTS_CACHED = 50_000


@dataclass
class _ScopeTexts:
    erasures: int = 0
    contents: dict[TextRef, str] = field(default_factory=dict)


class TextCache:
    """Only an erasure changes a text, and the repositories report each one that they load.

    So a reader gives today's texts, whichever moment of the history it is used to show.
    """

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._scopes: BoundedCache[str, _ScopeTexts] = BoundedCache(
            TEXTS_CACHED, lambda cached: len(cached.contents) + 1
        )
        self._lock = Lock()

    def reader(self, scope: str) -> Reader:
        cached = self._cached(scope)

        def read(ref: TextRef) -> str:
            if ref not in cached.contents:
                self._load(scope, cached, ref)
            return cached.contents[ref]

        return read

    def note_erasures(self, scope: str, erasures: int) -> None:
        """Drop the scope's texts, unless they were read after this many erasures."""
        with self._lock:
            cached = self._scopes.get(scope)
            if cached is None or cached.erasures < erasures:
                self._scopes.put(scope, _ScopeTexts(erasures))

    def forget(self, scope: str) -> None:
        """Drop the texts of a scope whose history was replaced, and its erasures with it."""
        with self._lock:
            self._scopes.put(scope, _ScopeTexts())

    def _cached(self, scope: str) -> _ScopeTexts:
        with self._lock:
            if (cached := self._scopes.get(scope)) is None:
                self._scopes.put(scope, cached := _ScopeTexts())
            return cached

    def _load(self, scope: str, cached: _ScopeTexts, wanted: TextRef) -> None:
        contents = cached.contents
        stored = self._texts.of_scope(scope)
        contents.update({text.ref: _content(text) for text in stored if text.ref not in contents})
        contents.setdefault(wanted, ERASED)
        # Put again to count its new size, unless an erasure has replaced it meanwhile.
        with self._lock:
            if self._scopes.get(scope) is cached:
                self._scopes.put(scope, cached)


def read_texts(texts: Texts, refs: Sequence[TextRef]) -> dict[TextRef, str]:
    """Read just these texts, past the cache: an association may have too many to load them all."""
    found = {text.ref: _content(text) for text in texts.of_refs(refs)}
    return dict.fromkeys(refs, ERASED) | found


def _content(text: StoredText) -> str:
    if text.content is None or text.salt is None:
        return ERASED
    return text.content if text_ref(text.salt, text.content) == text.ref else ALTERED
