"""Read cards that are typed into one field: `RRC7`, `12 12 11 7`, `dos reyes, caballo y siete`."""

import re

from mus.rules.cards import HAND_SIZE, Cards, read_cards
from mus.rules.record.card_names import hand_in_one_word, is_card_word, is_symbol, readings
from mus.rules.record.hands import only_reading
from mus.rules.record.vocabulary import AND
from mus.rules.record.words import word_of
from mus.rules.refusal import Malformed

MAX_TYPED = 200

_COMMA = re.compile("[,;]")
_WORD = re.compile(r"[^\s\-‐‑–—/()+·.\"“”„«»\ufeff\u200b]+")
_RANK = "(?i:1[012]|kn|[1-7scrajqkevd])"
_WITH_SUIT = re.compile(_RANK + "[oceb♦♢♥♡♠♤♣♧]")
_WITHOUT_SUIT = re.compile("(?i:10|kn|[1-7scrajqkevd])")
_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")


def read_typed_cards(text: str) -> Cards:
    """Any number of cards. Where the words can be read in two ways, a whole hand is meant."""
    if len(text) > MAX_TYPED:
        raise Malformed("unreadable", "cards are written in at most {most} letters", most=MAX_TYPED)
    shown = " ".join(text.split())[:80]
    parts = [words for part in _COMMA.split(text) if (words := _words(part))]
    if ways := readings([word for part in parts for word in ("&", *part)][1:], shown):
        return only_reading([way for way in ways if len(way) == HAND_SIZE] or ways, shown)
    return tuple(card for part in parts for card in _one_part(part, shown))


def _one_part(words: list[str], shown: str) -> Cards:
    """Up to four cards in any words, or else a word a card."""
    if all(map(is_symbol, words)):
        return read_cards(words)
    ways = [readings(words, shown)]
    if not ways[0]:
        ways = [readings([word], shown) for word in words]
    if not all(ways):
        raise Malformed(
            "unreadable",
            "the cards in {item} cannot be read; put commas between them",
            item=shown,
        )
    return tuple(card for each in ways for card in only_reading(each, shown))


def _words(part: str) -> list[str]:
    """What stands between two commas, less an “and” that begins it."""
    words = [word for text in _WORD.findall(part.translate(_SELECTORS)) for word in _apart(text)]
    return words[1:] if AND.match(words)[0] and not is_symbol(words[0]) else words


def _apart(text: str) -> list[str]:
    """A word as it is compared, or each of the cards that are run together in it."""
    key = word_of(text).bare or text
    cards = hand_in_one_word(text) or (None if is_card_word(key) else _run_of_cards(text))
    return [card.lower() for card in cards] if cards else [key]


def _run_of_cards(text: str) -> Cards | None:
    for card in (_WITH_SUIT, _WITHOUT_SUIT):
        if "".join(found := card.findall(text)) == text:
            return read_cards(found)
    return None
