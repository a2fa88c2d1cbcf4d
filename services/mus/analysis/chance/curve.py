"""One game's chance as an edge: from -1, surely lost, through 0, even, to 1, surely won."""

from math import tanh

from msgspec import Struct


class Curve(Struct, frozen=True):
    """With no parameter below 0, it is odd, and never falls when a side gains a stone."""

    slope: float
    power: float
    offset: float
    mano: float
    doubt: float
    """Discounts a lead that is far from the target: an órdago may yet overturn it."""

    def edge(self, lacking: int, they_lack: int, mano: int) -> float:
        """`mano` is 1 if it is ours, -1 if it is theirs, and 0 if nobody knows."""
        ours: float = (lacking + self.offset) ** self.power - mano * self.mano
        theirs: float = (they_lack + self.offset) ** self.power + mano * self.mano
        nearest = max(0.0, min(ours, theirs))
        return tanh(self.slope * (theirs - ours)) / (1 + self.doubt * nearest)
