"""A draw from a hat as it stands."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mus.rules.text import Reader
from mus.tournament.draw import UNDECIDED, Occupant, is_pair
from mus.tournament.formats import stage_format, with_usual_options
from mus.tournament.formats.hand_draws import empty_places, shape_of
from mus.tournament.formats.rounds import RoundByRound
from mus.tournament.hand import ByeRule, DrawShape, HandDraw, Places
from mus.tournament.handlers.due import DueDraw
from mus.tournament.handlers.hat import balls_out, hat_in_use, seeds_outside
from mus.tournament.state import DrawMade, Tournament
from mus.tournament.views.draw_warnings import DrawWarning, draw_warnings
from mus.tournament.views.pairs import pair_name


class Ball(Struct, frozen=True):
    pair: str
    number: int
    name: str


class HatRow(Struct, frozen=True):
    """A pairing or a group. None is a place that is still to be drawn."""

    places: tuple[Ball | None, ...]
    bye: bool
    group: int | None
    """The number of the group, or of the pairing's tier."""


class HatView(Struct, frozen=True):
    stage: int
    round: int | None
    shape: DrawShape
    bye: ByeRule
    out: tuple[Ball, ...]
    left: tuple[Ball, ...]
    rows: tuple[HatRow, ...]
    warnings: list[DrawWarning]
    draw: HandDraw | None
    """What confirms it, once the hat is empty."""


def hat_view(state: Tournament, read: Reader) -> HatView | None:
    if (in_use := hat_in_use(state)) is None:
        return None
    hat, due = in_use
    shape, out = shape_of(stage_format(state, due.stage)), balls_out(state, hat, due)
    rows = list(_rows(state, due, hat.bye, out))
    places = tuple(row for _, row in rows)
    balls: dict[Occupant, Ball] = {pair: _ball(state, pair, read) for pair in due.pairs}
    left = (balls[pair] for pair in set(due.pairs) - seeds_outside(state, due) - set(out))
    return HatView(
        stage=due.stage,
        round=due.round,
        shape=shape,
        bye=hat.bye,
        out=tuple(balls[pair] for pair in out),
        left=tuple(sorted(left, key=lambda ball: ball.number)),
        rows=tuple(
            HatRow(tuple(balls.get(each) for each in row if each), None in row, group)
            for group, row in rows
        ),
        warnings=draw_warnings(state, DrawMade(due.stage, due.round), shape, places, read),
        draw=None if any(UNDECIDED in row for row in places) else _as_draw(places, shape),
    )


def _rows(
    state: Tournament, due: DueDraw, bye: ByeRule, out: Sequence[str]
) -> Iterator[tuple[int | None, tuple[Occupant, ...]]]:
    """Each pairing or group with its group's number. A ball takes a place in its own pool."""
    format_, seeds = stage_format(state, due.stage), seeds_outside(state, due)
    stage, shape = with_usual_options(state.stages[due.stage - 1]), shape_of(format_)
    for number, members in enumerate(map(set, due.pools or [due.pairs]), 1):
        places = empty_places(format_, stage, [p for p in due.pairs if p in members], seeds)
        if isinstance(format_, RoundByRound) and bye == "first":
            places = tuple(sorted(places, key=lambda row: None not in row))
        places = _filled(places, _order(places, shape, bye), [p for p in out if p in members])
        if shape == "groups":
            yield from enumerate(places, 1)
        else:
            yield from ((number if due.pools[1:] else None, row) for row in places)


def _order(places: Places, shape: DrawShape, bye: ByeRule) -> list[tuple[int, int]]:
    """The vacant places as the balls take them: round the groups, or down the pairings."""
    vacant = [(r, p) for r, row in enumerate(places) for p, x in enumerate(row) if x == UNDECIDED]
    if shape == "groups":
        return sorted(vacant, key=lambda place: place[1])
    return sorted(vacant, key=lambda place: (None in places[place[0]]) != (bye == "first"))


def _filled(places: Places, order: Sequence[tuple[int, int]], balls: Sequence[str]) -> Places:
    rows = [list(row) for row in places]
    for (row, place), pair in zip(order, balls, strict=False):
        rows[row][place] = pair
    return tuple(map(tuple, rows))


def _as_draw(places: Places, shape: DrawShape) -> HandDraw:
    if shape == "groups":
        return HandDraw(groups=tuple(tuple(filter(is_pair, row)) for row in places))
    return HandDraw(pairings=tuple((row[0], row[-1]) for row in places))


def _ball(state: Tournament, pair: str, read: Reader) -> Ball:
    return Ball(pair, state.pairs[pair].number, pair_name(state.pairs[pair], read))
