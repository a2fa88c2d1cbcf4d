"""A pair and its players, with their names read."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

from mus.rules.events import Player
from mus.rules.text import Reader
from mus.tournament.pair import Pair
from mus.tournament.state import Tournament


class NamedPlayer(Struct, frozen=True):
    id: str
    name: str
    person: str | UnsetType | None = UNSET
    """Only in a tournament of an association, where a use case fills it in."""


class PairOrigin(Struct, frozen=True):
    """The tournament in which a pair qualified, and what it was there."""

    tournament: str
    name: str
    pair: str
    place: int


class PairView(Struct, frozen=True, kw_only=True):
    id: str
    number: int
    name: str
    players: tuple[NamedPlayer, ...]
    """Empty until they are known."""

    former_players: tuple[NamedPlayer, ...]
    club: str | None
    seed: int | None
    withdrawn: bool
    disqualified: bool
    annulled: bool
    reserve: NamedPlayer | None
    group: int | None
    qualified_from: PairOrigin | UnsetType = UNSET
    """Only a use case fills it in, for a reader who may see that tournament."""


def pair_name(pair: Pair, read: Reader) -> str:
    if pair.name:
        return read(pair.name)
    first, second = pair.players
    return f"{read(first.name)} / {read(second.name)}"


def pair_names(state: Tournament, read: Reader) -> dict[str, str]:
    return {pair.id: pair_name(pair, read) for pair in state.pairs.values()}


def pair_view(state: Tournament, pair_id: str, read: Reader) -> PairView:
    pair = state.pairs[pair_id]
    return PairView(
        id=pair.id,
        number=pair.number,
        name=pair_name(pair, read),
        players=named_players(pair.known_players, read),
        former_players=named_players(pair.former_players, read),
        club=read(pair.club) if pair.club else None,
        seed=pair.seed,
        withdrawn=pair.withdrawn,
        disqualified=pair.disqualified,
        annulled=pair.annulled,
        reserve=NamedPlayer(pair.reserve.id, read(pair.reserve.name)) if pair.reserve else None,
        group=pair.group,
    )


def named_players(players: Iterable[Player], read: Reader) -> tuple[NamedPlayer, ...]:
    return tuple(NamedPlayer(player.id, read(player.name)) for player in players)
