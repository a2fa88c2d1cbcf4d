"""Read a record's lines of play into instructions."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.cards import HAND_SIZE, Cards, Hands, read_card
from mus.rules.events import TablePayment
from mus.rules.outcome import Score
from mus.rules.record.instructions import (
    Envido,
    Everyone,
    Instruction,
    Spoken,
    StatedResult,
    StatedScore,
)
from mus.rules.record.names import PlayerNames
from mus.rules.record.vocabulary import CALLS, CALLS_STARTING, EVERYONE
from mus.rules.record.words import Item
from mus.rules.refusal import Malformed
from mus.rules.results import BareResult
from mus.rules.terms import AWARDS, MODES, ROUNDS
from mus.rules.text import TextRef

Choice = TypeVar("Choice", bound=str)
LineReader = Callable[[list[Item], PlayerNames], Iterator[Instruction]]

_SCORE = re.compile(r"([0-9]{1,9})(?: ?- ?| )([0-9]{1,9})")
# Not in mixed case, where `RcRc` would be two cards.
_HAND_IN_ONE_WORD = re.compile(r"[1-7SCRAJQK]{4}|[1-7scrajqk]{4}")


def read_call(item: Item, names: PlayerNames, phase: str | None) -> Instruction:
    if item.take(*EVERYONE):
        if item.take("mus"):
            return Everyone(cmd.Mus())
        if item.take("pass", "pasan", "paso"):
            return Everyone(cmd.Pass())
        raise item.unexpected()
    seat = names.seat(item)
    word = item.peek()
    phrases = CALLS_STARTING.get(word.key if word else None, ())
    move = next((CALLS[phrase] for phrase in phrases if item.take(phrase)), None)
    if move is None and phase != "discard":
        return cmd.Raise(_so_many_more(item), seat=seat)
    return replace(_with_details(move or cmd.Discard(), item, names), seat=seat)


def _so_many_more(item: Item) -> int:
    if item.ahead(2)[1:] not in (("mas",), ("more",), ("gehiago",)):
        raise item.unexpected()
    stones = item.number()
    item.skip()
    return stones


def _with_details(move: Spoken, item: Item, names: PlayerNames) -> Spoken:
    match move:
        case cmd.Bet() | cmd.Raise():
            return replace(move, stones=item.number())
        case Envido():
            said = item.maybe_number()
            stones = move.stones if said is None else said
            return cmd.Raise(stones) if item.take("mas") else Envido(stones)
        case cmd.Signal():
            return cmd.Signal(item.word(), _witnesses(item, names))
        case cmd.Discard():
            return _discard(item)
    return move


def _witnesses(item: Item, names: PlayerNames) -> tuple[int, ...]:
    seen_by = [names.seat(item)] if item.take("seen by") else []
    while seen_by and item.take("and"):
        seen_by.append(names.seat(item))
    return tuple(seen_by)


def _discard(item: Item) -> cmd.Discard:
    if item.take("none"):
        return cmd.Discard((), ())
    if "for" not in item.ahead(HAND_SIZE + 1):
        count = item.maybe_number()
        item.take("cards", "card")
        if count is None or item:
            raise Malformed(
                "unreadable",
                "a discard is a count, `none`, or up to four cards `for` as many: {item}",
                item=item.shown,
            )
        return cmd.Discard(count=count)
    cards = _cards(item)
    item.take("for")
    return cmd.Discard(cards, _cards(item))


def _cards(item: Item) -> Cards:
    cards = []
    while item and item.ahead(1) != ("for",):
        cards.append(read_card(item.word()))
    return tuple(cards)


def _hands(items: list[Item], names: PlayerNames) -> Hands:
    hands: dict[int, Cards | None] = {}
    for item in items:
        if (seat := names.seat(item)) in hands:
            raise Malformed("unreadable", "seat {seat} is given two hands", seat=seat)
        hands[seat] = None if item.take("unknown", "?") else _hand(item)
    return tuple(hands.get(seat) for seat in range(4))


def _hand(item: Item) -> Cards:
    word = item.peek()
    if word and len(item.ahead(2)) == 1 and _HAND_IN_ONE_WORD.fullmatch(word.text.rstrip(".")):
        return tuple(map(read_card, item.word()))
    if len(hand := _cards(item)) != HAND_SIZE:
        raise Malformed("unreadable", "a hand is four cards: {item}", item=item.shown)
    return hand


def _start(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    start = cmd.Start("scribed")
    for item in items:
        if item.take("mano"):
            start = replace(start, mano=names.seat(item))
        else:
            start = replace(start, mode=_one_of(item, MODES[1:]))
    yield start


def _deal(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    yield cmd.Deal(_hands(items, names))


def _show(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    paid, hands = [], []
    for item in items:
        if item.take("paid"):
            round, side = _one_of(item, ROUNDS), names.side(item)
            paid.append(TablePayment(round, side, item.maybe_number()))
        else:
            hands.append(item)
    yield cmd.Show(_hands(hands, names), tuple(paid))


def _tally(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    for item in items:
        side = names.side(item)
        if item.take("game"):
            yield cmd.WinGame(side)
        else:
            yield cmd.Stones(side, item.number())


def _undo(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    yield cmd.Undo(_reason(items))


def _rule(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    item = _first(items)
    award = _one_of(item, AWARDS)
    has_side = award in ("stones", "game", "match", "revoke_game") or item.ahead(1) == ("side",)
    side = names.side(item) if has_side else None
    stones = item.number() if award == "stones" else None
    about = item.number() if item.take("about") else None
    yield cmd.Rule(award, side, stones, about, _reason(items))


def _result(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    form = _one_of(_first(items), ("games", "stones", "vacas", "absent"))
    parts = [item for item in items if item.ahead(1) != (None,)]
    if form == "absent":
        result = BareResult(absent=[names.side(item) for item in parts])
    elif form == "games":
        result = BareResult(games=_score(items[0]))
    else:
        scores = [_score(item) for item in parts]
        result = BareResult(stones=scores) if form == "stones" else BareResult(vacas=scores)
    yield StatedResult(result, _reason(items))


def _stated_score(items: list[Item], names: PlayerNames) -> Iterator[Instruction]:
    yield StatedScore(_score(_first(items)))


def _score(item: Item) -> Score:
    words = []
    while item and item.ahead(1) != (None,):
        words.append(item.word())
    if not (score := _SCORE.fullmatch(" ".join(words))):
        raise Malformed("unreadable", "a score is written like 4-2: {item}", item=item.shown)
    return int(score[1]), int(score[2])


def _reason(items: list[Item]) -> TextRef | None:
    quoted = items[-1].maybe_quoted() if items else None
    return None if quoted is None else TextRef(quoted)


def _first(items: list[Item]) -> Item:
    if not items:
        raise Malformed("unreadable", "nothing follows the label")
    return items[0]


def _one_of(item: Item, choices: tuple[Choice, ...]) -> Choice:
    for choice in choices:
        if item.take(choice):
            return choice
    raise Malformed(
        "unreadable", "{item} needs one of: {choices}", item=item.shown, choices=", ".join(choices)
    )


LINE_READERS: dict[str, LineReader] = {
    "start": _start,
    "deal": _deal,
    "show": _show,
    "tally": _tally,
    "undo": _undo,
    "rule": _rule,
    "result": _result,
    "score": _stated_score,
}
