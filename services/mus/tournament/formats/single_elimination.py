"""Single elimination: one loss and out, with a match for third place if wanted."""

from collections.abc import Sequence
from functools import cache

from mus.tournament.draw import Draw, Entrant, is_pair
from mus.tournament.formats.base import Groups, Seed, Size
from mus.tournament.formats.bracket import Bracket, Node, first_losers, knockout_sources, loser
from mus.tournament.formats.clubs import part_club_mates
from mus.tournament.formats.presentation import Phrase, Section, phrase
from mus.tournament.formats.seeding import depth, section_seeds, sectioned_order
from mus.tournament.play import StagePlay
from mus.tournament.stage import Level, Stage

_LEVELS: dict[int, Level] = {0: "final", 1: "semifinal"}
_TITLES = {0: phrase("Final"), 1: phrase("Semi-final"), 2: phrase("Quarter-final")}


class SingleElimination(Bracket):
    name = "single_elimination"
    options = {"third_place": False, "qualifiers": None}  # noqa: RUF012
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
        if not stage.qualifiers:
            matches = pairs - 1 + _has_third_place(stage, pairs)
            return Size(matches, depth(pairs), qualifiers=0, rest=first_losers(pairs))
        left = min(pairs, stage.qualifiers)
        rounds = ((pairs - 1) // left).bit_length()
        lines = left << rounds
        second_round = min(lines - pairs, lines // 4) if rounds > 1 else 0
        return Size(pairs - left, rounds, left, pairs - lines // 2 + second_round if rounds else 0)

    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        """A power of two of qualifiers is a knockout cut short. Any other has its own sections."""
        sections = stage.qualifiers or 1
        if sections.bit_count() == 1 and (sections == 1 or sections < len(seeds)):
            return super().arrange(stage, seeds)
        order = sectioned_order(min(sections, len(seeds)), len(seeds)) if seeds else []
        lines = tuple(seeds[n].entrant.pair if n < len(seeds) else None for n in order)
        parting = stage.keep_clubs_apart and sections < len(seeds)
        return (part_club_mates(lines, seeds) if parting else lines,)

    def nodes(self, stage: Stage, rounds: int, pairs: int) -> tuple[Node, ...]:
        if (stage.qualifiers or 1) == 1:
            return _tree(rounds, _has_third_place(stage, pairs))
        return _sections(rounds, stage.qualifiers or 1)

    def survivors(self, play: StagePlay) -> list[Entrant]:
        """The winner of each section, in the place of the section's best seed."""
        if not play.stage.qualifiers:
            return []
        passages = [each for each in self.passages(play) if each.node.section == "main"]
        last = [each.winner for each in passages if each.node.round == passages[-1].node.round]
        through = last or play.draw.groups[0]
        seeded = sorted(zip(section_seeds(len(through)), through, strict=True)) if through else []
        return [Entrant(pair, 1, seed + 1) for seed, pair in seeded if is_pair(pair)]

    def round_title(self, draw: Draw | None, number: int, slot: str) -> Phrase | None:
        if slot == self.third_place_slot:
            return phrase("Third place")
        lines = len(draw.groups[0]) if draw else 0
        return _TITLES.get(depth(lines) - number) if lines.bit_count() == 1 else None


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


@cache
def _sections(rounds: int, qualifiers: int) -> tuple[Node, ...]:
    """The part of a tree of so many rounds that leaves this many pairs."""
    played = rounds - depth(qualifiers)
    return tuple(
        _node(round_, number, rounds)
        for round_ in range(1, played + 1)
        for number in range(1, (qualifiers << (played - round_)) + 1)
    )


def _node(round_: int, number: int, rounds: int) -> Node:
    sources = knockout_sources("R", round_, number)
    level = _LEVELS.get(rounds - round_, "stage")
    # Rounds are three apart, to leave room below the final for third and fourth.
    return Node(f"R{round_}.{number}", "main", round_, sources, 3 * round_, level)
