"""What a club's own ranking rule may say, besides the order of its measures."""

from typing import Literal

from msgspec import Struct

TieRule = Literal["lots", "shared", "organiser"]
"""What settles a tie that no measure splits."""

MAX_POINTS = 100


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table gives for a match won, a match played and lost, and each game won."""

    win: int = 1
    loss: int = 0
    game: int = 0
