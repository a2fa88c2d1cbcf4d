"""Parse a text record. `play.py` then checks that its moves are legal."""

from dataclasses import dataclass, field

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


def read_record(data: bytes) -> TextRecord:
    reading = _Reading()
    for number, line in enumerate(lines_of(data), 1):
        with at_line(number):
            if items := items_of(line):
                reading.read_line(number, items)
    if not reading.labels:
        raise Malformed("malformed_record", "the record is empty")
    return reading.record


class _Reading:
    def __init__(self) -> None:
        self.record = TextRecord()
        self.labels: set[str] = set()
        self._names = PlayerNames()

    def read_line(self, number: int, items: list[Item]) -> None:
        label = items[0].word()
        items = [item for item in items if item]
        if label in _HEADER_LABELS:
            self._read_header(label, items)
        elif label in LINE_READERS:
            said = LINE_READERS[label](items, self._names)
            self.record.entries += [RecordLine(number, each) for each in said]
        elif label in PHASE_LABELS:
            phase = PHASE_LABELS[label]
            calls = [read_call(item, self._names, phase) for item in items]
            self.record.entries += [RecordLine(number, call, phase) for call in calls]
        else:
            raise Malformed(
                "unreadable",
                "a line starts with a label such as deal: or grande:, or with #, not with {word}",
                word=quote(label[:40]),
            )
        self.labels.add(label)
        for item in items:
            item.end()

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
