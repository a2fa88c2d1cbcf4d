"""Round robin: everyone meets everyone in their group, by Berger tables."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from mus.rules.refusal import Refusal
from mus.tournament.draw import Entrant, Occupant, is_pair, is_vacancy
from mus.tournament.fixture import Fixture
from mus.tournament.formats.base import (
    RANKING_OPTIONS,
    Format,
    Groups,
    Qualification,
    Seed,
    Share,
    Size,
)
from mus.tournament.formats.grouping import deal
from mus.tournament.formats.presentation import Section, phrase
from mus.tournament.play import Slot, StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.between_groups import equal_places
from mus.tournament.standings.ordering import rank_group
from mus.tournament.standings.rows import Row, annulled, tally
from mus.tournament.standings.tiebreaks import measures_of
from mus.tournament.standings.ties import FullTie, full_ties, in_doubt

_TIEBREAKS = ("head_to_head", "game_difference", "games_won", "stone_difference")

Meeting = tuple[int, int, int]
"""A round, and two positions in the group."""


class RoundRobin(Format):
    name = "round_robin"
    options = {  # noqa: RUF012
        "groups": 1,
        "legs": 1,
        "rounds": None,
        "qualifiers": None,
        "qualifiers_total": None,
        "tiebreaks": _TIEBREAKS,
        **RANKING_OPTIONS,
    }
    title = phrase("League")
    about = phrase("Everyone meets everyone.")
    position = 3
    layout = "cross_tables"
    sections = {"group": Section()}  # noqa: RUF012

    def check(self, stage: Stage, pairs: int) -> None:
        if isinstance(stage.groups, tuple) and sum(stage.groups) != pairs:
            raise Refusal(
                "groups_do_not_fit",
                "the group sizes add up to {places}, but there are {pairs} pairs",
                places=sum(stage.groups),
                pairs=pairs,
            )
        if isinstance(stage.groups, int) and 2 * stage.groups > pairs:
            raise Refusal(
                "groups_do_not_fit",
                "{groups} groups need at least {needed} pairs, but there are {pairs}",
                groups=stage.groups,
                needed=2 * stage.groups,
                pairs=pairs,
            )

    def size(self, stage: Stage, pairs: int) -> Size:
        sizes = _sizes(stage, pairs)
        matches = sum(_rounds(stage, size) * (size // 2) for size in sizes)
        from_groups = sum(min(size, stage.qualifiers or 0) for size in sizes)
        qualifiers = min(pairs, stage.qualifiers_total or from_groups)
        rounds = max(_rounds(stage, size) for size in sizes)
        return Size(matches, rounds, qualifiers, pairs - qualifiers, groups=sizes)

    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        return deal(seeds, _sizes(stage, len(seeds)))

    def slots(self, play: StagePlay) -> list[Slot]:
        slots = (slot for group in _numbers(play) for slot in _group_slots(play, group))
        return sorted(slots, key=lambda slot: slot.round)

    def standings(self, play: StagePlay) -> list[list[Row]]:
        rows = tally(play)
        names = measures_of(play.stage)
        members = (filter(is_pair, play.draw.members(group)) for group in _numbers(play))
        return [rank_group([rows[p] for p in pairs], rows, play, names) for pairs in members]

    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        doubtful = in_doubt(self.ties(play))
        return self._cut_by_tables(play, out, settled=not doubtful).less(doubtful)

    def ties(self, play: StagePlay) -> list[FullTie]:
        if play.draws_lots:
            return []
        tables, unfinished = self.standings(play), _unfinished_groups(play)
        finished = {n: table for n, table in enumerate(tables, 1) if n not in unfinished}
        out = annulled(play).union(play.departed)
        places = () if unfinished else equal_places(tables, play, out)
        return full_ties(play, finished, self._cut_by_tables(play, out).going_on(play), places)

    def _cut_by_tables(
        self, play: StagePlay, out: Collection[str], *, settled: bool = True
    ) -> Qualification:
        unfinished = _unfinished_groups(play)
        qualifiers: list[Entrant] = []
        rest: list[Entrant] = []
        for equal in equal_places(self.standings(play), play, out):
            tier = [Entrant(row.pair, group, equal.place) for row, group in equal.rows]
            passing = equal.qualifying
            # Where the cut runs through a place, it waits for every group and every tie.
            if not equal.is_cut or (settled and not unfinished):
                qualifiers += (each for each in tier[:passing] if each.group not in unfinished)
                rest += (each for each in tier[passing:] if each.group not in unfinished)
        return Qualification(tuple(qualifiers), tuple(rest), complete=not unfinished)

    def places(self, play: StagePlay, out: Collection[str]) -> Share:
        unfinished, doubtful = _unfinished_groups(play), in_doubt(self.ties(play))
        placed = (each for each in self._placed(play, out) if each.group not in unfinished)
        certain = tuple(each for each in placed if each.pair not in doubtful)
        return Share(certain, complete=not (unfinished or doubtful))

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        smallest_first = sorted(_numbers(play), key=lambda group: len(play.draw.members(group)))
        return ((group, None) for group in smallest_first)


def _numbers(play: StagePlay) -> range:
    return range(1, len(play.draw.groups) + 1)


def _sizes(stage: Stage, pairs: int) -> tuple[int, ...]:
    """The groups' sizes: as planned, or else even, since withdrawals may leave fewer pairs."""
    if isinstance(stage.groups, tuple) and sum(stage.groups) == pairs:
        return stage.groups
    wanted = len(stage.groups) if isinstance(stage.groups, tuple) else stage.groups or 1
    groups = max(1, min(wanted, pairs // 2))
    return tuple(pairs // groups + (group < pairs % groups) for group in range(groups))


def _rounds(stage: Stage, size: int) -> int:
    all_rounds = (stage.legs or 1) * (size - 1 + size % 2) if size > 1 else 0
    return min(all_rounds, stage.rounds or all_rounds)


def _group_slots(play: StagePlay, group: int) -> Iterator[Slot]:
    members = play.draw.members(group)
    drawn = len(play.draw.groups[group - 1])
    meetings = list(_berger(drawn, _rounds(play.stage, drawn)))
    for late in range(drawn, len(members)):
        meetings += _catching_up(late, meetings, play.stage)
    for round_, home, away in meetings:
        key = f"G{group}.{round_}.{min(home, away) + 1}"
        yield Slot(key, round_, (members[home], members[away]), "group", group)


def _berger(size: int, rounds: int) -> Iterator[Meeting]:
    """The meetings of a Berger table: the last position stays, or is the rest, as others turn."""
    turning = size - 1 + size % 2
    for round_ in range(rounds):
        leg, turn = divmod(round_, turning)
        first = turn * (turning + 1) // 2 % turning
        pairings = [(turning, first) if turn % 2 else (first, turning)] if turning < size else []
        pairings += (
            ((first + step) % turning, (first - step) % turning)
            for step in range(1, (turning + 1) // 2)
        )
        for home, away in pairings:
            yield (round_ + 1, away, home) if leg % 2 else (round_ + 1, home, away)


def _catching_up(late: int, meetings: list[Meeting], stage: Stage) -> list[Meeting]:
    """A late pair's meetings, each in a round when both are free, so that no match moves."""
    busy: dict[int, set[int]] = defaultdict(set)
    for round_, home, away in meetings:
        busy[home].add(round_)
        busy[away].add(round_)
    added = []
    for leg in range(stage.legs or 1):
        for other in range(late):
            round_ = next(r for r in count(1) if r not in busy[other] and r not in busy[late])
            busy[other].add(round_)
            busy[late].add(round_)
            added.append((round_, late, other) if leg % 2 else (round_, other, late))
    return sorted(added)[: stage.rounds]


def _unfinished_groups(play: StagePlay) -> set[int | None]:
    unfinished: set[int | None] = {g for g in _numbers(play) if _any_vacant(play.draw.members(g))}
    for (stage, number), fixtures in play.state.rounds.items():
        if stage == play.number:
            key = "unfinished", stage, number
            unfinished |= play.memo.get(key, (fixtures,), partial(_undecided_in, fixtures))
    return unfinished


def _undecided_in(fixtures: Mapping[str, Fixture]) -> set[int | None]:
    return {f.group for f in fixtures.values() if f.outcome is None}


def _any_vacant(members: list[Occupant]) -> bool:
    return any(map(is_vacancy, members))
