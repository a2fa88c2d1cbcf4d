"""Reading the texts that events refer to."""

from mus.app.core.cache import Recent
from mus.audit.chain import text_ref
from mus.rules.text import Reader, TextRef
from mus.store.texts import StoredText, Texts

ERASED = "(erased)"
ALTERED = "(altered)"
TEXTS_KEPT = 50_000


class TextCache:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._cache: Recent[str, tuple[int, dict[TextRef, str]]] = Recent(TEXTS_KEPT)

    def reader(self, scope: str, erasures: int) -> Reader:
        """Only an erasure changes a text, so the count of them tells when a copy is stale."""
        seen, known = self._cache.get(scope) or (-1, {})
        if seen < erasures:
            known = {}

        def read(ref: TextRef) -> str:
            nonlocal known
            if ref not in known:
                stored = self._texts.of_scope(scope)
                known = {ref: ERASED} | {t.ref: known.get(t.ref) or _content(t) for t in stored}
                self._cache.put(scope, (max(seen, erasures), known), weight=len(known))
            return known[ref]

        return read

    def forget(self, scope: str) -> None:
        """Before showing an earlier state, whose count of erasures may be out of date."""
        self._cache.put(scope, (-1, {}))


def _content(text: StoredText) -> str:
    if text.content is None or text.salt is None:
        return ERASED
    return text.content if text_ref(text.salt, text.content) == text.ref else ALTERED
