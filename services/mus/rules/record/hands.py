"""Read the hands of a deal or a showdown, and the cards of a discard."""

from collections import deque
from collections.abc import Sequence
from typing import TypeVar

from mus.rules import commands as cmd
from mus.rules.cards import HAND_SIZE, Cards, Hands
from mus.rules.record import vocabulary as say
from mus.rules.record.card_names import hand_in_one_word, is_symbol, readings
from mus.rules.record.names import PlayerNames
from mus.rules.record.numbers import maybe_number
from mus.rules.record.words import Item
from mus.rules.refusal import Malformed
from mus.rules.terms import SEATS

T = TypeVar("T")


def read_hands(items: Sequence[Item], names: PlayerNames) -> Hands:
    hands: dict[int, Cards | None] = {}
    waiting = deque(items)
    while waiting:
        item = waiting.popleft()
        if (seat := names.seat(item)) in hands:
            raise Malformed("unreadable", "{name} is given two hands", name=names.name(seat))
        hands[seat], item = (None, item) if say.UNKNOWN.take(item) else _hand(item, waiting, names)
        if names.take_and(item):
            waiting.appendleft(item)
    return tuple(hands.get(seat) for seat in SEATS)


def _hand(item: Item, waiting: deque[Item], names: PlayerNames) -> tuple[Cards, Item]:
    """A hand, which may have commas between its cards, and the item in which it ends."""
    shown, first = item.shown, item.peek()
    words = _card_words(item, names)
    if first and len(words) == 1 and (hand := hand_in_one_word(first.text)):
        return hand, item
    while not (hands := [each for each in readings(words, shown) if len(each) == HAND_SIZE]):
        if item or not waiting or names.is_named(waiting[0]) or len(words) > 8 * HAND_SIZE:
            raise Malformed("unreadable", "a hand is four cards: {item}", item=shown)
        item = waiting.popleft()
        words += ["&", *_card_words(item, names)]
    return only_reading(hands, shown), item


def read_discard(item: Item, names: PlayerNames) -> cmd.Discard:
    if say.NO_CARDS.take(item):
        return cmd.Discard((), ())
    start = item.at
    thrown = _card_words(item, names)
    if say.FOR.take(item):
        drawn = readings(_card_words(item, names), item.shown)
        ways = [(cards, draws) for cards in readings(thrown, item.shown) for draws in drawn]
        if ways := [way for way in ways if len(way[0]) == len(way[1])] or ways[:1]:
            return cmd.Discard(*only_reading(ways, item.shown))
    else:
        end, item.at = item.at, start
        count = maybe_number(item)
        say.CARDS.take(item)
        if count is not None and item.at == end:
            return cmd.Discard(count=count)
    raise Malformed(
        "unreadable",
        "a discard is a number, “none”, or up to four cards “for” as many: {item}",
        item=item.shown,
    )


def _card_words(item: Item, names: PlayerNames) -> list[str]:
    """The words up to a `for`, or to an `and` before the next player."""
    words = []
    while item and not say.FOR.peek(item) and not _another_player_follows(item, names):
        words.append(item.word())
    return words


def _another_player_follows(item: Item, names: PlayerNames) -> bool:
    start = item.at
    follows = names.take_and(item) and not is_symbol(item.ahead(1)[0] or "")
    item.at = start
    return follows


def only_reading(ways: Sequence[T], shown: str) -> T:
    if len(ways) > 1:
        raise Malformed(
            "unreadable",
            "the cards in {item} can be read in two ways; write each as a letter or a digit",
            item=shown,
        )
    return ways[0]
