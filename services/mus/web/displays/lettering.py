"""Fitting a name to its box on the server, since an old TV cannot."""

from markupsafe import Markup

CAPITAL_WIDTH = 1.3
NARROW_WIDTH = 0.6

_NARROW = frozenset(" /.,'-fijlrt")
_SIZES = ((0.8, "long"), (0.7, "longer"), (0.64, "longest"))
# Letters any lower could not be read across a room, so from here on they get narrower.
_SQUEEZES = ((0.51, "longest narrow"), (0, "longest narrowest"))


def fit(name: str, letters: int) -> Markup:
    """For a box that holds this many letters at full size: on one line, or smaller on two."""
    if _width(name) <= letters:
        return Markup('<span class="name"><span>{}</span></span>').format(name)
    lines = [name] if _width(name) * _SIZES[0][0] <= letters else _halves(name)
    widest = max(map(_width, lines))
    size = next(size for scale, size in _SIZES + _SQUEEZES if widest * scale <= letters)
    spans = Markup(" ").join(Markup("<span>{}</span>").format(line) for line in lines)
    return Markup('<span class="name {}">{}</span>').format(size, spans)


def _halves(name: str) -> list[str]:
    """Each player gets a line, so that a long first name cannot push out the second."""
    if name.count(" / ") == 1:
        return name.split(" / ")
    cuts = ([name[:at], name[at + 1 :]] for at, letter in enumerate(name) if letter == " ")
    return min(cuts, key=lambda lines: max(map(_width, lines)), default=[name])


def _width(text: str) -> float:
    return sum(
        CAPITAL_WIDTH
        if letter.isupper() or letter in "mw"
        else NARROW_WIDTH
        if letter in _NARROW
        else 1
        for letter in text
    )
