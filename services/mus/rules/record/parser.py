"""Parse a text record. `play.py` then checks that its moves are legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from mus.rules.record.instructions import Instruction
from mus.rules.record.moves import LINE_READERS, read_call
from mus.rules.record.names import PlayerNames
from mus.rules.record.vocabulary import PHASE_LABELS, TRUTHS
from mus.rules.record.words import Item, at_line, items_of, lines_of, quote
from mus.rules.refusal import Malformed, Refusal
from mus.rules.ruleset import BASIC, PRESETS, resolve
from mus.rules.text import Json

VERSION = 1
MAX_NAME = 200
MAX_INSTRUCTIONS = 200_000
"""More than a match may have of events and gestures together."""
MAX_PARTS = 1000
"""Of a line that gives one instruction, such as a deal or a result."""

_HEADER_LABELS = ("record", "players", "rules", "signals")
_LABELS = {*_HEADER_LABELS, *LINE_READERS, *PHASE_LABELS}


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


def read_record(data: bytes) -> TextRecord:
    reading = _Reading()
    for number, line in enumerate(lines_of(data), 1):
        if line:
            with at_line(number):
                reading.read_line(number, items_of(line))
    if not reading.labels:
        raise Malformed("malformed_record", "the record is empty")
    return reading.record


class _Reading:
    def __init__(self) -> None:
        self.record = TextRecord()
        self.labels: set[str] = set()
        self._names = PlayerNames()

    def read_line(self, number: int, items: Iterator[Item]) -> None:
        if (first := next(items, None)) is None:
            return
        label = first.word()
        if label not in _LABELS:
            raise Malformed(
                "unreadable",
                "a line starts with a label such as deal: or grande:, or with #, not with {word}",
                word=quote(label[:40]),
            )
        for parts in _statements(label, filter(None, chain([first], items))):
            self._read_statement(number, label, parts)
            for item in parts:
                item.end()
        self.labels.add(label)

    def _read_statement(self, number: int, label: str, items: list[Item]) -> None:
        entries = self.record.entries
        if label in _HEADER_LABELS:
            self._read_header(label, items)
        elif label in LINE_READERS:
            entries += [
                RecordLine(number, said) for said in LINE_READERS[label](items, self._names)
            ]
        else:
            phase = PHASE_LABELS[label]
            entries.append(RecordLine(number, read_call(items[0], self._names, phase), phase))
        if len(entries) > MAX_INSTRUCTIONS:
            raise Refusal(
                "record_too_large", "a record holds at most {most} moves", most=MAX_INSTRUCTIONS
            )

    def _read_header(self, label: str, items: list[Item]) -> None:
        if self.record.entries or label in self.labels:
            raise Malformed("unreadable", "{label}: comes once, before the play", label=label)
        if label == "record":
            _check_version(items)
        elif label == "players":
            self.record.players = _players(items)
            self._names = PlayerNames(self.record.players)
        else:
            self.record.rules |= _options(items) if label == "rules" else _signal_table(items)
            resolve(self.record.rules)


def _statements(label: str, items: Iterator[Item]) -> Iterator[list[Item]]:
    """Group a line's items. Each call or tally stands alone; any other line says one thing."""
    if label == "tally" or (label in PHASE_LABELS and label not in LINE_READERS):
        yield from ([item] for item in items)
    elif len(parts := list(islice(items, MAX_PARTS + 1))) <= MAX_PARTS:
        yield parts
    else:
        raise Malformed("unreadable", "{item} goes on for too long", item=quote(label))


def _check_version(items: list[Item]) -> None:
    if not items or items[0].number() != VERSION:
        raise Malformed("unreadable", "this release reads records of version {n}", n=VERSION)


def _players(items: list[Item]) -> tuple[str, ...]:
    names = tuple(item.rest() for item in items)
    if len(names) != 4 or not all(0 < len(name) <= MAX_NAME for name in names):
        raise Malformed(
            "unreadable",
            "players: takes four names of up to {most} characters, with commas between",
            most=MAX_NAME,
        )
    return names


def _options(items: list[Item]) -> Json:
    options: Json = {}
    for item in items:
        if item.ahead(1)[0] in PRESETS:
            name, value = "preset", _value(item)
        else:
            name = _option_name(item)
            value = _value(item)
        if name in options:
            raise Malformed("unreadable", "{option} is given twice", option=name)
        options[name] = value
    return options


def _option_name(item: Item) -> str:
    for name in BASIC.__struct_fields__:
        if item.take(name, name.replace("_", " ")):
            return name
    raise item.unexpected()


def _value(item: Item) -> object:
    if (number := item.maybe_number()) is not None:
        return number
    word = item.word()
    return TRUTHS.get(word, word)


def _signal_table(items: list[Item]) -> Json:
    table = {item.word(): item.word() for item in items}
    if len(table) < len(items):
        raise Refusal("invalid_rules", "one meaning cannot have two gestures")
    return {"signals": table}
