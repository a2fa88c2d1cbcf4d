"""Apply the events that enter, amend, withdraw or remove a pair, or replace a player."""

from msgspec.structs import replace

from mus.rules.events import Player
from mus.rules.state import Relief, relieved, substituted
from mus.tournament import events as e
from mus.tournament.changes import change_fixture, change_pair, keep_fixture
from mus.tournament.draw import Draw
from mus.tournament.fixture import Fixture
from mus.tournament.pair import Pair, Removal
from mus.tournament.state import Tournament


def apply_to_pair(state: Tournament, event: e.Event) -> Tournament | None:
    """The next state, or None if the event is of another kind."""
    match event:
        case e.PairEntered():
            return _entered(state, event)
        case e.QualifiersNoted(source, record):
            return replace(state, qualifications=state.qualifications.set(source, record))
        case e.PairAmended():
            return _amended(state, event)
        case e.PairWithdrawn(pair, _, annul, barred):
            return change_pair(_leaving(state, pair), pair, annulled=annul, disqualified=barred)
        case e.PairReinstated(pair):
            return _returning(state, pair)
        case e.PairRemoved(pair):
            return _removed(state, pair)
        case e.PairRestored(pair, in_place):
            return _restored(state, pair, in_place)
        case e.PlayerReplaced():
            return _substituted(state, event)
    return None


def _entered(state: Tournament, event: e.PairEntered) -> Tournament:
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


def _amended(state: Tournament, event: e.PairAmended) -> Tournament:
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


def _with_substitute(state: Tournament, event: e.PlayerReplaced) -> Tournament:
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


def _substituted(state: Tournament, event: e.PlayerReplaced) -> Tournament:
    pair = state.pairs[event.pair]
    for fixture in state.fixtures.values():
        if pair.id in fixture.pairs and fixture.id not in event.matches:
            state = keep_fixture(state, _outlasting(state, fixture, event))
    for match in event.matches:
        lineup = substituted(state.lineup(state.fixtures[match]), event.player, event.substitute)
        state = change_fixture(state, match, lineup=lineup)
    return _with_substitute(state, event)


def _outlasting(state: Tournament, fixture: Fixture, event: e.PlayerReplaced) -> Fixture:
    """A match whose line-up a substitution leaves alone. If it is in play, the change is noted."""
    if fixture.lineup is None:
        billed = fixture.billed or state.lineup(fixture)
        return replace(fixture, billed=billed) if fixture.outcome else fixture
    seated = relieved(fixture.lineup, fixture.reliefs) if fixture.status == "playing" else ()
    added = (Relief(player, event.substitute) for player in seated if player.id == event.player)
    return replace(fixture, reliefs=(*fixture.reliefs, *added))


def _leaving(state: Tournament, pair: str) -> Tournament:
    others = (other for other in state.withdrawn if other != pair)
    return change_pair(replace(state, withdrawn=(*others, pair)), pair, withdrawn=True)


def _returning(state: Tournament, pair: str) -> Tournament:
    state = replace(state, withdrawn=tuple(other for other in state.withdrawn if other != pair))
    cleared = dict.fromkeys(("withdrawn", "annulled", "disqualified"), False)
    return change_pair(state, pair, walkovers=(), **cleared)


def _removed(state: Tournament, pair: str) -> Tournament:
    draws = {number: stage.draw for number, stage in state.drawn.items()}
    state = change_pair(state, pair, removal=Removal(state.pairs[pair].withdrawn, draws))
    return _with_draws(_leaving(state, pair), {n: d.without(pair) for n, d in draws.items()})


def _restored(state: Tournament, pair: str, in_place: bool) -> Tournament:
    removal = state.pairs[pair].removal
    if removal is None:
        raise ValueError("the pair was not removed")
    state = _with_draws(change_pair(state, pair, removal=None), removal.draws if in_place else {})
    return _leaving(state, pair) if removal.withdrawn else _returning(state, pair)


def _with_draws(state: Tournament, draws: dict[int, Draw]) -> Tournament:
    stages = {number: replace(state.drawn[number], draw=draw) for number, draw in draws.items()}
    return replace(state, drawn=state.drawn.update(stages))
