"""Read a record's lines of play into JSON commands, with reasons as plain text."""

import re
from collections.abc import Callable, Iterator

from mus.rules.cards import HAND_SIZE, read_card
from mus.rules.record.names import PlayerNames
from mus.rules.record.vocabulary import CALLS, EVERYONE
from mus.rules.record.words import Item
from mus.rules.refusal import Malformed
from mus.rules.terms import AWARDS, MODES, ROUNDS
from mus.rules.text import Json

LineReader = Callable[[list[Item], PlayerNames], Iterator[Json]]

_ENVIDO = 2
_SCORE = re.compile(r"([0-9]{1,9})(?: ?- ?| )([0-9]{1,9})")
# Not in mixed case, where `RcRc` would be two cards.
_HAND_IN_ONE_WORD = re.compile(r"[1-7SCRAJQK]{4}|[1-7scrajqk]{4}")


def read_call(item: Item, names: PlayerNames, phase: str | None) -> Json:
    if item.take(*EVERYONE):
        if item.take("mus"):
            return {"type": "all", "call": "mus"}
        if item.take("pass", "pasan", "paso"):
            return {"type": "all", "call": "pass"}
        raise item.unexpected()
    seat = names.seat(item)
    command = next((dict(call) for phrase, call in CALLS.items() if item.take(phrase)), None)
    if command is None and phase != "discard":
        return {"type": "raise", "seat": seat, "stones": _so_many_more(item)}
    command = command or {"type": "discard"}
    return command | {"seat": seat} | _details(command["type"], item, names)


def _so_many_more(item: Item) -> int:
    if item.ahead(2)[1:] not in (("mas",), ("more",)):
        raise item.unexpected()
    stones = item.number()
    item.skip()
    return stones


def _details(kind: str, item: Item, names: PlayerNames) -> Json:
    if kind in ("bet", "raise"):
        return {"stones": item.number()}
    if kind == "envido":
        stones = item.maybe_number()
        more = {"type": "raise"} if item.take("mas") else {}
        return {"stones": _ENVIDO if stones is None else stones} | more
    if kind == "signal":
        return {"gesture": item.word(), "seen_by": _witnesses(item, names)}
    return _discard(item) if kind == "discard" else {}


def _witnesses(item: Item, names: PlayerNames) -> list[int]:
    seen_by = [names.seat(item)] if item.take("seen by") else []
    while seen_by and item.take("and"):
        seen_by.append(names.seat(item))
    return seen_by


def _discard(item: Item) -> Json:
    if item.take("none"):
        return {"cards": [], "draws": []}
    if "for" not in item.ahead(HAND_SIZE + 1):
        count = item.maybe_number()
        item.take("cards", "card")
        if count is None or item:
            raise Malformed(
                "unreadable",
                "a discard is a count, `none`, or up to four cards `for` as many: {item}",
                item=item.shown,
            )
        return {"count": count}
    cards = _cards(item)
    item.take("for")
    return {"cards": cards, "draws": _cards(item)}


def _cards(item: Item) -> list[str]:
    cards = []
    while item and item.ahead(1) != ("for",):
        cards.append(read_card(item.word()))
    return cards


def _hands(items: list[Item], names: PlayerNames) -> list[list[str] | None]:
    hands: dict[int, list[str] | None] = {}
    for item in items:
        if (seat := names.seat(item)) in hands:
            raise Malformed("unreadable", "seat {seat} is given two hands", seat=seat)
        hands[seat] = None if item.take("unknown", "?") else _hand(item)
    return [hands.get(seat) for seat in range(4)]


def _hand(item: Item) -> list[str]:
    word = item.peek()
    if word and len(item.ahead(2)) == 1 and _HAND_IN_ONE_WORD.fullmatch(word.text.rstrip(".")):
        return [read_card(rank) for rank in item.word()]
    if len(hand := _cards(item)) != HAND_SIZE:
        raise Malformed("unreadable", "a hand is four cards: {item}", item=item.shown)
    return hand


def _start(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    command: Json = {"type": "start", "mode": "scribed", "mano": 0}
    for item in items:
        if item.take("mano"):
            command["mano"] = names.seat(item)
        else:
            command["mode"] = _one_of(item, MODES[1:])
    yield command


def _deal(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    yield {"type": "deal", "hands": _hands(items, names)}


def _show(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    paid, hands = [], []
    for item in items:
        if item.take("paid"):
            round, side = _one_of(item, ROUNDS), names.side(item)
            paid.append({"round": round, "side": side, "stones": item.maybe_number()})
        else:
            hands.append(item)
    yield {"type": "show", "hands": _hands(hands, names), "paid": paid}


def _tally(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    for item in items:
        side = names.side(item)
        if item.take("game"):
            yield {"type": "win_game", "side": side}
        else:
            yield {"type": "stones", "side": side, "stones": item.number()}


def _undo(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    yield {"type": "undo", "reason": _reason(items)}


def _rule(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    item = _first(items)
    command: Json = {"type": "rule", "award": _one_of(item, AWARDS)}
    if command["award"] in ("stones", "game", "match") or item.ahead(1) == ("side",):
        command["side"] = names.side(item)
    if command["award"] == "stones":
        command["stones"] = item.number()
    if item.take("about"):
        command["about"] = item.number()
    yield command | {"reason": _reason(items)}


def _result(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    form = _one_of(_first(items), ("games", "stones", "vacas", "absent"))
    parts = [item for item in items if item.ahead(1) != (None,)]
    if form == "absent":
        value: object = [names.side(item) for item in parts]
    else:
        value = _score(items[0]) if form == "games" else [_score(item) for item in parts]
    yield {"type": "result", form: value, "reason": _reason(items)}


def _stated_score(items: list[Item], names: PlayerNames) -> Iterator[Json]:
    yield {"type": "score", "score": _score(_first(items))}


def _score(item: Item) -> list[int]:
    words = []
    while item and item.ahead(1) != (None,):
        words.append(item.word())
    if not (score := _SCORE.fullmatch(" ".join(words))):
        raise Malformed("unreadable", "a score is written like 4-2: {item}", item=item.shown)
    return [int(score[1]), int(score[2])]


def _reason(items: list[Item]) -> str | None:
    return items[-1].maybe_quoted() if items else None


def _first(items: list[Item]) -> Item:
    if not items:
        raise Malformed("unreadable", "nothing follows the label")
    return items[0]


def _one_of(item: Item, choices: tuple[str, ...]) -> str:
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
