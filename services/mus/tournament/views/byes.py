"""The rounds in which a pair has no match: its byes, and the rounds that it missed."""

from collections.abc import Iterator

from msgspec import Struct

from mus.tournament.draw import is_pair
from mus.tournament.formats import format_of
from mus.tournament.play import Slot, StagePlay
from mus.tournament.state import Tournament


class RoundOff(Struct, frozen=True):
    pair: str
    stage: int
    round: int
    slot: str = ""
    missed: bool = False
    """The pair had left or not yet come, and loses the round. Otherwise it has a bye."""


def slots_without_match(state: Tournament, stage: int) -> list[Slot]:
    """A drawn stage's byes, and its slots that wait for a pair."""
    play = StagePlay.of(state, stage)
    members = (play.draw.members(group) for group in range(1, len(play.draw.groups) + 1))
    if format_of(play).layout == "cross_tables" and all(all(map(is_pair, m)) for m in members):
        return []  # Each slot has two of these pairs, so its thousands need not be laid out.
    return [
        s for s in format_of(play).slots(play) if not (s.pairs and play.fixture(s.key, s.sides))
    ]


def rounds_off(state: Tournament) -> Iterator[RoundOff]:
    for stage in sorted(state.drawn):
        play = StagePlay.of(state, stage)
        for number, round_ in enumerate(play.draw.rounds, 1):
            for pair in round_.byes:
                yield RoundOff(pair, stage, number)
            for pair in filter(is_pair, round_.missed):
                yield RoundOff(pair, stage, number, missed=True)
        for slot in format_of(play).slots(play) if format_of(play).follows_results else ():
            for pair in filter(is_pair, slot.sides if None in slot.sides else ()):
                yield RoundOff(pair, stage, slot.round, slot.key)
