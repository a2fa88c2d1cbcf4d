"""The versions of the draw: how the first stage's pairs are ordered, and a round is paired."""

from collections.abc import Callable

from msgspec import Struct

from mus.rules.versions import version_of
from mus.tournament.draw import Entrant
from mus.tournament.formats.base import Field
from mus.tournament.formats.pairing import Pairing
from mus.tournament.method import Method
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


class DrawAlgorithm(Struct, frozen=True):
    first_entrants: Callable[[Tournament], list[Entrant]]
    pairing: Callable[[StagePlay, Field], Pairing]


def _first_entrants(state: Tournament) -> list[Entrant]:
    pairs = [pair for pair in state.pairs.values() if not pair.withdrawn]
    if state.draw == "seeded":
        pairs.sort(key=lambda pair: (pair.seed is None, pair.seed or 0))
    else:
        pairs = state.chance("draw").shuffled(pairs)
    return [Entrant(pair.id) for pair in pairs]


DRAWS = {1: DrawAlgorithm(_first_entrants, Pairing)}


def draw_of(method: Method) -> DrawAlgorithm:
    return version_of("the draw", DRAWS, method.draw_version)
