"""Names for displays with few characters, or few letters."""

import unicodedata

# Letters and marks that Unicode does not take apart into a plain letter and an accent.
_PLAIN = str.maketrans({
    "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L",
    "đ": "d", "Đ": "D", "ð": "d", "Ð": "D", "þ": "th", "Þ": "Th", "ı": "i", "·": ".", "¡": "!",
    "¿": "?", "–": "-", "—": "-", "‘": "'", "’": "'", "´": "'", "“": '"', "”": '"', "«": '"',
    "»": '"', "⁄": "/",
})  # fmt: skip
_BETWEEN = " / "
_INVISIBLE = ("Mn", "Me", "Cf")


def in_ascii(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text.translate(_PLAIN)).translate(_PLAIN)
    letters = "".join(part for part in parts if unicodedata.category(part) not in _INVISIBLE)
    return letters.encode("ascii", "replace").decode()


def printable(text: str) -> str:
    """Replace control characters with spaces: a serial display or a terminal would obey them."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Zl", "Zp") else c for c in text)


def clipped(text: str, length: int | None) -> str:
    """Cut a name to `length`. Two players share it, so that neither pushes the other out."""
    if not length or len(text) <= length:
        return text
    first, _, second = text.partition(_BETWEEN)
    room = length - len(_BETWEEN)
    if not second or room < 6:
        return text[:length].rstrip(" /")
    first = first[: max(room // 2, room - len(second))].rstrip()
    return first + _BETWEEN + second[: room - len(first)].rstrip()
