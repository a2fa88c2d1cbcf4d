"""What both eliminations share: a fixed tree of slots through which results send the pairs."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from mus.tournament.draw import UNDECIDED, Entrant, Occupant, is_pair
from mus.tournament.formats.base import Format, Groups, Qualification, Seed
from mus.tournament.formats.clubs import part_club_mates
from mus.tournament.formats.seeding import bracket_lines, depth, sectioned_order
from mus.tournament.play import Feed, Slot, StagePlay, winner_of
from mus.tournament.stage import Level, Stage
from mus.tournament.standings.rows import Row, rank_by_exit, tally

Sides = tuple[Occupant, Occupant]
_STILL_IN = 1000


class Node(Struct, frozen=True):
    key: str
    section: str
    round: int
    sources: tuple[Feed | int, Feed | int]
    """Each side comes from an earlier node, or from a line of the draw."""

    reach: int
    """How far a pair has come if it ends by losing here; by winning here, one further."""

    level: Level = "stage"
    only_after_upset: bool = False
    """A replay, needed only if the second side won the node that feeds it."""


def winner(key: str) -> Feed:
    return Feed(key, winner=True)


def loser(key: str) -> Feed:
    return Feed(key, winner=False)


def knockout_sources(letter: str, round_: int, number: int) -> tuple[Feed | int, Feed | int]:
    """What feeds the slot of this number, counting from 1, in a plain knockout tree."""
    if round_ == 1:
        return 2 * number - 2, 2 * number - 1
    before = f"{letter}{round_ - 1}"
    return winner(f"{before}.{2 * number - 1}"), winner(f"{before}.{2 * number}")


class Passage(Struct, frozen=True):
    """Who came to a node, and who left it as winner and as loser."""

    node: Node
    sides: Sides
    winner: Occupant
    loser: Occupant


class Bracket(Format):
    follows_results = True
    layout = "trees"
    levels = ("semifinal", "final")

    @abstractmethod
    def nodes(self, stage: Stage, rounds: int, pairs: int) -> Sequence[Node]:
        """The tree, each node after those that feed it."""

    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        lines = bracket_lines([seed.entrant for seed in seeds])
        return (part_club_mates(lines, seeds) if stage.keep_clubs_apart else lines,)

    def slots(self, play: StagePlay) -> list[Slot]:
        return [_slot(passage.node, passage.sides) for passage in self.passages(play)]

    def standings(self, play: StagePlay) -> list[list[Row]]:
        rows = tally(play, annulling=False)
        reach = dict.fromkeys(rows, 0)
        for passage in self.passages(play):
            for pair in filter(is_pair, passage.sides):
                reach[pair] = _reach(passage, pair)
                has_lost = passage.winner not in (pair, UNDECIDED)
                rows[pair].measure = passage.node.round if has_lost else None
                rows[pair].still_in = passage.winner == UNDECIDED
        table = sorted(rows.values(), key=lambda row: -reach[row.pair])
        return [rank_by_exit(table, reach.get)]

    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        won_first = self._first_matches(play)
        rest = (p for p in play.draw.pairs if won_first.get(p) is False and p not in out)
        known = None not in won_first.values() and not play.draw.has_vacancy
        qualifiers = tuple(each for each in self.survivors(play) if each.pair not in out)
        return Qualification(qualifiers, tuple(Entrant(pair) for pair in rest), known)

    def survivors(self, play: StagePlay) -> list[Entrant]:
        """Who is through so far, in a bracket that stops at its qualifiers."""
        return []

    def is_cut(self, play: StagePlay) -> bool:
        return self.cut(play, ()).complete

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        lines = play.draw.groups[0]
        seeds = sectioned_order(play.stage.qualifiers or 1, len(lines))
        byes = (line for line, occupant in enumerate(lines) if occupant is None)
        return ((1, line + 1) for line in sorted(byes, key=seeds.__getitem__))

    def _first_matches(self, play: StagePlay) -> dict[str, bool | None]:
        """Whether each pair won its first match; None while that is still to be seen."""
        won: dict[str, bool | None] = {}
        for passage in self.passages(play):
            if None not in passage.sides:
                for pair in filter(is_pair, passage.sides):
                    known = passage.winner != UNDECIDED
                    won.setdefault(pair, passage.winner == pair if known else None)
        return won

    def passages(self, play: StagePlay) -> list[Passage]:
        lines = play.draw.groups[0]
        passed: dict[str, Passage] = {}
        for node in self.nodes(play.stage, depth(len(lines)), len(play.draw.entrants)):
            sides = _sides(node, lines, passed)
            passed[node.key] = Passage(node, sides, *_winner_and_loser(play, node, sides))
        return list(passed.values())


def _sides(node: Node, lines: Sequence[Occupant], passed: dict[str, Passage]) -> Sides:
    first, second = node.sources
    if node.only_after_upset and isinstance(first, Feed) and _was_no_upset(passed[first.slot]):
        return None, None
    return _arrival(first, lines, passed), _arrival(second, lines, passed)


def _was_no_upset(passage: Passage) -> bool:
    return passage.loser is None or passage.loser == passage.sides[1] != UNDECIDED


def _arrival(source: Feed | int, lines: Sequence[Occupant], passed: dict[str, Passage]) -> Occupant:
    if isinstance(source, int):
        line = lines[source]
        return line if line is None or is_pair(line) else UNDECIDED
    passage = passed[source.slot]
    return passage.winner if source.winner else passage.loser


def _winner_and_loser(play: StagePlay, node: Node, sides: Sides) -> Sides:
    first, second = sides
    if first is None or second is None:
        return first or second, None
    fixture = play.fixture(node.key, sides)
    outcome = fixture and (fixture.kept or fixture.outcome)
    if not fixture or not outcome:
        return UNDECIDED, UNDECIDED
    won = winner_of(fixture, outcome)
    if won is None:
        return None, None
    return (first, second) if won == first else (second, first)


def _slot(node: Node, sides: Sides) -> Slot:
    first, second = node.sources
    return Slot(
        node.key,
        node.round,
        sides,
        node.section,
        level=node.level,
        feeds=(
            first if isinstance(first, Feed) else None,
            second if isinstance(second, Feed) else None,
        ),
        conditional=node.only_after_upset,
    )


def _reach(passage: Passage, pair: str) -> int:
    """How far the pair has come, should this be the last node that it is in."""
    if passage.winner == UNDECIDED:
        return passage.node.reach if passage.node.section == "third_place" else _STILL_IN
    return passage.node.reach + (passage.winner == pair)


def first_losers(pairs: int) -> int:
    """The most pairs that can lose their first match: with byes, some do so in round two."""
    lines = 1 << depth(pairs)
    return pairs - lines // 2 + min(lines - pairs, lines // 4)
