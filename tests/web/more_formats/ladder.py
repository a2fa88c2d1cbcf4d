"""A made-up format: the two weakest pairs meet, and each winner challenges the next pair up."""

from mus.tournament.formats.base import Size
from mus.tournament.formats.bracket import Bracket, Node, winner
from mus.tournament.formats.presentation import Section, phrase


class Ladder(Bracket):
    name = "ladder"
    options = {}  # noqa: RUF012
    title = phrase("Ladder")
    about = phrase("Each winner climbs one rung.")
    sections = {"climb": Section(phrase("The climb"))}  # noqa: RUF012
    levels = ("final",)

    def size(self, stage, pairs):
        return Size(matches=pairs - 1, rounds=pairs - 1, qualifiers=0, rest=0)

    def arrange(self, stage, seeds):
        return (tuple(seed.entrant.pair for seed in reversed(seeds)),)

    def nodes(self, stage, rounds, pairs):
        return [_rung(number, top=number == pairs - 1) for number in range(1, pairs)]

    def openings(self, play):
        return iter(())

    def round_title(self, draw, number, slot):
        return phrase("Rung %(number)s", number=number)


def _rung(number, *, top):
    challenger = winner(f"C{number - 1}") if number > 1 else 0
    level = "final" if top else "stage"
    return Node(f"C{number}", "climb", number, (number, challenger), 2 * number, level)
