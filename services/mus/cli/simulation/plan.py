"""What to simulate, and the invented pairs who play it."""

from itertools import product
from random import Random

from msgspec import Struct, field

from mus.rules.text import Json

MODES = ("dealt", "scribed", "tally", "result")

_GIVEN_NAMES = """Iñaki Begoña Ane Jon Maite Mikel Leire Kepa Nerea Unai Amaia Gorka Itziar Asier
    Miren Xabier Carmen José Pilar Ramón Lucía Andrés Rosa Tomás Éloïse François Maïté Peio
    Camille Henri Åsa Björn Ingrid Nils Karin Olof Edurne Patxi Inés Julen Oihana Eneko Teresa
    Félix Agnès Rémi Saga Gösta"""
_SURNAMES = """Etxeberria Muñoz Agirre Ruiz Goikoetxea Ibáñez Zubiri Larrañaga Arrieta Mendia
    Uriarte Olano Garate Elorza Bengoa Iriarte Lasa Otegi Navarro Ortega Molina Serrano Vidal
    Castaño Herrero Roldán Gallego Sáenz Darré Hiriart Duhalde Laborde Etchart Moreau Lafitte
    Garnier Lindström Öberg Nyström Ekdahl Sjögren Holm Berglund Åkesson"""


class Plan(Struct, frozen=True, kw_only=True):
    pairs: int = 13
    stages: list[Json] = field(default_factory=lambda: [{"format": "single_elimination"}])
    rules: Json = field(default_factory=dict)
    mode: str = "mixed"
    """One of `MODES`, or `mixed` for any of them, match by match."""
    tables: int = 4
    seed: int = 0
    pace: float = 0
    """Seconds that a table waits before each move."""
    name: str = "Simulated tournament"


def entry_list(plan: Plan) -> bytes:
    people = [" ".join(name) for name in product(_GIVEN_NAMES.split(), _SURNAMES.split())]
    players = Random(plan.seed).sample(people, 2 * plan.pairs)
    rows = (f"{one},{other}" for one, other in zip(players[::2], players[1::2], strict=True))
    return "\n".join(["Player 1,Player 2", *rows]).encode()
