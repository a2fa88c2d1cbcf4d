"""Double elimination: a winners' bracket, a losers' bracket, and a final between the two."""

from collections.abc import Iterator
from functools import cache

from mus.tournament.draw import Draw
from mus.tournament.formats.base import Size
from mus.tournament.formats.bracket import (
    Bracket,
    Node,
    first_losers,
    knockout_sources,
    loser,
    winner,
)
from mus.tournament.formats.presentation import Phrase, Section, phrase
from mus.tournament.formats.seeding import depth
from mus.tournament.play import Feed
from mus.tournament.stage import Level, Stage


class DoubleElimination(Bracket):
    name = "double_elimination"
    options = {"reset": True}  # noqa: RUF012
    title = phrase("Double elimination")
    about = phrase("A bracket in which you are out on the second loss.")
    position = 2
    sections = {  # noqa: RUF012
        "winners": Section(phrase("Winners’ bracket")),
        "losers": Section(phrase("Losers’ bracket")),
        "final": Section(continues="winners"),
    }
    slot_codes = {  # noqa: RUF012
        # Translators: a match's code in the winners' bracket, as in W1.2.
        "W": phrase("W%(place)s"),
        # Translators: a match's code in the losers' bracket, as in L1.2.
        "L": phrase("L%(place)s"),
        # Translators: the code of the first or the second final, as in F1.
        "F": phrase("F%(place)s"),
    }

    def size(self, stage: Stage, pairs: int) -> Size:
        reset = int(stage.reset is not False)
        return Size(2 * pairs - 2, 2 * depth(pairs), 0, first_losers(pairs), extra_matches=reset)

    def nodes(self, stage: Stage, rounds: int, pairs: int) -> tuple[Node, ...]:
        tree = _tree(rounds)
        return tree[:-1] if stage.reset is False else tree

    def round_title(self, draw: Draw | None, number: int, slot: str) -> Phrase | None:
        step = slot[1:].partition(".")[0]
        return {
            "W": phrase("Winners’ round %(number)s", number=step),
            "L": phrase("Losers’ round %(number)s", number=step),
            "F": phrase("Final") if step == "1" else phrase("Second final"),
        }.get(slot[:1])


@cache
def _tree(rounds: int) -> tuple[Node, ...]:
    """All nodes in order of play. Each is in the earliest round in which it can be played."""
    nodes = [*_winners(rounds), *_losers(rounds), *_finals(rounds)]
    return tuple(sorted(nodes, key=lambda node: node.round))


def _winners(rounds: int) -> Iterator[Node]:
    for round_ in range(1, rounds + 1):
        level: Level = "semifinal" if round_ == rounds else "stage"
        # Only two absent pairs end here. They rank where the loser would have played next.
        reach = max(1, 2 * round_ - 2)
        for number in range(1, 2 ** (rounds - round_) + 1):
            sources = knockout_sources("W", round_, number)
            yield Node(f"W{round_}.{number}", "winners", round_, sources, reach, level)


def _losers(rounds: int) -> Iterator[Node]:
    last = 2 * rounds - 2
    for step in range(1, last + 1):
        level: Level = "semifinal" if step == last else "stage"
        count = 2 ** (rounds - 1 - (step + 1) // 2)
        for number in range(1, count + 1):
            sources = _losers_sources(step, number, count)
            yield Node(f"L{step}.{number}", "losers", step + 1, sources, step, level)


def _losers_sources(step: int, number: int, count: int) -> tuple[Feed | int, Feed | int]:
    if step == 1:
        return loser(f"W1.{2 * number - 1}"), loser(f"W1.{2 * number}")
    if step % 2:
        return knockout_sources("L", step, number)
    round_ = step // 2 + 1
    return loser(f"W{round_}.{_crossed(round_, number, count)}"), winner(f"L{step - 1}.{number}")


def _crossed(round_: int, number: int, count: int) -> int:
    """The winners' slot whose loser drops here. The order varies, to put off rematches."""
    mirror, other_half = count - 1, count // 2
    flip = (mirror, mirror ^ other_half, other_half, 0)[(round_ - 2) % 4]
    return ((number - 1) ^ flip) + 1


def _finals(rounds: int) -> Iterator[Node]:
    challenger = winner(f"L{2 * rounds - 2}.1") if rounds > 1 else loser("W1.1")
    round_ = 2 * rounds
    yield Node("F1", "final", round_, (winner(f"W{rounds}.1"), challenger), round_, "final")
    replay = loser("F1"), winner("F1")
    yield Node("F2", "final", round_ + 1, replay, round_, "final", only_after_upset=True)
