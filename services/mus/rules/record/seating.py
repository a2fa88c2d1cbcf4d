"""Match a record's players to a match's, who may be listed in another order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mus.rules.record.names import keys_of
from mus.rules.refusal import Refusal
from mus.rules.terms import SEATS, side_of
from mus.rules.text import Json


@dataclass(frozen=True)
class Seating:
    order: tuple[int, ...]
    """For each seat, where its player sat in the match before."""

    turned: bool
    """Whether the record's side 0 is the match's side 1: everyone then sits one seat on."""

    def apply(self, command: Json) -> Json:
        return (
            {key: _turn(key, value) for key, value in command.items()} if self.turned else command
        )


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


def _turn(key: str, value: Any) -> Any:
    match key:
        case "seat" | "mano":
            return (value + 1) % 4
        case "seen_by":
            return [(seat + 1) % 4 for seat in value]
        case "hands":
            return [value[-1], *value[:-1]]
        case "side":
            return 1 - value
        case "absent":
            return [1 - side for side in value]
        case "paid":
            return [told | {"side": 1 - told["side"]} for told in value]
        case "score" | "games":
            return value[::-1]
        case "stones" | "vacas" if isinstance(value, list):
            return [score[::-1] for score in value]
    return value
