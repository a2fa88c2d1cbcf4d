"""Say who had the cards and who played better, where the figures are large enough to say it."""

from msgspec import Struct

CLEAR_LUCK = 0.25
CLEAR_PLAY = 0.4
"""Two standard deviations of play between equal bots, which is luck that the model missed."""

MOST_UNJUDGED = 0.1
"""How far the chance may have moved, in all, by anything other than deals that were judged."""


class Verdict(Struct, frozen=True):
    """Each is a side, or None if neither stood out."""

    had_the_cards: int | None
    played_better: int | None


def verdict_on(luck: float, play: float, unjudged: float) -> Verdict | None:
    if unjudged > MOST_UNJUDGED:
        return None
    return Verdict(_favoured(luck, CLEAR_LUCK), _favoured(play, CLEAR_PLAY))


def _favoured(for_side_0: float, least: float) -> int | None:
    return int(for_side_0 < 0) if abs(for_side_0) >= least else None
