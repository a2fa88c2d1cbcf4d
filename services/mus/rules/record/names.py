"""How a record says which player it means."""

import re
from collections.abc import Sequence

from mus.rules.cards import read_card
from mus.rules.record.vocabulary import RESERVED
from mus.rules.record.words import Item, key_of, quote
from mus.rules.refusal import Malformed
from mus.rules.terms import SEATS, SIDES, side_of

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
    if not first.isalpha() or first in RESERVED:
        return False
    return not others or not (others[0] in RESERVED or _is_card_or_number(others[0]))


def _is_card_or_number(key: str) -> bool:
    try:
        return key.lstrip("-").isdigit() or bool(read_card(key))
    except Malformed:
        return False


class PlayerNames:
    """Reads a player as `seat 2`, `2`, their name, or enough of its first words."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._keys = [keys_of(name) for name in names]

    def seat(self, item: Item) -> int:
        if item.take("seat") or item.ahead(1) in (("0",), ("1",), ("2",), ("3",)):
            return self._place(item, SEATS)
        word = item.peek()
        if word is None:
            raise item.unexpected()
        quoted = word.key is None
        said = keys_of(word.text) if quoted else item.ahead(max(map(len, self._keys), default=1))
        seats, length = self._best_match(said)
        if not length or (quoted and length < len(said)):
            raise Malformed("unreadable", "{name} is not a player", name=quote(word.text[:40]))
        if len(seats) > 1:
            raise Malformed(
                "unreadable",
                "{name} could be more than one player; write the whole name, or the seat",
                name=quote(word.text[:40]),
            )
        item.skip(1 if quoted else length)
        return seats[0]

    def side(self, item: Item) -> int:
        """Read a side, written as `side 1` or as either of its players."""
        return self._place(item, SIDES) if item.take("side") else side_of(self.seat(item))

    def _best_match(self, said: Sequence[str | None]) -> tuple[list[int], int]:
        lengths = [_shared_start(keys, said) for keys in self._keys]
        longest = max(lengths, default=0)
        seats = [seat for seat, length in enumerate(lengths) if length == longest]
        return [seat for seat in seats if len(self._keys[seat]) == longest] or seats, longest

    @staticmethod
    def _place(item: Item, places: tuple[int, ...]) -> int:
        if (number := item.number()) not in places:
            raise Malformed("unreadable", "seats are 0 to 3 and sides 0 and 1, not {n}", n=number)
        return number


def _shared_start(one: Sequence[str], other: Sequence[str | None]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
