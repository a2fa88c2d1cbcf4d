"""Single elimination: one loss and out, with a match for third place if wanted."""

from functools import cache

from mus.tournament.draw import Draw
from mus.tournament.formats.base import Size
from mus.tournament.formats.bracket import Bracket, Node, first_losers, knockout_sources, loser
from mus.tournament.formats.presentation import Phrase, Section, phrase
from mus.tournament.formats.seeding import depth
from mus.tournament.stage import Level, Stage

_LEVELS: dict[int, Level] = {0: "final", 1: "semifinal"}
_TITLES = {0: phrase("Final"), 1: phrase("Semi-final"), 2: phrase("Quarter-final")}


class SingleElimination(Bracket):
    name = "single_elimination"
    options = {"third_place": False}  # noqa: RUF012
    title = phrase("Knockout")
    about = phrase("One loss and you are out.")
    position = 1
    sections = {"third_place": Section()}  # noqa: RUF012
    slot_codes = {  # noqa: RUF012
        # Translators: a match's code, by its round and number, as in R1.2.
        "R": phrase("R%(place)s"),
        # Translators: the code of the match for third place.
        "T": phrase("3rd"),
    }
    third_place_slot = "T"

    def size(self, stage: Stage, pairs: int) -> Size:
        matches = pairs - 1 + _has_third_place(stage, pairs)
        return Size(matches, depth(pairs), qualifiers=0, rest=first_losers(pairs))

    def nodes(self, stage: Stage, rounds: int, pairs: int) -> tuple[Node, ...]:
        return _tree(rounds, _has_third_place(stage, pairs))

    def round_title(self, draw: Draw | None, number: int, slot: str) -> Phrase | None:
        if slot == self.third_place_slot:
            return phrase("Third place")
        return _TITLES.get(depth(len(draw.groups[0])) - number) if draw else None


def _has_third_place(stage: Stage, pairs: int) -> bool:
    return bool(stage.third_place) and pairs >= 4


@cache
def _tree(rounds: int, third_place: bool) -> tuple[Node, ...]:
    *earlier, final = (
        _node(round_, number, rounds)
        for round_ in range(1, rounds + 1)
        for number in range(1, 2 ** (rounds - round_) + 1)
    )
    if not third_place:
        return (*earlier, final)
    losers = loser(earlier[-2].key), loser(earlier[-1].key)
    return (*earlier, final, Node("T", "third_place", rounds, losers, final.reach - 2, "semifinal"))


def _node(round_: int, number: int, rounds: int) -> Node:
    sources = knockout_sources("R", round_, number)
    level = _LEVELS.get(rounds - round_, "stage")
    # Rounds are three apart, to leave room below the final for third and fourth.
    return Node(f"R{round_}.{number}", "main", round_, sources, 3 * round_, level)
