"""Where the pips of the Spanish deck go, and what each card is called."""

from typing import NamedTuple

from flask_babel import gettext as _

from mus.rules.cards import RANKS, SUITS, played_rank

FIGURES = {"S": "sota", "C": "caballo", "R": "rey"}
NUMBERS = {rank: rank for rank in RANKS} | {"S": "10", "C": "11", "R": "12"}


class Pip(NamedTuple):
    """A suit's emblem, 100 units tall before scaling, on a card of 100 by 154."""

    x: float
    y: float
    scale: float


def _rows(scale: float, *rows: tuple[float, tuple[float, ...]]) -> tuple[Pip, ...]:
    return tuple(Pip(x, y, scale) for y, columns in rows for x in columns)


_ONE, _TWO = (50,), (30, 70)
_ROUND_PIPS = {
    "1": _rows(0.74, (84, _ONE)),
    "2": _rows(0.46, (58, _ONE), (112, _ONE)),
    "3": _rows(0.37, (60, _ONE), (108, _TWO)),
    "4": _rows(0.36, (62, _TWO), (114, _TWO)),
    "5": _rows(0.31, (54, (28, 72)), (88, _ONE), (122, (28, 72))),
    "6": _rows(0.31, (54, _TWO), (88, _TWO), (122, _TWO)),
    "7": _rows(0.26, (50, (26, 74)), (69, _ONE), (90, (26, 74)), (124, (26, 74))),
}
_LONG_PIPS = {
    "1": _rows(1.18, (80, (53,))),
    "2": _rows(0.98, (89, (33, 67))),
    "3": _rows(0.84, (90, (25, 50, 75))),
    "4": _rows(0.5, (63, (33, 67)), (116, (33, 67))),
    "5": _rows(0.5, (63, (26, 74)), (89, _ONE), (116, (26, 74))),
    "6": _rows(0.5, (63, (26, 50, 74)), (116, (26, 50, 74))),
    "7": _rows(0.48, (63, (29, 50, 71)), (116, (20, 40, 60, 80))),
}
_HELD = {"o": Pip(77, 35, 0.3), "c": Pip(78, 35, 0.34), "e": Pip(79, 42, 0.6)}


def pips(rank: str, suit: str) -> tuple[Pip, ...]:
    if rank in FIGURES:
        return (_HELD.get(suit, _HELD["e"]),)
    return (_ROUND_PIPS if suit in "oc" else _LONG_PIPS)[rank]


def breaks(suit: str) -> list[float]:
    """Where the frame's gaps go (la pinta): none for oros, then one more for each suit."""
    gaps = SUITS.index(suit)
    return [50 + 18 * (place - (gaps - 1) / 2) for place in range(gaps)]


def in_order(hand: list[str], kings: int) -> list[str]:
    """Sort a hand highest first, as players hold it: with 8 kings a three goes among the kings."""
    return sorted(hand, key=lambda card: -RANKS.index(played_rank(card, kings)))


def rank_name(rank: str) -> str:
    names = (_("ace"), _("two"), _("three"), _("four"), _("five"), _("six"), _("seven"))
    return str((*names, _("sota"), _("caballo"), _("rey"))[RANKS.index(rank)])


def card_name(card: str | None) -> str:
    if card is None:
        return str(_("a card face down"))
    if len(card) == 1:
        return rank_name(card)
    return _with_suit(rank_name(card[0]), card[1])


def _with_suit(rank: str, suit: str) -> str:
    """Each suit has a text of its own, as the word for "of" may depend on it: "roi d'épées"."""
    names = (
        _("%(rank)s of oros", rank=rank),
        _("%(rank)s of copas", rank=rank),
        _("%(rank)s of espadas", rank=rank),
        _("%(rank)s of bastos", rank=rank),
    )
    return str(names[SUITS.index(suit)])
