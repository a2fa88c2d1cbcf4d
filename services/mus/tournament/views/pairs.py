from collections.abc import Iterable

from mus.rules.events import Player
from mus.rules.text import Json, Reader
from mus.tournament.state import Pair, Tournament


def pair_name(pair: Pair, read: Reader) -> str:
    if pair.name:
        return read(pair.name)
    first, second = pair.players
    return f"{read(first.name)} / {read(second.name)}"


def pair_names(state: Tournament, read: Reader) -> dict[str, str]:
    return {pair.id: pair_name(pair, read) for pair in state.pairs.values()}


def pair_view(state: Tournament, pair_id: str, read: Reader) -> Json:
    pair = state.pair(pair_id)
    return {
        "id": pair.id,
        "number": pair.number,
        "name": pair_name(pair, read),
        "players": players_view(pair.players, read),
        "former_players": players_view(pair.former_players, read),
        "club": read(pair.club) if pair.club else None,
        "seed": pair.seed,
        "withdrawn": pair.withdrawn,
        "disqualified": pair.disqualified,
        "annulled": pair.annulled,
    }


def players_view(players: Iterable[Player], read: Reader) -> list[Json]:
    return [{"id": player.id, "name": read(player.name)} for player in players]
