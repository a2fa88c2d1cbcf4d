"""Read the lines of play that are not calls: starts, deals, tallies, rulings and scores."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.events import TablePayment
from mus.rules.outcome import Score
from mus.rules.record import vocabulary as say
from mus.rules.record.hands import read_hands
from mus.rules.record.instructions import Instruction, StatedMano, StatedResult, StatedScore
from mus.rules.record.lexicon import Lexicon
from mus.rules.record.names import PlayerNames
from mus.rules.record.numbers import maybe_number, number
from mus.rules.record.words import Item, items_of
from mus.rules.refusal import Malformed
from mus.rules.results import BareResult
from mus.rules.terms import MAX_GAMES, ROUNDS
from mus.rules.text import TextRef

Choice = TypeVar("Choice", bound=str)
LineReader = Callable[[list[Item], PlayerNames], Iterator[Instruction]]

_SCORE = re.compile(r"([0-9]{1,9})(?: ?[-/] ?| )([0-9]{1,9})")


def _start(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    start = cmd.Start("scribed", mano=cmd.NO_SEAT)
    for item in items:
        if say.LABELS.peek(item) == "mano":
            say.LABELS.take(item)
            start = replace(start, mano=names.seat(item))
        elif not say.MODES.peek(item) and names.is_named(item):
            start = replace(start, mano=names.seat(item))
        else:
            start = replace(start, mode=_one_of(item, say.MODES))
    yield start


def _mano(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    item = _first(items)
    # Not a bare seat: `mano 1` is also how a Spanish sheet heads its first deal.
    if (item.ahead(1) or ("",))[0] in ("0", "1", "2", "3"):
        raise item.unexpected()
    yield StatedMano(seat=names.seat(item))


def _deal(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    yield cmd.Deal(read_hands(items, names))


def _show(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    paid, hands = [], []
    for item in items:
        if names.take_word(item, say.PAID):
            paid.append(_payment(item, names))
        else:
            hands.append(item)
    yield cmd.Show(read_hands(hands, names), tuple(paid))


def _payment(item: Item, names: PlayerNames) -> TablePayment:
    label = say.LABELS.take(item)
    for round in ROUNDS:
        if round == label:
            return TablePayment(round, names.side(item), maybe_number(item))
    raise _needs_one_of(item, ROUNDS)


def _tally(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    for item in items:
        yield _tallied(item, names)
        while say.AND.take(item):
            yield _tallied(item, names)


def _tallied(item: Item, names: PlayerNames) -> Instruction:
    side = names.side(item)
    if say.AWARDS.peek(item) == "game":
        say.AWARDS.take(item)
        return cmd.WinGame(side)
    return cmd.Stones(side, _stones(item))


def _stones(item: Item) -> int:
    stones = number(item)
    say.STONES.take(item)
    return stones


def _undo(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    yield cmd.Undo(_reason(items))


def _rule(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    item = _first(items)
    award = _one_of(item, say.AWARDS)
    has_side = award in ("stones", "game", "match", "revoke_game") or say.SIDE.peek(item)
    side = names.side(item) if has_side else None
    stones = number(item) if award == "stones" else None
    about = number(item) if say.ABOUT.take(item) else None
    yield cmd.Rule(award, side, stones, about, _reason(items))


def _result(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    form = say.RESULT_FORMS.take(_first(items))
    parts = [item for item in items if not item.at_quotation()]
    if form == "absent":
        result = BareResult(absent=[names.side(item) for item in parts])
    elif form == "games":
        result = BareResult(games=_score(items[0]))
    else:
        result = _of_scores(form, [_score(item) for item in parts])
    yield StatedResult(result, _reason(items))


def _of_scores(form: str | None, scores: list[Score]) -> BareResult:
    """Without a word, one small score is in games, and anything else in stones."""
    if form is None and len(scores) == 1 and max(scores[0]) <= MAX_GAMES:
        return BareResult(games=scores[0])
    return BareResult(vacas=scores) if form == "vacas" else BareResult(stones=scores)


def _stated_score(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    first = _first(items)
    if names.is_named(first) and not (first.ahead(1)[0] or "")[:1].isdigit():
        yield StatedScore(_score_by_names(items, names))
    else:
        yield StatedScore(_score(first))


def _score_by_names(items: list[Item], names: PlayerNames) -> Score:
    """`Ane 8, Ada 3`, where `Ane and Bo` may stand for `Ane`."""
    stones: dict[int, int] = {}
    for item in items:
        while not stones or item:
            sides = {seat % 2 for seat in names.seats(item)}
            if len(sides) > 1 or sides <= stones.keys():
                raise _no_score(item)
            stones[sides.pop()] = _stones(item)
            say.AND.take(item)
    if len(stones) < 2:
        raise _no_score(items[0])
    return stones[0], stones[1]


def _score(item: Item) -> Score:
    words = []
    while item and not item.at_quotation():
        words.append(item.word())
    text = " ".join(words)
    if digits := _SCORE.fullmatch(text):
        return int(digits[1]), int(digits[2])
    for spelling in (text, text.replace("-", " - ")):
        if score := _spoken_score(next(items_of(spelling), Item())):
            return score
    raise _no_score(item)


def is_dashed_score(item: Item) -> bool:
    """Whether the next word is like `8-3`. With spaces it could be a seat and its stones."""
    return bool(item and _SCORE.fullmatch(item.ahead(1)[0] or ""))


def _spoken_score(item: Item) -> Score | None:
    """`8 a 3`, `ocho a tres` or `8 iguales`."""
    first = maybe_number(item)
    second = first if say.EACH.take(item) else None
    if second is None:
        say.TO.take(item)
        second = maybe_number(item)
    if first is None or second is None or min(first, second) < 0 or item:
        return None
    return first, second


def _no_score(item: Item) -> Malformed:
    return Malformed("unreadable", "a score is written like 4-2: {item}", item=item.shown)


def _reason(items: list[Item]) -> TextRef | None:
    quoted = items[-1].maybe_quoted() if items else None
    return None if quoted is None else TextRef(quoted)


def _first(items: list[Item]) -> Item:
    if not items:
        raise Malformed("unreadable", "nothing follows the label")
    return items[0]


def _one_of(item: Item, choices: Lexicon[Choice]) -> Choice:
    if (choice := choices.take(item)) is None:
        raise _needs_one_of(item, tuple(dict.fromkeys(choices.meanings.values())))
    return choice


def _needs_one_of(item: Item, choices: tuple[str, ...]) -> Malformed:
    return Malformed(
        "unreadable", "{item} needs one of: {choices}", item=item.shown, choices=", ".join(choices)
    )


LINE_READERS: dict[str, LineReader] = {
    "start": _start,
    "mano": _mano,
    "deal": _deal,
    "show": _show,
    "tally": _tally,
    "undo": _undo,
    "rule": _rule,
    "result": _result,
    "score": _stated_score,
}
