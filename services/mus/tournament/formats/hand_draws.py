"""What a draw by hand must look like in each kind of format."""

from collections.abc import Collection, Sequence

from mus.rules.refusal import Refusal
from mus.tournament.draw import UNDECIDED, Entrant, Occupant
from mus.tournament.formats.base import Format, Seed
from mus.tournament.formats.bracket import Bracket
from mus.tournament.formats.rounds import RoundByRound
from mus.tournament.hand import DrawShape, HandDraw, Places
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament


def shape_of(format_: Format) -> DrawShape:
    return "pairings" if isinstance(format_, Bracket | RoundByRound) else "groups"


def empty_places(
    format_: Format, stage: Stage, pairs: Sequence[str], protected: Collection[str] = ()
) -> Places:
    """The places for these pairs, strongest first: all vacant, but for the protected seeds'."""
    if isinstance(format_, RoundByRound):
        half = len(pairs) // 2
        bye = [(pairs[-1], None)] * (len(pairs) % 2)
        rows: Places = (*zip(pairs[:half], pairs[half : 2 * half], strict=True), *bye)
    else:
        rows = format_.arrange(stage, [Seed(Entrant(pair), None) for pair in pairs])
    if isinstance(format_, Bracket):
        rows = tuple(rows[0][line : line + 2] for line in range(0, len(rows[0]), 2))
    kept = {None, *protected}
    return tuple(tuple(each if each in kept else UNDECIDED for each in row) for row in rows)


def check_each_once(state: Tournament, hand: HandDraw, pairs: Sequence[str]) -> None:
    waiting = dict.fromkeys(pairs)
    for pair in hand.pairs:
        if pair not in waiting:
            raise drawn_twice(state, pair) if pair in pairs else not_in_draw(state, pair)
        del waiting[pair]
    for pair in waiting:
        raise Refusal(
            "pair_left_out",
            "{name} ({pair}) is left out of the draw",
            name=_called(state, pair),
            pair=pair,
            missing=list(waiting),
        )


def drawn_twice(state: Tournament, pair: str) -> Refusal:
    name = _called(state, pair)
    return Refusal("pair_drawn_twice", "{name} ({pair}) is drawn twice", name=name, pair=pair)


def not_in_draw(state: Tournament, pair: str) -> Refusal:
    name = _called(state, pair)
    return Refusal(
        "pair_not_in_draw", "{name} ({pair}) has no part in this draw", name=name, pair=pair
    )


def _called(state: Tournament, pair: str) -> str:
    """What stands in for the pair's name, which the decider cannot read."""
    return f"pair {state.pairs[pair].number}" if pair in state.pairs else "an unknown pair"


def checked_pairings(hand: HandDraw, places: Places) -> list[tuple[Occupant, Occupant]]:
    """The pairings, each bye second. There must be as many matches and byes as in `places`."""
    if hand.pairings is None or hand.groups is not None:
        raise Refusal("wrong_kind_of_draw", "this draw takes pairings, not groups")
    byes = sum(None in row for row in places)
    if len(hand.pairings) != len(places) or (None, None) in hand.pairings:
        raise Refusal(
            "draw_does_not_fit",
            "this draw needs matches: {matches}, and pairs with a bye: {count}",
            matches=len(places) - byes,
            count=byes,
        )
    return [(second, None) if first is None else (first, second) for first, second in hand.pairings]


def checked_groups(hand: HandDraw, places: Places, stage: Stage) -> tuple[tuple[str, ...], ...]:
    """The groups. There must be as many as planned, and of the planned sizes if those are set."""
    if hand.groups is None or hand.pairings is not None:
        raise Refusal("wrong_kind_of_draw", "this draw takes groups, not pairings")
    sizes, planned = [len(group) for group in hand.groups], [len(row) for row in places]
    if len(sizes) != len(planned) or min(sizes) < 2:
        raise Refusal(
            "draw_does_not_fit",
            "this draw needs groups: {groups}, each with at least 2 pairs",
            groups=len(planned),
        )
    if stage.groups == tuple(planned) and sorted(sizes) != sorted(planned):
        raise Refusal(
            "draw_does_not_fit",
            "the groups must have these sizes: {choices}",
            choices=", ".join(map(str, planned)),
        )
    return hand.groups
