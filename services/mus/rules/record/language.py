"""Tell which language a record is written in, so that its faults can be told in that one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from mus.rules.record import card_names, vocabulary
from mus.rules.record.lexicon import LANGUAGES, Lexicon
from mus.rules.record.numbers import NUMBERS
from mus.rules.record.words import key_of, lines_of
from mus.rules.refusal import Refusal, RowTexts

_SAMPLE_LINES, _SAMPLE_WIDTH = 200, 500
_WORD = re.compile(r"[\w'’\u0300-\u036f]{2,}")
_FREE_TEXT = re.compile(r"[#\"“„«].*")
_OF_THE_GAME = frozenset(("mus", "mano", "grande", "chica", "pares", "juego", "punto", "ordago"))


@contextmanager
def faults_of(data: bytes) -> Iterator[None]:
    """Let a refusal of this record carry its lines and its language."""
    try:
        yield
    except Refusal as refusal:
        with suppress(Refusal):  # The refusal may be that the record has no lines to read.
            lines = lines_of(data)
            refusal.source = RowTexts(dict(enumerate(lines, 1)), numbered=True)
            refusal.language = None if (language := language_of(lines)) == "en" else language
        raise


def language_of(lines: Sequence[str]) -> str:
    """The language that knows most of the words of the first lines. Names do not count."""
    votes: Counter[str] = Counter()
    ignored = set(_OF_THE_GAME)
    for line in lines[:_SAMPLE_LINES]:
        keys = [key_of(word) for word in _WORD.findall(_FREE_TEXT.sub("", line[:_SAMPLE_WIDTH]))]
        if vocabulary.LABELS.match(keys)[0] == "players":
            ignored.update(keys[1:])
        for key in keys:
            if key not in ignored and not card_names.is_symbol(key):
                votes.update(_languages().get(key, ()))
    return max(LANGUAGES, key=votes.__getitem__)


@cache
def _languages() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for lexicon in (NUMBERS, *vars(vocabulary).values(), *vars(card_names).values()):
        for key, languages in lexicon.languages.items() if isinstance(lexicon, Lexicon) else ():
            found.setdefault(key, set()).update(languages)
    return found
