"""The commands open to a viewer."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.cards import HAND_SIZE
from mus.rules.referee import awards_open
from mus.rules.state import Match
from mus.rules.terms import MAX_STONES, Award, Mode
from mus.rules.turns import Kind, calls_open, modes_open, to_act, why_not
from mus.rules.views.viewer import Viewer

_OF_THE_TABLE: tuple[Kind, ...] = (cmd.Deal, cmd.Show, cmd.Stones, cmd.WinGame, cmd.Undo)


class LegalMove(Struct, frozen=True, omit_defaults=True):
    """A command that would be accepted now, with the limits on its fields."""

    type: str
    min: int | None = None
    max: int | None = None
    seat: int | None = None
    """For a scribe: whose move it is."""

    modes: tuple[Mode, ...] | None = None
    awards: tuple[Award, ...] | None = None


def legal(state: Match, viewer: Viewer) -> tuple[LegalMove, ...]:
    moves: list[LegalMove] = []
    if viewer.seat is not None and state.mode == "dealt":
        moves += _of_a_seat(state, viewer.seat)
    if viewer.acts or viewer.referee:
        moves += _of_the_table(state)
    if viewer.referee and (awards := awards_open(state)):
        moves.append(LegalMove("rule", awards=tuple(awards)))
    return tuple(moves)


def _of_a_seat(state: Match, seat: int) -> list[LegalMove]:
    in_turn = calls_open(state.deal) if state.deal and seat in to_act(state.deal) else ()
    return _moves(state, (*in_turn, cmd.Signal, cmd.Look), seat)


def _of_the_table(state: Match) -> Iterator[LegalMove]:
    if state.mode == "scribed" and state.deal:
        for seat in to_act(state.deal):
            for move in _moves(state, calls_open(state.deal), seat):
                yield replace(move, seat=seat)
        # Any seat may signal, so one stands for all.
        yield from _moves(state, (cmd.Signal,), state.deal.mano)
    if state.mode != "dealt":
        yield from _moves(state, _OF_THE_TABLE)
    if (modes := modes_open(state)) and why_not(state, cmd.Start) is None:
        yield LegalMove("start", modes=tuple(modes))


def _moves(state: Match, kinds: tuple[Kind, ...], seat: int = cmd.NO_SEAT) -> list[LegalMove]:
    return [_move(state, kind) for kind in kinds if why_not(state, kind, seat) is None]


def _move(state: Match, kind: Kind) -> LegalMove:
    name = cmd.name_of(kind)
    if kind is cmd.Bet or kind is cmd.Raise:
        return LegalMove(name, state.rules.min_bet, MAX_STONES)
    if kind is cmd.Discard:
        return LegalMove(name, state.rules.min_discard, HAND_SIZE)
    if kind is cmd.Stones:
        return LegalMove(name, 1, MAX_STONES)
    return LegalMove(name)
