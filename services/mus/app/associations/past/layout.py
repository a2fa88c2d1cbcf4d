"""Find which columns hold the date, the tournament, the two sides and the score."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from mus.app.associations.past.dates import read_date
from mus.app.associations.past.headings import ResultHeading, Topic, read_result_heading
from mus.app.associations.past.scores import read_score
from mus.app.tournaments.entry_lists.cells import SheetRow, is_wording, mostly
from mus.app.tournaments.entry_lists.joiners import is_joined

Headings = Mapping[int, ResultHeading]
Sides = tuple[tuple[int, ...], ...]

_SCORES: tuple[tuple[Topic, int], ...] = (
    *(("games", 2), ("score", 2), ("score", 1), ("games", 1), ("points", 2), ("points", 1)),
)
"""Where the score is looked for, in this order, and in how many columns."""

_ANY_YEAR = 2099


class ResultLayout(Struct, frozen=True):
    sides: Sides
    """Each side's column, or its two."""

    score: tuple[int, ...]
    date: int | None = None
    month: int | None = None
    year: int | None = None
    tournament: int | None = None
    winner: int | None = None
    """A column that repeats who won. The score is checked against it."""

    winner_first: bool = False

    @property
    def match_columns(self) -> tuple[int, ...]:
        return (*self.sides[0], *self.sides[1], *self.score)

    @property
    def roles(self) -> dict[int, str]:
        single = {it: getattr(self, it) for it in ("date", "month", "year", "tournament", "winner")}
        roles = {at: role for role, at in single.items() if at is not None}
        named = [*self.sides[0], *self.sides[1]]
        kind = "player" if len(named) == 4 else "pair"
        roles |= {at: f"{kind}{number}" for number, at in enumerate(named, 1)}
        games = ("score",) if len(self.score) == 1 else ("games1", "games2")
        return roles | dict(zip(self.score, games, strict=True))


def layout_under(header: SheetRow, body: Sequence[SheetRow]) -> ResultLayout | None:
    """Read a row as a header. `body` is some of the rows below it."""
    headings = {at: it for at, cell in enumerate(header.cells) if (it := read_result_heading(cell))}
    if not (sides := _sides(headings, header, body)):
        return None
    if not (score := _score(headings, sides, header, body)):
        return None
    first = {heading.topic: at for at, heading in reversed(headings.items())}
    winner_first = headings[sides[0][0]].outcome
    winners = [at for at, it in _about("side", headings).items() if it.outcome and it.side == 0]
    return ResultLayout(
        sides,
        score,
        date=first.get("date"),
        month=first.get("month"),
        year=first.get("year"),
        tournament=first.get("tournament"),
        winner=winners[0] if len(winners) == 1 and not winner_first else None,
        winner_first=winner_first,
    )


def guess_result_layout(rows: Sequence[SheetRow]) -> ResultLayout | None:
    """Tell the columns of rows without a header by what they hold, if that leaves no choice."""
    rows = [row for row in rows if len(row.filled) > 2]
    free = list(range(max((len(row.cells) for row in rows), default=0)))

    def take(test: Callable[[str], object], most: int | None = None) -> list[int]:
        found = [at for at in free if mostly(test(row[at]) for row in rows if row[at])][:most]
        free[:] = [at for at in free if at not in found]
        return found

    dates = take(lambda cell: read_date(cell, _ANY_YEAR), 1)
    score = take(lambda cell: read_score([cell])) or take(lambda cell: read_score([cell, cell]))
    pairs, names = take(is_joined), take(is_wording)
    sides: Sides = tuple((at,) for at in pairs)
    if not pairs and len(names) >= 4:
        names, sides = names[:-4], (tuple(names[-4:-2]), tuple(names[-2:]))
    if not (dates and len(sides) == 2 and len(score) in (1, 2) and len(names) < 2):
        return None
    return ResultLayout(sides, tuple(score), dates[0], tournament=names[0] if names else None)


def _about(topic: Topic, headings: Headings) -> Headings:
    return {at: heading for at, heading in headings.items() if heading.topic == topic}


def _sides(headings: Headings, header: SheetRow, body: Sequence[SheetRow]) -> Sides | None:
    players, named = _about("player", headings), _about("side", headings)
    pairs = _about("pair", headings)
    teams = {at: heading for at, heading in pairs.items() if not heading.outcome}
    homes = {at: heading for at, heading in named.items() if not heading.outcome}
    choices = (players, _about("players", headings), teams, pairs, homes, named)
    for found in (*choices, {**players, **homes}, {**pairs, **homes}):
        if len(found) == 4 and (sides := _in_twos(found)):
            return sides
        if len(found) == 2 and found is not players and (order := _by_side(found)):
            wide = all(_spills(at, header, body, is_wording) for at in order)
            joined = mostly(is_joined(row[order[0]]) for row in body if row[order[0]])
            return tuple((at, at + 1) if wide and not joined else (at,) for at in order)
    return None


def _by_side(two: Headings) -> tuple[int, ...] | None:
    """Order two columns by the side that each names. None if both name the same."""
    marks = {at: it.numbers[:1] if it.side is None else (it.side,) for at, it in two.items()}
    first, second = marks.values()
    return None if first and first == second else tuple(sorted(marks, key=marks.__getitem__))


def _in_twos(four: Headings) -> Sides | None:
    """Part four columns of players into sides: by their headings, or else as they stand."""
    columns = sorted(four)
    numbers = [four[at].numbers for at in columns]
    if any(heading.side is not None for heading in four.values()):
        sides = [four[at].side or 0 for at in columns]
    elif sorted(numbers) == [(0,), (1,), (2,), (3,)]:
        columns.sort(key=lambda at: four[at].numbers)
        sides = [0, 0, 1, 1]
    elif sorted(numbers) == [(0, 0), (0, 1), (1, 0), (1, 1)]:
        # In "1A, 1B, 2A, 2B" the digit is the side, and in "1A, 2A, 1B, 2B" the letter.
        place = int(numbers[0][1] == numbers[1][1])
        sides = [own[place] for own in numbers]
    else:
        sides = [1, 1, 0, 0] if numbers[0] == numbers[1] == (1,) else [0, 0, 1, 1]
    parted = tuple(
        tuple(at for at, own in zip(columns, sides, strict=True) if own == side) for side in (0, 1)
    )
    return parted if all(len(side) == 2 for side in parted) else None


def _score(
    headings: Headings, sides: Sides, header: SheetRow, body: Sequence[SheetRow]
) -> tuple[int, ...] | None:
    swapped = sides[0] > sides[1]
    for topic, count in _SCORES:
        if len(found := _about(topic, headings)) != count:
            continue
        columns = tuple(found)
        if count == 1 and _spills(columns[0], header, body, str.isdigit):
            columns = (columns[0], columns[0] + 1)
        elif count == 1 or any(it.numbers or it.side is not None for it in found.values()):
            return columns if count == 1 else _by_side(found)
        return columns[::-1] if swapped else columns
    return None


def _spills(
    column: int, header: SheetRow, body: Sequence[SheetRow], holds: Callable[[str], bool]
) -> bool:
    """Whether a heading also covers the next column, as a merged cell does."""
    filled = [row for row in body if row[column]]
    both = (holds(row[column]) and holds(row[column + 1]) for row in filled)
    return not header[column + 1] and mostly(both)
