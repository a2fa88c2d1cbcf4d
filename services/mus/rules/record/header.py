"""Read a record's header: its players, rules and signals."""

import re
from collections.abc import Callable, Sequence

from mus.rules.record import vocabulary as say
from mus.rules.record.numbers import maybe_number
from mus.rules.record.words import Item, Word, word_of
from mus.rules.refusal import Malformed, Refusal
from mus.rules.ruleset import BASIC, PRESETS
from mus.rules.text import Json

MAX_NAME = 200

_COMMA = word_of(",")


def read_players(items: list[Item]) -> tuple[str, ...]:
    """The names by seat, from `A, B, C, D` or from `A and C against B and D`."""
    listed = [item.rest() for item in items]
    names = tuple(
        " ".join(word.text for word in name)
        for name in (listed if len(listed) == 4 else _in_a_sentence(listed))
    )
    if len(names) != 4 or not all(0 < len(name) <= MAX_NAME for name in names):
        raise Malformed(
            "unreadable",
            "the players are four names of up to {most} characters: by seat with commas between, "
            "or as in “Ane and Bo against Ada and Cleo”",
            most=MAX_NAME,
        )
    return names


def _in_a_sentence(listed: list[list[Word]]) -> list[list[Word]]:
    words = [part for name in listed for word in (_COMMA, *name) for part in _at_slashes(word)][1:]
    sides = _split(words, lambda word: bool(say.VERSUS.match((word.key,))[0]))
    if len(sides) == 1 and len(listed) == 3:
        return [*listed[:2], *_split(listed[2], _joins)]
    if len(sides) == 1:
        sides = _split(words, lambda word: word.key == ("," if len(listed) == 2 else "-"))
    pairs = [_partners(side) for side in sides]
    if [len(pair) for pair in pairs] != [2, 2]:
        return []
    return [pairs[0][0], pairs[1][0], pairs[0][1], pairs[1][1]]


def _partners(side: list[Word]) -> list[list[Word]]:
    """A hyphen parts two players only where it is all that could, as in `Ane-Bo`."""
    if len(side) == 1 and side[0].key is not None:
        return [[word_of(name)] for name in side[0].text.split("-")]
    return _split(side, _joins)


def _at_slashes(word: Word) -> list[Word]:
    parts = filter(None, re.split("(/)", word.text))
    return [word] if word.key is None else [word_of(part) for part in parts]


def _joins(word: Word) -> bool:
    is_initial = word.text.endswith(".")
    return word.key in (",", "/", "-") or (bool(say.AND.match((word.key,))[0]) and not is_initial)


def _split(words: Sequence[Word], parts: Callable[[Word], bool]) -> list[list[Word]]:
    groups: list[list[Word]] = [[]]
    for word in words:
        if parts(word):
            groups.append([])
        else:
            groups[-1].append(word)
    return groups


def read_options(items: list[Item]) -> Json:
    options: Json = {}
    for item in items:
        while item:
            name, value = _option(item)
            if name in options:
                raise Malformed("unreadable", "{option} is given twice", option=name)
            options[name] = value
    return options


def _option(item: Item) -> tuple[str, object]:
    if preset := say.PRESETS.take(item):
        return "preset", preset
    if item.ahead(1)[0] in PRESETS:
        return "preset", item.word()
    for name in BASIC.__struct_fields__:
        if item.take(name, name.replace("_", " ")):
            return name, _value(item)
    if say.KINGS.take(item):
        return "kings", _value(item)
    return _counted_option(item)


def _counted_option(item: Item) -> tuple[str, int]:
    """`8 reyes`, `40 piedras` or `a 40`."""
    start = item.at
    up_to = say.TO.take(item)
    if (count := maybe_number(item)) is not None:
        if say.KINGS.take(item):
            return "kings", count
        if say.STONES.take(item) or up_to:
            return "target", count
    item.at = start
    raise item.unexpected()


def _value(item: Item) -> object:
    if (number := maybe_number(item)) is not None:
        return number
    return item.word() if (truth := say.TRUTHS.take(item)) is None else truth


def read_signal_table(items: list[Item]) -> Json:
    table = {item.word(): item.word() for item in items}
    if len(table) < len(items):
        raise Refusal("invalid_rules", "one meaning cannot have two gestures")
    return {"signals": table}
