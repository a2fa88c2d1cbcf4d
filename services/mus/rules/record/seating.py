"""Match a record's players to a match's, who may be listed in another order."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.cards import Hands
from mus.rules.record.instructions import Instruction, StatedResult, StatedScore
from mus.rules.record.names import keys_of
from mus.rules.refusal import Refusal
from mus.rules.results import BareResult
from mus.rules.terms import SEATS, seat_after, side_of


@dataclass(frozen=True)
class Seating:
    order: tuple[int, ...]
    """For each seat, where its player sat in the match before."""

    turned: bool
    """Whether the record's side 0 is the match's side 1: everyone then sits one seat on."""

    def apply(self, instruction: Instruction) -> Instruction:
        """Give the instruction in the match's seats and sides."""
        return _turned(instruction) if self.turned else instruction


def find_seating(recorded: Sequence[str], entered: Sequence[str]) -> Seating:
    """Match a record's players to a match's: by the names that both have, and else by seat."""
    found = _same_players(recorded, entered)
    turns = {side_of(seat + there) for seat, there in found.items()}
    if len(turns) > 1:
        raise Refusal("other_players", "the record pairs the players otherwise than the match does")
    turn = max(turns, default=0)
    placed = {(seat + turn) % 4: there for seat, there in found.items()}
    order = list(SEATS)
    for seat, there in placed.items():
        order[seat], order[(seat + 2) % 4] = there, (there + 2) % 4
    if any(order[seat] != there for seat, there in placed.items()):
        raise Refusal("other_players", "the record pairs the players otherwise than the match does")
    return Seating(tuple(order), bool(turn))


def _same_players(recorded: Sequence[str], entered: Sequence[str]) -> dict[int, int]:
    ours, theirs = [keys_of(name) for name in recorded], [keys_of(name) for name in entered]
    found = {}
    for seat, name in enumerate(ours):
        alike = [there for there in SEATS if theirs[there] == name] or [
            there
            for there in SEATS
            if theirs[there][: len(name)] == name and theirs[there] not in ours
        ]
        if len(alike) == 1 and ours.count(name) == 1:
            found[seat] = alike[0]
    return found


def _turned(said: Instruction) -> Instruction:
    match said:
        case cmd.Signal():
            seen_by = tuple(map(seat_after, said.seen_by or ()))
            return replace(said, seat=seat_after(said.seat), seen_by=seen_by)
        case cmd.Move():
            return replace(said, seat=seat_after(said.seat))
        case cmd.Start():
            return replace(said, mano=seat_after(said.mano))
        case cmd.Deal():
            return cmd.Deal(_turned_hands(said.hands))
        case cmd.Show():
            paid = tuple(replace(each, side=1 - each.side) for each in said.paid)
            return cmd.Show(_turned_hands(said.hands), paid)
        case cmd.Stones() | cmd.WinGame() | cmd.Rule() if said.side is not None:
            return replace(said, side=1 - said.side)
        case StatedScore((first, second)):
            return StatedScore((second, first))
        case StatedResult():
            return replace(said, result=_turned_result(said.result))
    return said


def _turned_hands(hands: Hands | None) -> Hands | None:
    return hands and (hands[-1], *hands[:-1])


def _turned_result(result: BareResult) -> BareResult:
    return BareResult(
        games=result.games and result.games[::-1],
        stones=result.stones and [score[::-1] for score in result.stones],
        vacas=result.vacas and [score[::-1] for score in result.vacas],
        absent=result.absent and [1 - side for side in result.absent],
    )
