"""Shorten the names at a table so that they still differ."""

from collections.abc import Sequence

ROOM = 13
"""The letters that fit on one line of a phone's scoreboard."""

LONG_WORD = 9
"""From this many letters on, a word does not fit beside the score or in a quarter of a phone."""


def short_names(names: Sequence[str]) -> list[str]:
    """Give "J. Etxeberria" and "J. Etxebarria" for two Jons, and "Maite" for the only Maite.

    No word is cut, because two names may differ in any letter. Names that would come out alike
    stay whole.
    """
    short = [_shortened(name, [other for other in names if other != name]) for name in names]
    folded = [each.casefold() for each in short]
    return [
        each if folded.count(each.casefold()) == 1 else name
        for each, name in zip(short, names, strict=True)
    ]


def told_apart(names: Sequence[str], ids: Sequence[str]) -> list[str]:
    """For each seat, what to add to a name that another player at the table also has.

    That is the partner's name, or else a number. It goes by id, to follow a change of chairs.
    """
    folded, short = [name.casefold() for name in names], short_names(names)
    pairs = [(name, folded[(seat + 2) % len(names)]) for seat, name in enumerate(folded)]

    def mark(seat: int) -> str:
        namesakes = [other for other, name in enumerate(folded) if name == folded[seat]]
        if len(namesakes) == 1:
            return ""
        if len({pairs[other] for other in namesakes}) == len(namesakes) == 2:
            return f" ({short[(seat + 2) % len(names)]})"
        return f" ({sorted(ids[other] for other in namesakes).index(ids[seat]) + 1})"

    return [mark(seat) for seat in range(len(names))]


def _shortened(name: str, others: Sequence[str]) -> str:
    """Initials for the first words that another name shares, then as many words as fit."""
    words = name.split()
    if len(name) <= ROOM or not words:
        return name
    if words[1:] and words[-1].isdecimal():
        return _numbered(words, others)
    shared = min(max((_shared_words(name, other) for other in others), default=0), len(words) - 1)
    kept = [*(f"{word[0]}." for word in words[:shared]), words[shared]]
    for word in words[shared + 1 :]:
        if len(" ".join([*kept, word])) > ROOM and not _is_particle(kept[-1]):
            break
        kept.append(word)
    return " ".join(kept)


def _numbered(words: Sequence[str], others: Sequence[str]) -> str:
    """Shorten a stand-in such as "Bar Txoko 1": its number tells it from its partner."""
    stem = " ".join(words[:-1])
    strangers = [other for other in others if other.split()[:-1] != words[:-1]]
    return f"{_shortened(stem, strangers)} {words[-1]}"


def _shared_words(one: str, other: str) -> int:
    alike = [a == b for a, b in zip(one.casefold().split(), other.casefold().split(), strict=False)]
    return [*alike, False].index(False)


def _is_particle(word: str) -> bool:
    """Whether a name cannot end on this word, as on "de" or "van"."""
    return word.islower() and len(word) <= len("van")
