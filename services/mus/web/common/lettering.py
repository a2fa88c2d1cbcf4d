"""Measure names and fit them to their boxes on the server, since an old TV cannot.

Widths are in ems of DejaVu Sans Bold, the widest font that a screen is likely to fall back on.
"""

from unicodedata import normalize

from markupsafe import Markup

_USUAL_WIDTH = 0.72
_WIDTHS = {
    letter: width
    for letters, width in (
        (" /.,'ijlIJ", 0.38),
        ("-·()frt", 0.5),
        ("csz", 0.6),
        ("aekovxy", 0.69),
        ("ABCKRVXY", 0.78),
        ("DGHNOQU&", 0.87),
        ("mwMWÆæ@%", 1.1),
    )
    for letter in letters
}
_SIZES = ((0.8, "long"), (0.7, "longer"), (0.64, "longest"))
# Letters any lower could not be read across a room, so from here on they get narrower.
_SQUEEZES = tuple((0.64 * part / 100, f"longest squeezed-{part}") for part in (85, 72, 60, 50))


def fit(name: str, ems: float) -> Markup:
    """Set a name in a box of this width: on one line, or smaller on two."""
    if width(name) <= ems:
        return Markup('<span class="name"><span>{}</span></span>').format(name)
    lines = [name] if width(name) * _SIZES[0][0] <= ems else _halves(name)
    widest = max(map(width, lines))
    sizes = (size for scale, size in _SIZES + _SQUEEZES if widest * scale <= ems)
    spans = Markup(" ").join(Markup("<span>{}</span>").format(line) for line in lines)
    return Markup('<span class="name {}">{}</span>').format(next(sizes, _SQUEEZES[-1][1]), spans)


def width(text: str) -> float:
    """How wide the text is at most. An accent adds nothing to its letter."""
    return sum(_WIDTHS.get(normalize("NFD", letter)[0], _USUAL_WIDTH) for letter in text)


def count_lines(text: str, ems: float) -> int:
    """How many lines the text takes at most, when it is wrapped in a box of this width."""
    lines, used = 1, 0.0
    for word in text.split():
        if used and used + width(word) > ems:
            lines, used = lines + 1, 0
        whole, rest = divmod(width(word), ems)
        lines, used = lines + int(whole), used + rest + width(" ")
    return lines


def _halves(name: str) -> list[str]:
    """Each player gets a line, so that a long first name cannot push out the second."""
    if name.count(" / ") == 1:
        return name.split(" / ")
    cuts = ([name[:at], name[at + 1 :]] for at, letter in enumerate(name) if letter == " ")
    return min(cuts, key=lambda lines: max(map(width, lines)), default=[name])
