"""From a file's bytes to lines of words."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mus.rules.refusal import Malformed, Refusal, TooLarge

MAX_BYTES = 8_000_000
MAX_TEXT = 1000

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_LINE_END = re.compile(r"\r*\n|\r")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | "(?P<quoted>(?:[^"\\]|\\.)*)" | [“”„](?P<curly>[^“”]*)[“”]
      | (?P<comma>[,;]) | (?P<stray>["“”„])
      | (?P<word>[^\s,;:=\#"“”„\ufeff\u200b]+)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_DASHES = str.maketrans("‐‑–—−’", "-----'")


class Word(NamedTuple):
    text: str
    key: str | None
    """For comparing: no case, accents or full stop. None if the text was in quotes."""


def key_of(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold().translate(_DASHES))
    return "".join(c for c in letters if not unicodedata.combining(c)).rstrip(".")


def quote(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", " ".join(text.split())) + '"'


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give a refusal its line, and say whether the line is unreadable or against the rules."""
    try:
        yield
    except Malformed as cause:
        raise Malformed(
            "malformed_record", "line {line} is malformed: {cause}", line=line, cause=cause.detail
        ) from cause
    except Refusal as cause:
        raise Refusal(
            "illegal_record", "line {line} is illegal: {cause}", line=line, cause=cause.detail
        ) from cause


def lines_of(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        raise TooLarge("record_too_large", "a record is at most {most} bytes", most=MAX_BYTES)
    marked = [encoding for bom, encoding in _BOMS if data.startswith(bom)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            # DOS ends a file with Ctrl-Z.
            return _LINE_END.split(data.decode(encoding).removesuffix("\x1a"))
        except UnicodeDecodeError:
            continue
    raise Malformed("malformed_record", "the record is not text; save it as UTF-8")


class Item:
    """The words between two commas, read from left to right."""

    def __init__(self) -> None:
        self.words: list[Word] = []
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self.words)

    def ahead(self, count: int) -> tuple[str | None, ...]:
        return tuple(word.key for word in self.words[self._at : self._at + count])

    def peek(self) -> Word | None:
        return self.words[self._at] if self else None

    def skip(self, count: int = 1) -> None:
        self._at += count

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
        if word is None or word.key is None:
            raise self.unexpected()
        self.skip()
        return word.key

    def maybe_number(self) -> int | None:
        word = self.peek()
        return int(self.word()) if word and _NUMBER.fullmatch(word.key or "") else None

    def number(self) -> int:
        if (number := self.maybe_number()) is None:
            raise Malformed("unreadable", "a number is needed in {item}", item=self.shown)
        return number

    def maybe_quoted(self) -> str | None:
        word = self.peek()
        if word is None or word.key is not None:
            return None
        self.skip()
        return word.text or None

    def rest(self) -> str:
        """All that is left, as it was written."""
        words, self._at = self.words[self._at :], len(self.words)
        return " ".join(word.text for word in words)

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


def items_of(line: str) -> list[Item]:
    """Split a line into items; the first begins with its label. Colons count as spaces."""
    if _CONTROL.search(line):
        raise Malformed("unreadable", "it holds a control character")
    items = [Item()]
    for token in _TOKEN.finditer(unicodedata.normalize("NFC", line)):
        if token["stray"]:
            raise Malformed("unreadable", "a quotation mark is never closed")
        if token["comma"]:
            items.append(Item())
        elif token["word"] and token["word"] != ".":
            items[-1].words.append(Word(token["word"], key_of(token["word"])))
        elif token.lastgroup in ("quoted", "curly"):
            items[-1].words.append(_quoted(token["curly"] or _unescaped(token["quoted"] or "")))
    return [item for item in items if item]


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _quoted(text: str) -> Word:
    if len(text) > MAX_TEXT:
        raise Malformed("unreadable", "a quoted text is at most {most} characters", most=MAX_TEXT)
    return Word(" ".join(text.split()), None)
