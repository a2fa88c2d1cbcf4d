"""Apply an entry, an amendment or a substitution to the pair that it is about."""

from msgspec.structs import replace

from mus.rules.events import Player
from mus.rules.state import substituted
from mus.tournament import events as e
from mus.tournament.state import Pair, Tournament


def with_entry(state: Tournament, event: e.PairEntered) -> Tournament:
    pair = Pair(
        event.pair,
        len(state.pairs) + 1,
        event.players,
        event.name,
        event.club,
        event.seed,
        reserve=event.reserve,
        unnamed=event.unnamed,
        entered_players=tuple(player.id for player in event.players),
        group=event.group if state.status == "open" else None,
    )
    return _with(state, pair, new_players=3 if event.reserve else 2)


def with_amendment(state: Tournament, event: e.PairAmended) -> Tournament:
    was, reserve = state.pairs[event.pair], event.reserve
    (first, second), names = was.players, event.player_names
    taken_off = (was.reserve,) if was.reserve and not reserve else ()
    pair = replace(
        was,
        players=(Player(first.id, names[0]), Player(second.id, names[1])),
        name=event.name,
        club=event.club,
        seed=event.seed,
        reserve=reserve,
        former_reserves=_without((*was.former_reserves, *taken_off), reserve),
        unnamed=event.unnamed,
        group=event.group,
    )
    return _with(state, pair, new_players=int(_is_new(was, reserve)))


def with_substitute(state: Tournament, event: e.PlayerReplaced) -> Tournament:
    was, coming = state.pairs[event.pair], event.substitute
    first, second = substituted(was.players, event.player, coming)
    leaving = (player for player in was.players if player.id == event.player)
    pair = replace(
        was,
        players=(first, second),
        former_players=(*_without(was.former_players, coming), *leaving),
        reserve=None if was.reserve and was.reserve.id == coming.id else was.reserve,
        former_reserves=_without(was.former_reserves, coming),
    )
    return _with(state, pair, new_players=int(_is_new(was, coming)))


def _is_new(pair: Pair, player: Player | None) -> bool:
    return player is not None and all(each.id != player.id for each in pair.bench)


def _without(players: tuple[Player, ...], one: Player | None) -> tuple[Player, ...]:
    return tuple(player for player in players if one is None or player.id != one.id)


def _with(state: Tournament, pair: Pair, new_players: int) -> Tournament:
    entered = state.players_entered + new_players
    return replace(state, pairs=state.pairs.set(pair.id, pair), players_entered=entered)
