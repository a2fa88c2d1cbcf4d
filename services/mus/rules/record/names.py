"""How a record says which player it means."""

import re
from collections.abc import Sequence

from mus.rules.cards import read_card
from mus.rules.record import vocabulary as say
from mus.rules.record.lexicon import Lexicon
from mus.rules.record.numbers import number
from mus.rules.record.words import Item, Word, key_of, quote
from mus.rules.refusal import Malformed
from mus.rules.terms import SEATS, SIDES, side_of

_SEAT_NUMBERS = [(str(seat),) for seat in SEATS]
_PLAIN = re.compile(r"[^\W_][\w'.-]*(?: [^\W_][\w'.-]*)*")


def keys_of(name: str) -> tuple[str, ...]:
    return tuple(key_of(word) for word in name.split())


def written(name: str) -> str:
    return name if _PLAIN.fullmatch(name) else quote(name)


def short_names(names: Sequence[str]) -> list[str]:
    """Each player's first name, or `seat N` where that could be taken for something else."""
    firsts = [keys_of(name)[:1] for name in names]
    return [
        name.split()[0] if firsts.count(first) == 1 and _is_safe(name) else f"seat {seat}"
        for seat, (name, first) in enumerate(zip(names, firsts, strict=True))
    ]


def _is_safe(name: str) -> bool:
    # The second word matters too: for "Ana Re", `Ana Re 3c` would read as the name and one card.
    first, *others = keys_of(name) or ("",)
    if not first.isalpha() or first in say.RESERVED:
        return False
    return not others or not (others[0] in say.RESERVED or _is_card_or_number(others[0]))


def _is_card_or_number(key: str) -> bool:
    try:
        return key.lstrip("-").isdigit() or bool(read_card(key))
    except Malformed:
        return False


class PlayerNames:
    """Reads a player as `seat 2`, `2`, their name, or enough of its first words."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._names = names
        self._keys = [keys_of(name) for name in names]
        self._longest = max(map(len, self._keys), default=1)
        self.words = {key for keys in self._keys for key in keys}

    def name(self, seat: int) -> str:
        return self._names[seat] if self._names else f"seat {seat}"

    def seat(self, item: Item) -> int:
        if self.take_word(item, say.SEAT) or item.ahead(1) in _SEAT_NUMBERS:
            return self._place(item, SEATS)
        word = item.peek()
        if word is None:
            raise item.unexpected()
        seats, length = self._named(item)
        if not length:
            raise Malformed("unreadable", "{name} is not a player", name=quote(word.text[:40]))
        if len(seats) > 1:
            raise Malformed(
                "unreadable",
                "{name} could be more than one player; write the whole name, or the seat",
                name=quote(word.text[:40]),
            )
        item.skip(length)
        return seats[0]

    def seats(self, item: Item) -> tuple[int, ...]:
        """Read one player, or several with `and` between."""
        seats = [self.seat(item)]
        while self.take_and(item):
            seats.append(self.seat(item))
        return tuple(seats)

    def side(self, item: Item) -> int:
        """Read a side, written as `side 1`, as either of its players or as both."""
        if self.take_word(item, say.SIDE):
            return self._place(item, SIDES)
        if len(sides := set(map(side_of, self.seats(item)))) > 1:
            raise Malformed("unreadable", "{item} names players of both pairs", item=item.shown)
        return sides.pop()

    def is_named(self, item: Item) -> bool:
        return self._named(item)[1] > 0

    def take_word(self, item: Item, words: Lexicon[bool]) -> bool:
        """Step over one of these words, unless a player is called that."""
        if not words.peek(item):
            return False
        gives_way = item.ahead(1)[0] not in say.NEVER_NAMES and self.is_named(item)
        return not gives_way and bool(words.take(item))

    def take_and(self, item: Item) -> bool:
        """Step over an `and` that a player follows."""
        start, said = item.at, item.ahead(2)
        if not say.AND.take(item):
            return False
        # `e` is also the ace. Spanish uses it for `y` only before an i.
        is_ace = said[0] == "e" and not (said[-1] or "").startswith(("i", "hi"))
        follows = self.is_named(item) or say.SEAT.peek(item) or item.ahead(1) in _SEAT_NUMBERS
        if is_ace or not follows:
            item.at = start
        return item.at != start

    def _named(self, item: Item) -> tuple[list[int], int]:
        """The seats that the next words may name, and how many words that is: 0 if nobody."""
        words = item.words[item.at : item.at + self._longest]
        if words and words[0].key is None:
            said = keys_of(words[0].text)
            seats, length = self._best_match(said)
            return seats, int(0 < length == len(said))
        as_written = self._best_match([word.key for word in words])
        if as_written[1] and len(as_written[0]) == 1:
            return as_written
        return self._best_match([self._as_in_a_name(word) for word in words])

    def _as_in_a_name(self, word: Word) -> str | None:
        """The word as a name has it: less a `¡`, or the ending of a Basque subject, as in Jonek."""
        bare = word.bare or ""
        forms = (word.key, bare, bare.removesuffix("k"), bare.removesuffix("ek"))
        return next((form for form in forms if form in self.words), None)

    def _best_match(self, said: Sequence[str | None]) -> tuple[list[int], int]:
        lengths = [_shared_start(keys, said) for keys in self._keys]
        longest = max(lengths, default=0)
        seats = [seat for seat, length in enumerate(lengths) if length == longest]
        return [seat for seat in seats if len(self._keys[seat]) == longest] or seats, longest

    @staticmethod
    def _place(item: Item, places: tuple[int, ...]) -> int:
        if (place := number(item)) not in places:
            raise Malformed("unreadable", "seats are 0 to 3 and sides 0 and 1, not {n}", n=place)
        return place


def _shared_start(one: Sequence[str], other: Sequence[str | None]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
