"""Fit a tournament's announcement on one sheet."""

from math import ceil

from msgspec import Struct

_SIZES = {"large": (44, 7), "medium": (62, 11), "small": (84, 18)}
"""For each size of print.css: the letters in a line, and the lines that there is room for."""


class PosterText(Struct, frozen=True):
    text: str
    size: str
    is_cut: bool = False


def fitted(description: str) -> PosterText:
    """The description in the largest type that fits, or else its beginning in the smallest."""
    for size, (width, room) in _SIZES.items():
        if _lines(description, width) <= room:
            return PosterText(description, size)
    width, room = _SIZES["small"]
    text = description[: width * room]
    while _lines(text, width) >= room:
        text = text[:-1]
    return PosterText(f"{text.rsplit(maxsplit=1)[0]} …", "small", is_cut=True)


def _lines(text: str, width: int) -> int:
    """Capitals are about a third wider than other letters."""
    widths = (len(line) + sum(map(str.isupper, line)) / 3 for line in text.split("\n"))
    return sum(ceil(each / width) or 1 for each in widths)
