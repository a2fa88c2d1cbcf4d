"""Reading the texts that events refer to."""

from mus.app.recent import Recent
from mus.audit.chain import text_ref
from mus.rules.text import Reader, TextRef
from mus.store.texts import StoredText, Texts

ERASED = "(erased)"
ALTERED = "(altered)"
TEXTS_KEPT = 50_000


class Names:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._cache: Recent[tuple[str, int], dict[TextRef, str]] = Recent(TEXTS_KEPT)

    def reader(self, scope: str, erasures: int) -> Reader:
        """Only an erasure changes a text, so the count of them tells when a copy is stale."""
        known = self._cache.get((scope, erasures)) or {}

        def read(ref: TextRef) -> str:
            nonlocal known
            if ref not in known:
                stored = self._texts.of_scope(scope)
                known = {ref: ERASED} | {t.ref: known.get(t.ref) or _content(t) for t in stored}
                self._cache.put((scope, erasures), known, weight=len(known))
            return known[ref]

        return read


def _content(text: StoredText) -> str:
    if text.content is None or text.salt is None:
        return ERASED
    return text.content if text_ref(text.salt, text.content) == text.ref else ALTERED
