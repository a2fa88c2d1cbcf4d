"""Point out names that look as if they were entered twice. Namesakes exist, so none is refused."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from mus.app.tournaments.entry_lists.entries import name_key, pair_key
from mus.rules.text import Reader
from mus.tournament.pair import Pair
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name

WarningCode = Literal[
    "duplicate_pair",
    "duplicate_player",
    "same_player_twice",
    "played_for_another_pair",
    "both_players_replaced",
]

_DETAILS: dict[WarningCode, str] = {
    "duplicate_pair": "{name} are already entered, as {pair}",
    "duplicate_player": "{name} is already in the pair {pair}",
    "same_player_twice": "{name} is named twice in the pair {pair}",
    "played_for_another_pair": "{name} has already played for the pair {pair}",
    "both_players_replaced": "both of the players that {pair} entered with have been replaced",
}


class EntryWarning(Struct, frozen=True):
    code: WarningCode
    detail: str
    name: str
    pair: str
    """The name of the pair that has `name` already."""


class Named(NamedTuple):
    """A pair by its names alone, whether or not it is entered."""

    name: str
    players: tuple[str, ...]
    """Empty until they are known."""

    reserve: str | None = None

    @property
    def key(self) -> Hashable:
        """Equal for the same two players or, without players, for the same name."""
        return pair_key(self.players) if self.players else name_key(self.name)

    @property
    def people(self) -> tuple[str, ...]:
        return (*self.players, self.reserve) if self.reserve else self.players


def named(pair: Pair, read: Reader) -> Named:
    players = tuple(read(player.name) for player in pair.known_players)
    return Named(pair_name(pair, read), players, read(pair.reserve.name) if pair.reserve else None)


def warnings_about(
    tournament: Tournament, pairs: Sequence[str], read: Reader
) -> list[EntryWarning]:
    """The warnings about some of a tournament's pairs."""
    own = set(pairs)
    others = [named(pair, read) for pair in tournament.listed_pairs if pair.id not in own]
    return warnings_among(others, [named(tournament.pairs[pair], read) for pair in pairs])


def warnings_among(entered: Sequence[Named], new: Sequence[Named]) -> list[EntryWarning]:
    """Hold each new pair against those entered, and against the new ones before it."""
    holders: dict[Hashable, str] = {}
    warnings: list[EntryWarning] = []
    for place, pair in enumerate([*entered, *new]):
        if place >= len(entered):
            warnings += _warnings(pair, holders)
        for key in (pair.key, name_key(pair.name), *(pair_key([name]) for name in pair.people)):
            holders.setdefault(key, pair.name)
    return warnings


def _warnings(pair: Named, holders: dict[Hashable, str]) -> Iterator[EntryWarning]:
    if holder := holders.get(pair.key):
        yield warning("duplicate_pair", " / ".join(pair.players) or pair.name, holder)
        return
    names: dict[Hashable, str] = {}
    for name in pair.people:
        if earlier := names.get(pair_key([name])):
            yield warning("same_player_twice", earlier, pair.name)
        names.setdefault(pair_key([name]), name)
    for key, name in names.items():
        # Any hall has several Jons, so only a full name says anything.
        if key in holders and len(name.split()) > 1:
            yield warning("duplicate_player", name, holders[key])


def warning(code: WarningCode, name: str, pair: str) -> EntryWarning:
    return EntryWarning(code, _DETAILS[code].format(name=name, pair=pair), name, pair)
