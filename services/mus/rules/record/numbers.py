"""Numbers in digits, or in words from 0 to 69."""

import re
from collections.abc import Iterator

from mus.rules.record.lexicon import LANGUAGES, Lexicon
from mus.rules.record.words import Item
from mus.rules.refusal import Malformed

_DIGITS = re.compile(r"[-+]?[0-9]{1,9}")

# From 0 to 19, and then the tens. Basque counts in twenties.
_NAMES = {
    "en": """zero one two three four five six seven eight nine ten eleven twelve thirteen
        fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty""",
    "es": """cero uno,una,un dos tres cuatro cinco seis siete ocho nueve diez once doce trece
        catorce quince dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta
        cincuenta sesenta""",
    "eu": """zero,huts bat bi hiru lau bost,bortz sei zazpi zortzi bederatzi hamar hamaika hamabi
        hamahiru hamalau hamabost hamasei hamazazpi hemezortzi hemeretzi hogei - berrogei -
        hirurogei""",
    "fr": """zéro un,une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze
        quinze seize dix-sept dix-huit dix-neuf vingt trente quarante cinquante soixante""",
    "sv": """noll ett,en två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton
        sexton sjutton arton nitton tjugo trettio fyrtio femtio sextio""",
}


def _spellings(number: int, language: str) -> Iterator[str]:
    names = _NAMES[language].split()
    step = 20 if language == "eu" else 10
    rest = number if number < 20 else number % step
    tens = names[18 + (number - rest) // 10]
    if number < 20:
        yield from names[number].split(",")
    elif not rest:
        yield tens
    else:
        yield from (_joined(tens, unit, language) for unit in names[rest].split(","))


def _joined(tens: str, unit: str, language: str) -> str:
    if language == "es":
        return f"veinti{unit}" if tens == "veinte" else f"{tens} y {unit}"
    if language == "fr" and unit in ("un", "une"):
        return f"{tens}-et-{unit}"
    return {"eu": f"{tens}ta {unit}", "sv": tens + unit}.get(language, f"{tens}-{unit}")


def _phrases(number: int) -> str:
    columns = (", ".join(_spellings(number, language)) for language in LANGUAGES)
    return "|".join(f"{column}, {column.replace('-', ' ')}" for column in columns)


NUMBERS = Lexicon({number: _phrases(number) for number in range(70)})


def maybe_number(item: Item) -> int | None:
    word = item.peek()
    return int(item.word()) if word and _DIGITS.fullmatch(word.bare or "") else NUMBERS.take(item)


def number(item: Item) -> int:
    if (found := maybe_number(item)) is None:
        raise Malformed("unreadable", "a number is needed in {item}", item=item.shown)
    return found
