"""Read what the players say: the items of a line that a phase labels."""

from collections.abc import Iterator

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.record import vocabulary as say
from mus.rules.record.hands import read_discard
from mus.rules.record.instructions import Envido, Everyone, Instruction, Spoken
from mus.rules.record.names import PlayerNames
from mus.rules.record.numbers import maybe_number, number
from mus.rules.record.words import Item
from mus.rules.refusal import Malformed
from mus.rules.terms import ROUNDS, SEATS


def read_calls(item: Item, names: PlayerNames, phase: str) -> Iterator[Instruction]:
    """One call, or several with `and`, a dash or only the next player's name between."""
    yield from _calls(item, names, phase)
    while say.AND.take(item) or item.take("-") or names.is_named(item):
        yield from _calls(item, names, phase)


def _calls(item: Item, names: PlayerNames, phase: str) -> list[Instruction]:
    if names.take_word(item, say.ALL_PASSED):
        return [Everyone(cmd.Pass())]
    if names.take_word(item, say.NOBODY):
        return [cmd.Declare(False, seat=seat) for seat in SEATS]
    if names.take_word(item, say.EVERYONE):
        start = item.at
        return _by_everyone(_move(item, names, phase), item, start)
    if say.CALLS.peek(item) and not names.is_named(item):
        return _call_first(item, names, phase)
    seats = names.seats(item)
    move = _move(item, names, phase)
    return [replace(move, seat=seat) for seat in seats]


def _call_first(item: Item, names: PlayerNames, phase: str) -> list[Instruction]:
    """`corta Ane` or `pasan todos`. A call with no name could be anybody's."""
    start = item.at
    move = _move(item, names, phase)
    if names.take_word(item, say.EVERYONE):
        return _by_everyone(move, item, start)
    if not names.is_named(item):
        raise Malformed("unreadable", "{item} does not say who called", item=item.shown)
    return [replace(move, seat=seat) for seat in names.seats(item)]


def _by_everyone(move: Spoken, item: Item, start: int) -> list[Instruction]:
    match move:
        case cmd.Mus() | cmd.Pass():
            return [Everyone(move)]
        case cmd.Declare() | cmd.Discard(count=int()):
            return [replace(move, seat=seat) for seat in SEATS]
    item.at = start
    raise item.unexpected()


def _move(item: Item, names: PlayerNames, phase: str) -> Spoken:
    named_round = _take_round(item, phase)
    move = say.CALLS.take(item) or (cmd.Discard() if phase == "discard" else None)
    if move is None:
        only_named = named_round and (not item or say.AND.peek(item))
        return cmd.Declare(True) if only_named else _bare_stake(item)
    move = _with_details(move, item, names)
    _take_round(item, phase)
    return move


def _take_round(item: Item, phase: str) -> bool:
    """Step over the name of the line's own round, as in `pares sí` or `órdago al juego`."""
    if phase not in ROUNDS:
        return False
    start = item.at
    if say.LABELS.peek(item) is None:
        say.AT.take(item)
    if say.LABELS.take(item) != phase:
        item.at = start
    return item.at != start


def _bare_stake(item: Item) -> Spoken:
    """`3 more` and `+3` raise. `3` only opens, as after a bet it could be the raise or the sum."""
    word = item.peek()
    if word is None or (stones := maybe_number(item)) is None:
        raise item.unexpected()
    return cmd.Raise(stones) if _says_more(item) or word.text[0] == "+" else cmd.Bet(stones)


def _says_more(item: Item) -> bool:
    say.STONES.take(item)
    return bool(say.MORE.take(item))


def _with_details(move: Spoken, item: Item, names: PlayerNames) -> Spoken:
    match move:
        case cmd.Bet() | cmd.Raise():
            stones = number(item)
            return cmd.Raise(stones) if _says_more(item) else replace(move, stones=stones)
        case Envido():
            said = maybe_number(item)
            stones = move.stones if said is None else said
            return cmd.Raise(stones) if _says_more(item) else Envido(stones)
        case cmd.Signal():
            return cmd.Signal(item.word(), names.seats(item) if say.SEEN_BY.take(item) else ())
        case cmd.Discard():
            return read_discard(item, names)
    return move
