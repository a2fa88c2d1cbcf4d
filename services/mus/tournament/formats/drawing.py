"""The versions of the draw: how the first stage's pairs are ordered, and a round is paired."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from mus.rules.versions import version_of
from mus.tournament.draw import Entrant
from mus.tournament.formats.base import Field, Format, Seed
from mus.tournament.formats.bracket import Bracket
from mus.tournament.formats.pairing import Pairing, PairingV2
from mus.tournament.formats.pools import PooledPairing
from mus.tournament.formats.seeding import depth
from mus.tournament.method import Method
from mus.tournament.pair import Pair
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament


class DrawAlgorithm(Struct, frozen=True):
    first_entrants: Callable[[Tournament], list[Entrant]]
    pairing: Callable[[StagePlay, Field], Pairing]


def _first_entrants(state: Tournament) -> list[Entrant]:
    pairs = [pair for pair in state.pairs.values() if not pair.withdrawn]
    if state.draw != "seeded":
        pairs = state.chance("draw").shuffled(pairs)
    return _seeds_first(state, pairs)


def listed_entrants(state: Tournament) -> list[Entrant]:
    """The first stage's pairs in an order that owes nothing to the seed, for a draw by hand."""
    return _seeds_first(state, [pair for pair in state.pairs.values() if not pair.withdrawn])


def _seeds_first(state: Tournament, pairs: list[Pair]) -> list[Entrant]:
    if state.draw != "random":
        pairs = sorted(pairs, key=lambda pair: (pair.seed is None, pair.seed or 0))
    return [Entrant(pair.id) for pair in pairs]


def protected_pairs(state: Tournament) -> set[str]:
    return _seeded_pairs(state) if state.draw == "protected" else set()


def _seeded_pairs(state: Tournament) -> set[str]:
    return {pair.id for pair in state.pairs.values() if pair.seed and state.draw != "random"}


def seeds_of(
    state: Tournament, number: int, format_: Format, stage: Stage, entrants: Sequence[Entrant]
) -> list[Seed]:
    """The entrants with their clubs, and whether each may be moved to part club mates."""
    if not isinstance(format_, Bracket):
        fixed = protected_pairs(state) if number == 1 else set()
    elif number == 1:
        fixed = _seeded_pairs(state)
    else:
        upper_half = entrants[: 2 ** (depth(len(entrants)) - 1)]
        fixed = {entrant.pair for entrant in upper_half if entrant.place}
    heeds_clubs = stage.keep_clubs_apart is not False
    return [
        Seed(each, state.pairs[each.pair].club if heeds_clubs else None, each.pair in fixed)
        for each in entrants
    ]


DRAWS = {1: DrawAlgorithm(_first_entrants, Pairing), 2: DrawAlgorithm(_first_entrants, PairingV2)}


def draw_of(method: Method) -> DrawAlgorithm:
    return version_of("the draw", DRAWS, method.draw_version)


def pairing_for(play: StagePlay, field: Field) -> Pairing | PooledPairing:
    pairing = draw_of(play.method).pairing
    return PooledPairing(play, field, pairing) if field.pools else pairing(play, field)
