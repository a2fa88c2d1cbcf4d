"""The commands open to a viewer."""

from collections.abc import Iterator

from mus.rules import commands as cmd
from mus.rules.cards import HAND_SIZE
from mus.rules.referee import awards_open
from mus.rules.state import Match
from mus.rules.terms import MAX_STONES
from mus.rules.text import Json
from mus.rules.turns import Kind, calls_open, modes_open, to_act, why_not
from mus.rules.views.viewer import Viewer

_OF_THE_TABLE: tuple[Kind, ...] = (cmd.Deal, cmd.Show, cmd.Stones, cmd.WinGame, cmd.Undo)


def legal(state: Match, viewer: Viewer) -> list[Json]:
    entries: list[Json] = []
    if viewer.seat is not None and state.mode == "dealt":
        entries += _of_a_seat(state, viewer.seat)
    if viewer.acts or viewer.referee:
        entries += _of_the_table(state)
    if viewer.referee and (awards := awards_open(state)):
        entries.append({"type": "rule", "awards": awards})
    return entries


def _of_a_seat(state: Match, seat: int) -> list[Json]:
    in_turn = calls_open(state.deal) if state.deal and seat in to_act(state.deal) else ()
    return _entries(state, (*in_turn, cmd.Signal, cmd.Look), seat)


def _of_the_table(state: Match) -> Iterator[Json]:
    if state.mode == "scribed" and state.deal:
        for seat in to_act(state.deal):
            for entry in _entries(state, calls_open(state.deal), seat):
                yield entry | {"seat": seat}
        # Any seat may signal, so one stands for all.
        yield from _entries(state, (cmd.Signal,), state.deal.mano)
    if state.mode != "dealt":
        yield from _entries(state, _OF_THE_TABLE)
    if (modes := modes_open(state)) and why_not(state, cmd.Start) is None:
        yield {"type": "start", "modes": list(modes)}


def _entries(state: Match, kinds: tuple[Kind, ...], seat: int = cmd.NO_SEAT) -> list[Json]:
    return [_entry(state, kind) for kind in kinds if why_not(state, kind, seat) is None]


def _entry(state: Match, kind: Kind) -> Json:
    entry = {"type": cmd.name_of(kind)}
    if kind is cmd.Bet or kind is cmd.Raise:
        return entry | {"min": state.rules.min_bet, "max": MAX_STONES}
    if kind is cmd.Discard:
        return entry | {"min": state.rules.min_discard, "max": HAND_SIZE}
    if kind is cmd.Stones:
        return entry | {"min": 1, "max": MAX_STONES}
    return entry
