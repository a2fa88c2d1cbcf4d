"""One game's chance as an edge: from -1, surely lost, through 0, even, to 1, surely won."""

from math import tanh

from msgspec import Struct


class Curve(Struct, frozen=True):
    """With no parameter below 0, it is odd, and never falls when a side gains a stone."""

    slope: float
    power: float
    """Below 1, so that a stone counts for more the nearer a side is to the target."""
    mano: float

    def edge(self, lacking: int, they_lack: int, mano: int) -> float:
        """`mano` is 1 if it is ours, -1 if it is theirs, and 0 if nobody knows."""
        lead: float = they_lack**self.power - lacking**self.power
        return tanh(self.slope * lead + self.mano * mano)
