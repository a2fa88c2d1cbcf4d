"""Read cards as people write them: `R`, `12`, `rey de oros`, `dos reyes`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mus.rules.cards import HAND_SIZE, Card, Cards, read_card
from mus.rules.record.lexicon import Lexicon, synonyms
from mus.rules.record.numbers import NUMBERS
from mus.rules.record.vocabulary import AND
from mus.rules.refusal import Malformed

Keys = tuple[str, ...]
Step = tuple[Cards, Keys]
"""Some cards, and the words that are left after them."""

RANKS = Lexicon(
    {
        "1": "ace | as, pito | bateko, batekoa | as | ess",
        "2": "deuce | | biko, bikoa | | tvåa",
        "3": " | | hiruko, hirukoa | | trea",
        "4": " | | lauko, laukoa | | ",
        "5": " | | bosteko, bostekoa, bosko, boskoa | | femma",
        "6": " | | seiko, seikoa | | sexa",
        "7": " | | zazpiko, zazpikoa | | sjua",
        "S": "jack, knave | sota | txanka, txota | valet | knekt",
        "C": """knight, horse, queen | caballo | zaldun, zalduna, zaldi, zaldia
            | cavalier, dame | dam""",
        "R": "king | rey | errege, erregea | roi | kung",
    }
)
PLURALS = Lexicon(
    {
        "1": "aces | ases, pitos | batekoak | | ",
        "2": "twos, deuces | doses | bikoak | | tvåor",
        "3": "threes | treses | hirukoak | | treor",
        "4": "fours | cuatros | laukoak | | fyror",
        "5": "fives | cincos | bostekoak | | femmor",
        "6": "sixes | seises | seikoak | | sexor",
        "7": "sevens | sietes | zazpikoak | | sjuor",
        "S": "jacks, knaves | sotas | txankak | valets | knektar",
        "C": "knights, horses, queens | caballos | zaldunak, zaldiak | cavaliers, dames | damer",
        "R": "kings | reyes | erregeak | rois | kungar",
    }
)
SETS = Lexicon(
    {
        2: """pair of, a pair of | par de, un par de, pareja de, pares de | | paire de, une paire de
            | par i, ett par""",
        3: " | medias de, trío de | | brelan de | triss i",
    }
)
SUITS = Lexicon(
    {
        "o": "coins, diamonds | oros | urre, urrea, urreak | deniers, carreau | ruter",
        "c": "cups, hearts | copas | kopa, kopak | coupes, cœur, coeur | hjärter",
        "e": "swords, spades | espadas | ezpata, ezpatak | épées, d'épées, pique | spader",
        "b": "clubs, batons | bastos | bastoi, bastoia, bastoiak | bâtons, trèfle | klöver",
    }
)
_SUITS_BEFORE = Lexicon(
    {
        "o": " | | urrezko | | ruter",
        "c": " | | kopako | | hjärter",
        "e": " | | ezpatako | | spader",
        "b": " | | bastoiko | | klöver",
    }
)
_OF = synonyms("of | de | | de | i")
_ARTICLES = synonyms("a, an, one | un, una, el, la | | un, une, le, la | en, ett")
_BETWEEN_CARDS = re.compile(r"[-/()]")
# Not in mixed case, where `RcRc` would be two cards.
_HAND_IN_ONE_WORD = re.compile(r"[1-7SCRAJQKVD]{4}|[1-7scrajqkvd]{4}")


def is_symbol(key: str) -> bool:
    return _symbol(key) is not None


def hand_in_one_word(text: str) -> Cards | None:
    letters = text.rstrip(".")
    return tuple(map(read_card, letters)) if _HAND_IN_ONE_WORD.fullmatch(letters) else None


def readings(words: Sequence[str], shown: str) -> list[Cards]:
    """Each way to read the words as up to four cards: `trois as` is three cards, or two."""
    keys = tuple(key for word in words for key in _BETWEEN_CARDS.split(word) if key)
    if stray := next((key for key in keys if not is_card_word(key)), None):
        raise Malformed(
            "unknown_card", "{text} is not a card, in {item}", text=stray[:20], item=shown
        )
    french = any(_languages(key) == {"fr"} for key in keys)
    return list(dict.fromkeys(_readings(keys, (), french=french, opens=True)))


def is_card_word(key: str) -> bool:
    return bool(is_symbol(key) or _languages(key) or key in AND.languages)


def _languages(key: str) -> set[str]:
    lexicons = (RANKS, PLURALS, SETS, SUITS, _SUITS_BEFORE, _OF, _ARTICLES, NUMBERS)
    return {language for each in lexicons for language in each.languages.get(key, ())}


def _readings(keys: Keys, cards: Cards, *, french: bool, opens: bool) -> Iterator[Cards]:
    """`opens` says that no single card comes just before, so this is no plain list of cards."""
    if len(cards) > HAND_SIZE:
        return
    if not keys:
        yield cards
        return
    if cards and AND.match(keys)[0] and not is_symbol(keys[0]):
        keys, opens = keys[1:], True
    counted = list(_counted(keys, french=french))
    for more, rest in counted:
        yield from _readings(rest, cards + more, french=french, opens=True)
    if not (counted and opens and keys[:2] in (("deux", "as"), ("2", "as"))):
        for more, rest in _single(keys):
            yield from _readings(rest, cards + more, french=french, opens=False)


def _counted(keys: Keys, *, french: bool) -> Iterator[Step]:
    """Several cards of one rank."""
    count, length = SETS.match(keys)
    if count is None and keys:
        count, length = (
            int(keys[0]) if keys[0] in ("2", "3", "4") else NUMBERS.match(keys[:1])[0],
            1,
        )
    if len(keys) > length and count in (2, 3, 4):
        rank = PLURALS.match(keys[length:])[0] or _unchanged_plural(keys[length], french=french)
        if rank:
            yield (rank,) * count, keys[length + 1 :]
    # Basque puts "one" after the noun, and in Biscay "two" as well.
    if keys[1:2] in (("bat",), ("bi",)) and (rank := _unchanged_plural(keys[0], french=False)):
        yield (rank,) * (1 if keys[1] == "bat" else 2), keys[2:]


def _unchanged_plural(key: str, *, french: bool) -> str | None:
    """The rank of a name that stays the same after a number: `bi errege`, `deux sept`."""
    is_basque_stem = _languages(key) == {"eu"} and (key == "txanka" or not key.endswith("a"))
    if is_basque_stem or key == "ess" or (french and key == "as"):
        return RANKS.match((key,))[0]
    return _numeral(key) if french and "fr" in _languages(key) else None


def _single(keys: Keys) -> Iterator[Step]:
    """One card, with its suit or without."""
    if len(keys) > 1 and _ARTICLES.match(keys)[0] and _named(keys[1]):
        yield from _bare(keys[1:])
    if suit := _SUITS_BEFORE.match(keys)[0]:
        if len(keys) > 1 and (rank := _card(keys[1])) and len(rank) == 1:
            yield (rank + suit,), keys[2:]
    elif keys:
        yield from _bare(keys)


def _bare(keys: Keys) -> Iterator[Step]:
    if card := _card(keys[0]):
        yield (card,), keys[1:]
        after = keys[1 + _OF.match(keys[1:])[1] :]
        if len(card) == 1 and (suit := SUITS.match(after)[0]):
            yield (card + suit,), after[1:]


def _card(key: str) -> Card | None:
    return _symbol(key) or _named(key)


def _named(key: str) -> Card | None:
    # The two has a name of its own in Basque and Swedish, so these words only ever count.
    return None if key in ("bi", "tva") else RANKS.match((key,))[0] or _numeral(key)


def _numeral(key: str) -> Card | None:
    return _symbol(str(NUMBERS.match((key,))[0]))


def _symbol(key: str) -> Card | None:
    with suppress(Malformed):
        return read_card(key)
    return None
