"""The interface of a format. A format keeps no state and makes no events."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from mus.tournament.draw import Draw, Entrant, Occupant, is_pair
from mus.tournament.formats.presentation import Layout, Phrase, Section, phrase
from mus.tournament.links import links_from
from mus.tournament.play import Slot, StagePlay
from mus.tournament.stage import Level, Stage
from mus.tournament.standings.between_groups import equal_places
from mus.tournament.standings.rows import Row
from mus.tournament.standings.ties import FullTie, in_doubt

Groups = tuple[tuple[Occupant, ...], ...]


RANKING_OPTIONS = {"rank_by": None, "points": None, "ties": None}
"""What a format that ranks by measures takes, besides its usual `tiebreaks`."""


class Size(Struct, frozen=True):
    matches: int
    rounds: int
    qualifiers: int
    rest: int
    extra_matches: int = 0
    """How many more than `matches` the results may call for."""

    groups: tuple[int, ...] = ()


class Seed(Struct, frozen=True):
    entrant: Entrant
    club: Hashable | None
    fixed: bool = False
    """Whether it keeps its place when clubs are parted."""


class Qualification(Struct, frozen=True):
    """Who goes on from a stage, best first. Until it is `complete`, only those who are certain."""

    qualifiers: tuple[Entrant, ...]
    rest: tuple[Entrant, ...]
    complete: bool

    def less(self, doubtful: Collection[str]) -> "Qualification":
        """The same, but open again for these pairs."""
        qualifiers, rest = (
            tuple(each for each in part if each.pair not in doubtful)
            for part in (self.qualifiers, self.rest)
        )
        return Qualification(qualifiers, rest, self.complete and not doubtful)

    def going_on(self, play: StagePlay) -> set[str]:
        """The qualifiers, and the rest if a later stage takes them."""
        takes = {link.take for link in links_from(play.state.stages, play.number)}
        return {each.pair for each in (*self.qualifiers, *(self.rest if "rest" in takes else ()))}


class Share(Struct, frozen=True):
    """Some of a stage's pairs, best first. Until it is `complete`, only those who are certain."""

    entrants: tuple[Entrant, ...]
    complete: bool


class Field(Struct, frozen=True):
    """The pairs to be drawn in a round, and the score by which like meets like."""

    scores: dict[str, int]
    missed: tuple[str, ...]
    bye_to_lowest: bool
    pools: tuple[tuple[str, ...], ...] = ()
    cycle: int = 0
    """As a `Round` has them, if pairs meet only within pools."""

    more_to_come: bool = False


class CycleRecord(Struct, frozen=True, gc=False):
    """How a pair did in one cycle of tiers."""

    tier: int
    won: int
    lost: int
    moved_to: int | None
    """The tier that it was traded to after the cycle, if it was."""


class Format(ABC):
    name: ClassVar[str]
    version: ClassVar[int] = 1
    """A released version never changes its slots, tables or cut: subclass it, one higher."""

    options: ClassVar[dict[str, Any]]
    """The fields of `Stage` that it takes, with today's defaults, which it gets filled in."""

    follows_results: ClassVar[bool] = False
    """Whether a result changes who is in its slots, as in a bracket."""

    groups_are_ranked: ClassVar[bool] = False
    """Whether all of one group rank above all of the next."""

    title: ClassVar[Phrase]
    about: ClassVar[Phrase]
    """One sentence for the organiser who chooses a format."""

    position: ClassVar[int] = 100
    """Where it comes in lists of formats; then by name."""

    offered_alone: ClassVar[bool] = True
    """Whether the first choice of a format offers it. The stage editor has them all."""

    layout: ClassVar[Layout] = "rounds"
    sections: ClassVar[dict[str, Section]] = {}
    """The sections that its slots may be in, besides `main`."""

    levels: ClassVar[tuple[Level, ...]] = ()
    """The late rounds for which the desk offers other rules."""

    slot_codes: ClassVar[Mapping[str, Phrase]] = {}
    """By a key's first letter: how pages write it, with the rest of the key as `place`."""

    third_place_slot: ClassVar[str | None] = None
    estimates_rounds: ClassVar[bool] = False
    """Whether the rounds that `size` gives are only likely."""

    @abstractmethod
    def size(self, stage: Stage, pairs: int) -> Size:
        """How many matches, rounds and qualifiers the stage has with this many pairs."""

    @abstractmethod
    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        """Place the entrants, who come strongest first. Any shuffling has been done."""

    @abstractmethod
    def slots(self, play: StagePlay) -> list[Slot]:
        """Every slot that the draw and the results give, in order of play."""

    @abstractmethod
    def standings(self, play: StagePlay) -> list[list[Row]]:
        """A ranked table for each group."""

    @abstractmethod
    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        """Who goes on to later stages, leaving out the pairs in `out`."""

    @abstractmethod
    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        """Where one more pair could go, best first: a group and, in a bracket, a line."""

    def round_title(self, draw: Draw | None, number: int, slot: str) -> Phrase | None:
        """A round's name, as this slot counts it, or None for "Round 3". The slot may be ""."""
        return None

    def members(self, play: StagePlay) -> list[list[str]]:
        """The pairs of each group."""
        groups = range(1, len(play.draw.groups) + 1)
        return [list(filter(is_pair, play.draw.members(group))) for group in groups]

    def cycles(self, play: StagePlay) -> dict[str, tuple[CycleRecord, ...]]:
        """Each pair's cycles so far, in a format that has them."""
        return {}

    def group_title(self, number: int) -> Phrase:
        return phrase("Group %(number)s", number=number)

    def check(self, stage: Stage, pairs: int) -> None:  # noqa: B027
        """Refuse to begin with a number of pairs that the options do not fit."""

    def next_field(self, play: StagePlay) -> Field | None:
        """Who is in the next round, for a format that draws round by round; None at its end."""
        return None

    def places(self, play: StagePlay, out: Collection[str]) -> Share:
        """Every pair with its group and place, once the pairs in `out` are left out."""
        over = self.is_over(play)
        return Share(self._placed(play, out) if over else (), over)

    def _placed(self, play: StagePlay, out: Collection[str]) -> tuple[Entrant, ...]:
        tiers = equal_places(self.standings(play), play, out)
        return tuple(Entrant(row.pair, n, tier.place) for tier in tiers for row, n in tier.rows)

    def dropouts(self, play: StagePlay, until_round: int | None) -> Share:
        """Who has gone out so far, in a format that can hand pairs on while it is being played."""
        return Share((), self.is_over(play))

    def is_cut(self, play: StagePlay) -> bool:
        """Whether it is known who goes on."""
        return self.is_over(play)

    def ties(self, play: StagePlay) -> list[FullTie]:
        """The full ties that the organiser must or may put in order, or has."""
        return []

    def is_played(self, play: StagePlay) -> bool:
        return play.idle and self.next_field(play) is None

    def is_over(self, play: StagePlay) -> bool:
        return self.is_played(play) and not in_doubt(self.ties(play))
