"""Point out names that look as if they were entered twice. Namesakes exist, so none is refused."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from mus.app.tournaments.entry_lists.roster import pair_key
from mus.rules.text import Reader
from mus.tournament.state import Pair, Tournament
from mus.tournament.views import pair_name

WarningCode = Literal["duplicate_pair", "duplicate_player", "same_player_twice"]

_DETAILS: dict[WarningCode, str] = {
    "duplicate_pair": "{name} are already entered, as {pair}",
    "duplicate_player": "{name} is already in the pair {pair}",
    "same_player_twice": "{name} is named twice in the pair {pair}",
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


def named(pair: Pair, read: Reader) -> Named:
    return Named(pair_name(pair, read), tuple(read(player.name) for player in pair.players))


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
        for key in (pair_key(pair.players), *(pair_key([name]) for name in pair.players)):
            holders.setdefault(key, pair.name)
    return warnings


def _warnings(pair: Named, holders: dict[Hashable, str]) -> Iterator[EntryWarning]:
    if holder := holders.get(pair_key(pair.players)):
        yield _warning("duplicate_pair", " / ".join(pair.players), holder)
        return
    names = {pair_key([name]): name for name in pair.players}
    if len(names) == 1:
        yield _warning("same_player_twice", pair.players[0], pair.name)
    for key, name in names.items():
        # Any hall has several Jons, so only a full name says anything.
        if key in holders and len(name.split()) > 1:
            yield _warning("duplicate_player", name, holders[key])


def _warning(code: WarningCode, name: str, pair: str) -> EntryWarning:
    return EntryWarning(code, _DETAILS[code].format(name=name, pair=pair), name, pair)
