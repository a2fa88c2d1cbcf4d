"""From a file's bytes to lines of words."""

import codecs
import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from mus.rules.refusal import Malformed, TooLarge

MAX_BYTES = 8_000_000
MAX_TEXT = 1000
# Above anything in the record of the longest match that the rules allow.
MAX_LINES = 300_000
MAX_WORDS = 300
"""Between two commas."""

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Some programs end a line with several of \r before the \n. A run is tried only from its start.
_LINE_END = re.compile(r"\n|\r(?:(?<!\r\r)\r*+\n)?")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | "(?P<quoted>(?:[^"\\]|\\.)*+)" | [“”„](?P<curly>[^“”]*)[“”]
      | (?P<comma>[,;][\s,;]*) | (?P<stray>["“”„])
      | (?P<word>[^\s,;:=\#"“”„\ufeff\u200b]+)""",
    re.VERBOSE,
)
_MARKS = "¡!¿?…"
_DASHES = str.maketrans("‐‑–—−’", "-----'")


class Word(NamedTuple):
    text: str
    key: str | None
    """For comparing: no case, accents or full stop. None if the text was in quotes."""

    bare: str | None
    """The key without exclamation or question marks, which only a name may need."""


def word_of(text: str) -> Word:
    key = key_of(text)
    return Word(text, key, key.strip(_MARKS).rstrip(".") or key)


def key_of(text: str) -> str:
    if text.isascii():
        return text.lower().rstrip(".")
    letters = unicodedata.normalize("NFD", text.casefold().translate(_DASHES))
    return "".join(c for c in letters if not unicodedata.combining(c)).rstrip(".")


def quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", " ".join(text.split())) + '"'


def lines_of(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        raise TooLarge("record_too_large", "a record is at most {most} bytes", most=MAX_BYTES)
    marked = [encoding for bom, encoding in _BOMS if data.startswith(bom)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            # DOS ends a file with Ctrl-Z.
            return _split(data.decode(encoding).removesuffix("\x1a"))
        except UnicodeDecodeError:
            continue
    raise Malformed("malformed_record", "the record is not text; save it as UTF-8")


def _split(text: str) -> list[str]:
    lines = _LINE_END.split(text, MAX_LINES)
    if len(lines) > MAX_LINES:
        raise TooLarge("record_too_large", "a record is at most {most} lines", most=MAX_LINES)
    return lines


class Item:
    """The words between two commas, read from left to right."""

    def __init__(self) -> None:
        self.words: list[Word] = []
        self.at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.words)

    def ahead(self, count: int) -> tuple[str | None, ...]:
        return tuple(word.bare for word in self.words[self.at : self.at + count])

    def peek(self) -> Word | None:
        return self.words[self.at] if self else None

    def skip(self, count: int = 1) -> None:
        self.at += count

    def take(self, *phrases: str) -> bool:
        """Step over the first of the phrases that comes next, if any does."""
        for phrase in phrases:
            keys = tuple(phrase.split())
            if self.ahead(len(keys)) == keys:
                self.skip(len(keys))
                return True
        return False

    def word(self) -> str:
        word = self.peek()
        if word is None or word.bare is None:
            raise self.unexpected()
        self.skip()
        return word.bare

    def at_quotation(self) -> bool:
        word = self.peek()
        if word is None or word.key is None:
            return word is not None
        return word.text.startswith("«") and self.words[-1].text.endswith("»")

    def maybe_quoted(self) -> str | None:
        """A text in quotes. Guillemets count only here, as a name may hold them."""
        if not self.at_quotation():
            return None
        if (word := self.words[self.at]).key is None:
            self.skip()
            return word.text or None
        return _quoted(" ".join(word.text for word in self.rest())[1:-1]).text or None

    def rest(self) -> list[Word]:
        words, self.at = self.words[self.at :], len(self.words)
        return words

    def without_marks(self, kept: Collection[str | None]) -> "Item":
        """Drop each `!` that stands alone, as French writes it, unless it is one of these keys."""
        self.words[self.at :] = [w for w in self.words[self.at :] if w.key != "!" or "!" in kept]
        return self

    def end(self) -> None:
        if self:
            raise self.unexpected()

    def unexpected(self) -> Malformed:
        if word := self.peek():
            found = quote(word.text[:40])
            return Malformed(
                "unreadable", "cannot read {word} in {item}", word=found, item=self.shown
            )
        return Malformed("unreadable", "something is missing after {item}", item=self.shown)

    @property
    def shown(self) -> str:
        return quote(" ".join(word.text for word in self.words)[:80])


def items_of(line: str) -> Iterator[Item]:
    """Split a line into items; the first begins with its label. Colons count as spaces.

    Each is read only when asked for, so a long line is refused at its first fault.
    """
    if _CONTROL.search(line):
        raise Malformed("unreadable", "it holds a control character")
    item, tokens = Item(), 0
    for token in _TOKEN.finditer(line):
        if (tokens := tokens + 1) > MAX_WORDS:
            raise _too_long(item.shown if item else quote(line[:40]))
        if token["comma"] and item:
            yield item
            item, tokens = Item(), 0
        elif word := _word(token):
            item.words.append(word)
    if item:
        yield item


def _too_long(shown: str) -> Malformed:
    return Malformed("unreadable", "{item} goes on for too long", item=shown)


def _word(token: re.Match[str]) -> Word | None:
    match token.lastgroup:
        case "stray":
            raise Malformed("unreadable", "a quotation mark is never closed")
        case "quoted" | "curly":
            return _quoted(token["curly"] or _unescaped(token["quoted"] or ""))
        case "word" if token[0] != ".":
            if len(token[0]) > MAX_TEXT:
                raise _too_long(quote(token[0][:40]))
            return word_of(_composed(token[0]))
    return None


def _composed(text: str) -> str:
    """Join letters and their accents. Only for short texts: a pile of accents is slow to sort."""
    return unicodedata.normalize("NFC", text)


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _quoted(text: str) -> Word:
    text = _composed(text[: 4 * MAX_TEXT + 1])  # No letter is made of more than four parts.
    if len(text) > MAX_TEXT:
        raise Malformed("unreadable", "a quoted text is at most {most} characters", most=MAX_TEXT)
    return Word(" ".join(text.split()), None, None)
