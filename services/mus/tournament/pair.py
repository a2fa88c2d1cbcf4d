"""A pair as a tournament's events leave it."""

from msgspec import Struct

from mus.rules.events import Player
from mus.rules.text import TextRef
from mus.tournament.draw import Draw


class Removal(Struct, frozen=True):
    """How things stood when a pair was removed, so that it can be put back."""

    withdrawn: bool
    draws: dict[int, Draw]


class Pair(Struct, frozen=True):
    id: str
    number: int
    players: tuple[Player, Player]
    name: TextRef | None
    """None if the pair goes by its players' names."""

    club: TextRef | None
    seed: int | None
    withdrawn: bool = False
    disqualified: bool = False
    annulled: bool = False
    former_players: tuple[Player, ...] = ()
    walkovers: tuple[str, ...] = ()
    """The matches that it has forfeited since it last withdrew."""

    removal: Removal | None = None
    """Set if it was removed. It then counts as withdrawn, and only void matches name it."""

    reserve: Player | None = None
    former_reserves: tuple[Player, ...] = ()
    """Those taken off without coming in, whose names may still have to be erased."""

    unnamed: bool = False
    """Its players are not known yet. They have seats and ids, under names that stand in."""

    entered_players: tuple[str, ...] = ()
    """The ids of the two that it was entered with."""

    group: int | None = None
    """The group that it is to be drawn into, if the first stage has groups."""

    @property
    def known_players(self) -> tuple[Player, ...]:
        return () if self.unnamed else self.players

    @property
    def bench(self) -> tuple[Player, ...]:
        """Everyone whom the pair has named, besides the two who play now."""
        reserve = (self.reserve,) if self.reserve else ()
        return (*reserve, *self.former_players, *self.former_reserves)
