"""Tiers: cycles of a few Swiss rounds, after each of which neighbouring tiers trade pairs.

Each round stores who was in which tier, so a later correction cannot move a cycle that has begun.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace

from mus.rules.refusal import Refusal
from mus.tournament.draw import Draw, Entrant, Round, is_pair
from mus.tournament.formats.base import CycleRecord, Field, Groups, Qualification, Seed, Size
from mus.tournament.formats.presentation import Phrase, phrase
from mus.tournament.formats.rounds import RoundByRound, byes, split_by_presence
from mus.tournament.formats.swiss import Swiss, add_unplayed, ended_rounds, swiss_measures
from mus.tournament.memo import Memo
from mus.tournament.play import Slot, StagePlay
from mus.tournament.stage import Stage
from mus.tournament.standings.ordering import rank_group
from mus.tournament.standings.reasons import measured
from mus.tournament.standings.rows import Row, Rows, annulled, tally

Tables = list[list[Row]]
"""A table for each tier, from the top."""

Members = list[list[str]]


class Tiers(RoundByRound):
    name = "tiers"
    options = {  # noqa: RUF012
        "tiers": 2,
        "cycles": 2,
        "rounds": 2,
        "qualifiers": None,
        "tiebreaks": Swiss.options["tiebreaks"],
        "rank_by": None,
        "points": None,
    }
    title = phrase("Tiers")
    about = phrase("A few rounds within each tier; who wins all goes up, who loses all goes down.")
    position = 6
    offered_alone = False
    groups_are_ranked = True

    def check(self, stage: Stage, pairs: int) -> None:
        if 2 * (tiers := stage.tiers or 1) > pairs:
            raise Refusal(
                "groups_do_not_fit",
                "{groups} tiers need at least {needed} pairs, but there are {pairs}",
                groups=tiers,
                needed=2 * tiers,
                pairs=pairs,
            )

    def size(self, stage: Stage, pairs: int) -> Size:
        sizes, rounds = _sizes(stage, pairs), _all_rounds(stage)
        matches = rounds * sum(size // 2 for size in sizes)
        qualifiers = sum(min(size, stage.qualifiers or 0) for size in sizes)
        return Size(matches, rounds, qualifiers, pairs - qualifiers, groups=sizes)

    def arrange(self, stage: Stage, seeds: Sequence[Seed]) -> Groups:
        bounds = pairwise(accumulate(_sizes(stage, len(seeds)), initial=0))
        return tuple(tuple(seed.entrant.pair for seed in seeds[a:b]) for a, b in bounds)

    def slots(self, play: StagePlay) -> list[Slot]:
        tier_in = [_tier_of(round_.pools) for round_ in play.draw.rounds]

        def in_tier(slot: Slot) -> Slot:
            tier = next((tier_in[slot.round - 1][side] for side in slot.sides if side), None)
            return replace(slot, key=f"T{tier}.{slot.key}", group=tier)

        return [in_tier(slot) for slot in super().slots(play) if any(slot.sides)]

    def next_field(self, play: StagePlay) -> Field | None:
        drawn, length = len(play.draw.rounds), play.stage.rounds or 1
        present, missed = split_by_presence(play, play.draw.pairs)
        if drawn == _all_rounds(play.stage) or len(present) < 2:
            return None
        cycle, members = drawn // length + 1, self.members(play)
        rows = _cycle_rows(play, cycle)
        scores = {p: rows[p].won for tier in members for p in tier if p not in missed}
        pools = tuple(map(tuple, members))
        return Field(scores, missed, bye_to_lowest=True, pools=pools, cycle=cycle)

    def members(self, play: StagePlay) -> Members:
        """The tiers as they stand: once a cycle has ended, as its trade leaves them."""
        cycle = _latest_cycle(play)
        if cycle and _has_ended(play, cycle):
            return _traded(play, _cycle_tables(play, cycle))
        return _members(play, cycle)

    def standings(self, play: StagePlay) -> Tables:
        """The figures are the whole stage's, and the order that of each tier's latest play."""
        totals, ended = tally(play), ended_rounds(play)
        add_unplayed(play, totals, play.draw.rounds, ended)
        for pair in byes(play, play.draw.rounds[len(ended) :]):
            totals[pair].byes_pending += 1
        return [
            [_with_place(totals[row.pair], rank, row) for rank, row in enumerate(table, 1)]
            for table in _latest_tables(play)
        ]

    def cycles(self, play: StagePlay) -> dict[str, tuple[CycleRecord, ...]]:
        records: dict[str, tuple[CycleRecord, ...]] = dict.fromkeys(play.draw.pairs, ())
        latest = _latest_cycle(play)
        for cycle in range(1, latest + 1):
            rows = _cycle_rows(play, cycle)
            after = _tier_of(_members(play, cycle + 1) if cycle < latest else self.members(play))
            for pair, tier in _tier_of(_members(play, cycle)).items():
                moved_to = None if after[pair] == tier else after[pair]
                records[pair] += (CycleRecord(tier, rows[pair].won, rows[pair].lost, moved_to),)
        return records

    def cut(self, play: StagePlay, out: Collection[str]) -> Qualification:
        if not self.is_over(play):
            return Qualification((), (), complete=False)
        placed, passing = self._placed(play, out), play.stage.qualifiers or 0
        qualifiers = tuple(each for each in placed if each.place <= passing)
        return Qualification(qualifiers, tuple(e for e in placed if e.place > passing), True)

    def _placed(self, play: StagePlay, out: Collection[str]) -> tuple[Entrant, ...]:
        return tuple(
            Entrant(pair, tier, place)
            for tier, table in enumerate(_latest_tables(play), 1)
            for place, pair in enumerate((row.pair for row in table if row.pair not in out), 1)
        )

    def openings(self, play: StagePlay) -> Iterator[tuple[int, int | None]]:
        return iter(())  # The tiers' sizes never change.

    def round_title(self, draw: Draw | None, number: int, slot: str) -> Phrase | None:
        if draw is None or number > len(draw.rounds):
            return None
        cycle = draw.rounds[number - 1].cycle
        within = sum(round_.cycle == cycle for round_ in draw.rounds[:number])
        return phrase("Cycle %(cycle)s, round %(number)s", cycle=cycle, number=within)

    def group_title(self, number: int) -> Phrase:
        return phrase("Tier %(number)s", number=number)


def _sizes(stage: Stage, pairs: int) -> tuple[int, ...]:
    """The larger tiers come first. A later stage that few pairs reach has fewer tiers."""
    tiers = max(1, min(stage.tiers or 1, pairs // 2))
    return tuple(pairs // tiers + (tier < pairs % tiers) for tier in range(tiers))


def _all_rounds(stage: Stage) -> int:
    return (stage.cycles or 1) * (stage.rounds or 1)


def _latest_cycle(play: StagePlay) -> int:
    return play.draw.rounds[-1].cycle if play.draw.rounds else 0


def _rounds_of(cycle: int, rounds: Sequence[Round]) -> list[Round]:
    return [round_ for round_ in rounds if round_.cycle == cycle]


def _has_ended(play: StagePlay, cycle: int) -> bool:
    return len(_rounds_of(cycle, ended_rounds(play))) == play.stage.rounds


def _members(play: StagePlay, cycle: int) -> Members:
    """The tiers in which a cycle is played; before the first, as they were drawn."""
    rounds = _rounds_of(cycle, play.draw.rounds)
    return [list(filter(is_pair, t)) for t in (rounds[-1].pools if rounds else play.draw.groups)]


def _tier_of(members: Sequence[Sequence[str | None]]) -> dict[str, int]:
    return {pair: tier for tier, pairs in enumerate(members, 1) for pair in pairs if pair}


def _cycle_rows(play: StagePlay, cycle: int) -> Rows:
    """Add up one cycle alone."""
    rows, struck = {pair: Row(pair) for pair in play.draw.pairs}, annulled(play)
    numbers = (n for n, round_ in enumerate(play.draw.rounds, 1) if round_.cycle == cycle)
    for fixture in (
        f for n in numbers for f in play.state.rounds.get((play.number, n), {}).values()
    ):
        first, second = fixture.pairs
        if fixture.outcome and struck.isdisjoint(fixture.pairs) and {first, second} <= rows.keys():
            rows[first].meet(second, fixture.outcome, 0)
            rows[second].meet(first, fixture.outcome, 1)
    add_unplayed(
        play, rows, *(_rounds_of(cycle, r) for r in (play.draw.rounds, ended_rounds(play)))
    )
    return rows


def _cycle_tables(play: StagePlay, cycle: int) -> Tables:
    # After a swap a pair's opponents may be in another tier, which a memo would not notice.
    rows, names, afresh = (
        _cycle_rows(play, cycle),
        swiss_measures(play.stage),
        replace(play, memo=Memo()),
    )
    tiers = _members(play, cycle)
    return [rank_group([rows[pair] for pair in tier], rows, afresh, names) for tier in tiers]


def _traded(play: StagePlay, tables: Tables) -> Members:
    """The tiers after a cycle. If too many are due, the best go up and the worst go down."""
    away = annulled(play).union(play.departed)
    moves: dict[str, int] = {}
    for tier, (upper, lower) in enumerate(pairwise(tables), 1):
        down = [row.pair for row in reversed(upper) if not row.won]
        up = [row.pair for row in lower if row.won == play.stage.rounds and row.pair not in away]
        for falling, rising in zip(down, up, strict=False):
            moves |= {falling: tier + 1, rising: tier}
    members: Members = [[] for _ in tables]
    for tier, table in enumerate(tables, 1):
        for row in table:
            members[moves.get(row.pair, tier) - 1].append(row.pair)
    return members


def _latest_tables(play: StagePlay) -> Tables:
    """Each tier by the cycle in play; before it has a result there, as the last trade left it."""
    cycle = _latest_cycle(play)
    tables = _cycle_tables(play, cycle)
    if cycle and _has_ended(play, cycle):
        return _regrouped(tables, _traded(play, tables))
    begun = [any(row.opponents for row in table) for table in tables]
    if cycle < 2 or all(begun):
        return tables
    earlier = _regrouped(_cycle_tables(play, cycle - 1), _members(play, cycle))
    return [now if on else then for now, then, on in zip(tables, earlier, begun, strict=True)]


def _regrouped(tables: Tables, members: Members) -> Tables:
    """A cycle's rows in their new tiers: who came down, then who stayed, then who came up."""
    tier_of = _tier_of(members)
    origins: list[dict[int, list[Row]]] = [{} for _ in members]
    for played_in, table in enumerate(tables, 1):
        for row in table:
            origins[tier_of[row.pair] - 1].setdefault(played_in, []).append(row)
    return [_by_origin(each) for each in origins]


def _by_origin(origins: dict[int, list[Row]]) -> list[Row]:
    """Join the rows from several tiers, each told first by the tier that it played in."""
    ranked = {
        t: [row for row in rows if row.decided_by != "annulled"] for t, rows in origins.items()
    }
    table = [row for rows in ranked.values() for row in rows]
    for tier, rows in ranked.items():
        step = measured("tier", len(table), len(rows), tier)
        for row in rows if len(rows) < len(table) else ():
            row.reasons = (step, *row.reasons) if rows[1:] else (step,)
            if not rows[1:]:
                row.decided_by, row.measure, row.among = "tier", tier, len(table)
    return table + [r for rows in origins.values() for r in rows if r.decided_by == "annulled"]


def _with_place(totals: Row, rank: int, placed: Row) -> Row:
    why = placed.decided_by, placed.measure, placed.among, placed.reasons
    totals.rank, (totals.decided_by, totals.measure, totals.among, totals.reasons) = rank, why
    return totals
