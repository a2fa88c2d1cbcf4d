"""Parse a text record. `play.py` then checks that its moves are legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from mus.rules.record.calls import read_calls
from mus.rules.record.faults import at_line
from mus.rules.record.header import read_options, read_players, read_signal_table
from mus.rules.record.instructions import Instruction, StatedMano
from mus.rules.record.moves import LINE_READERS, is_dashed_score
from mus.rules.record.names import PlayerNames
from mus.rules.record.numbers import number
from mus.rules.record.vocabulary import LABELS, PHASES
from mus.rules.record.words import Item, items_of, lines_of, quote
from mus.rules.refusal import Malformed, Refusal
from mus.rules.ruleset import resolve
from mus.rules.text import Json

VERSION = 1
MAX_INSTRUCTIONS = 200_000
"""More than a match may have of events and gestures together."""
MAX_PARTS = 1000
"""Of a line that gives one instruction, such as a deal or a result."""

_HEADER_LABELS = ("record", "players", "rules", "signals")


@dataclass(frozen=True)
class RecordLine:
    line: int
    instruction: Instruction

    phase: str | None = None
    """The line's label, if it names a phase."""


@dataclass
class TextRecord:
    players: tuple[str, ...] = ()
    """By seat; empty if the record names nobody."""

    rules: Json = field(default_factory=dict)
    entries: list[RecordLine] = field(default_factory=list)

    @property
    def names_its_rules(self) -> bool:
        return "preset" in self.rules


def read_record(data: bytes) -> TextRecord:
    reading = _Reading()
    for line, text in enumerate(lines_of(data), 1):
        if text:
            with at_line(line):
                reading.read_line(line, items_of(text))
    if not reading.labels:
        raise Malformed("malformed_record", "the record is empty")
    return reading.record


class _Reading:
    def __init__(self) -> None:
        self.record = TextRecord()
        self.labels: set[str] = set()
        self._names = PlayerNames()

    def read_line(self, line: int, items: Iterator[Item]) -> None:
        if (first := next(items, None)) is None:
            return
        if (label := LABELS.take(first)) is None:
            raise Malformed(
                "unreadable",
                "a line starts with a label such as players: or grande:, or with #, "
                "not with {word}",
                word=quote(first.words[0].text[:40]),
            )
        label = self._meant(label, first)
        if label in _HEADER_LABELS:
            self._check_in_header(label, first.words[0].text)
        kept = {"!"} if label == "players" else self._names.words
        said = (item.without_marks(kept) for item in chain([first], items))
        for parts in _statements(label, filter(None, said)):
            self._read_statement(line, label, parts)
            for item in parts:
                item.end()
        self.labels.add(label)

    def _meant(self, label: str, first: Item) -> str:
        """`pairs:` is a round once cards are dealt, and `piedras: 8-3` is a score."""
        if first.words[0].bare == "pairs" and "deal" in self.labels:
            return "pares"
        return "score" if label == "tally" and is_dashed_score(first) else label

    def _check_in_header(self, label: str, written: str) -> None:
        played = (each for each in self.record.entries if type(each.instruction) is not StatedMano)
        if label in self.labels or any(played):
            raise Malformed("unreadable", "{label}: comes once, before the play", label=written)

    def _read_statement(self, line: int, label: str, items: list[Item]) -> None:
        entries = self.record.entries
        if label in _HEADER_LABELS:
            self._read_header(label, items)
        elif label in LINE_READERS:
            entries += [RecordLine(line, said) for said in LINE_READERS[label](items, self._names)]
        else:
            calls = read_calls(items[0], self._names, label)
            entries += [RecordLine(line, said, label) for said in calls]
        if len(entries) > MAX_INSTRUCTIONS:
            raise Refusal(
                "record_too_large", "a record holds at most {most} moves", most=MAX_INSTRUCTIONS
            )

    def _read_header(self, label: str, items: list[Item]) -> None:
        if label == "record":
            _check_version(items)
        elif label == "players":
            self.record.players = read_players(items)
            self._names = PlayerNames(self.record.players)
        else:
            self.record.rules |= (read_options if label == "rules" else read_signal_table)(items)
            resolve(self.record.rules)


def _statements(label: str, items: Iterator[Item]) -> Iterator[list[Item]]:
    """Group a line's items. Each call or tally stands alone; any other line says one thing."""
    if label == "tally" or label in PHASES:
        yield from ([item] for item in items)
    elif len(parts := list(islice(items, MAX_PARTS + 1))) <= MAX_PARTS:
        yield parts
    else:
        raise Malformed("unreadable", "{item} goes on for too long", item=quote(label))


def _check_version(items: list[Item]) -> None:
    if not items or number(items[0]) != VERSION:
        raise Malformed("unreadable", "this release reads records of version {n}", n=VERSION)
