"""Set text in a box of a picture, in the bundled font, however long the text is."""

import re
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import category, normalize

from PIL import ImageDraw, ImageFont

FONTS = Path(__file__).with_name("fonts")
SMALLEST = 17
"""In pixels. Text that does not fit even then is cut short."""

_DATE_AND_HOUR = re.compile(r"(.+) (\d\d:\d\d)")
_LEADING = 1.12
_IN_NO_FONT = "\U0010ffff"


class TextBox(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class TextStyle(NamedTuple):
    size: int
    colour: str
    bold: bool = False
    align: Literal["l", "m", "r"] = "l"


def set_text(canvas: ImageDraw.ImageDraw, text: str, box: TextBox, style: TextStyle) -> None:
    lines, size = fitted(text, box, style)
    x = box.left + box.width * {"l": 0, "m": 0.5, "r": 1}[style.align]
    for number, line in enumerate(lines):
        y = box.top + box.height / 2 + (number - (len(lines) - 1) / 2) * size * _LEADING
        canvas.text((x, y), line, style.colour, font(size, style.bold), f"{style.align}m")


def fitted(text: str, box: TextBox, style: TextStyle) -> tuple[list[str], int]:
    """The text on one line or two, and the largest size at which those fit."""
    text = drawable(text)
    for size in range(style.size, SMALLEST - 1, -max(1, style.size // 14)):
        face = font(size, style.bold)
        if face.getlength(text) <= box.width:
            return [text], size
        lines = _halves(text) if 2 * size * _LEADING <= box.height else [text]
        if max(map(face.getlength, lines)) <= box.width:
            return lines, size
    return [_cut(line, face, box.width) for line in lines], size


def drawable(text: str) -> str:
    """Drop the emoji that the font lacks, and mark any letter that it lacks."""

    def shown(letter: str) -> str:
        if letter.isspace() or (category(letter) != "Cf" and _has_glyph(letter)):
            return letter
        return "?" if letter.isalnum() else ""

    return " ".join("".join(map(shown, normalize("NFC", text))).split()) or "?" * bool(text)


@cache
def font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    path = FONTS / f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _has_glyph(letter: str) -> bool:
    face = font(24, False)
    return bytes(face.getmask(letter)) != bytes(face.getmask(_IN_NO_FONT))


def _halves(text: str) -> list[str]:
    """Break between two players or two facts, or before a date's hour, or else near the middle."""
    for joiner in (" / ", " · "):
        if text.count(joiner) == 1:
            return text.split(joiner)
    if dated := _DATE_AND_HOUR.fullmatch(text):
        return list(dated.groups())
    cuts = ([text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " ")
    return min(cuts, key=lambda lines: max(map(len, lines)), default=[text])


def _cut(line: str, face: ImageFont.FreeTypeFont, width: float) -> str:
    if face.getlength(line) <= width:
        return line
    kept = bisect_right(range(1, len(line)), width, key=lambda n: face.getlength(f"{line[:n]}…"))
    return f"{line[:kept]}…"
