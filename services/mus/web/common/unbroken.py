"""Keep a score in running text on one line, which a browser would break at its dash."""

import re

from markupsafe import Markup

_SCORE = re.compile(r"(\(?\b\d{1,3}–\d{1,3}\b[),.]*)")


def unbroken(text: str) -> Markup:
    """Mark up each score of the text. A joiner would do too, but would be copied along with it."""
    return Markup().join(
        Markup('<span class="unbroken">{}</span>').format(part) if at % 2 else part
        for at, part in enumerate(_split(text))
    )


def _split(text: str) -> list[str]:
    """Scores at the odd places. Text that is escaped already stays so."""
    parts = _SCORE.split(text)
    return [Markup(part) for part in parts] if isinstance(text, Markup) else parts
