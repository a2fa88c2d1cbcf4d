"""The names of months and weekdays in the five languages, from Babel's copy of the CLDR."""

from functools import cache, lru_cache

from babel.dates import get_day_names, get_month_names

from mus.app.tournaments.entry_lists.cells import folded

LANGUAGES = ("en", "es", "eu", "fr", "sv")
_SHORTEST = 3


@lru_cache(maxsize=1024)
def month_of(word: str) -> int | None:
    """The month that a folded word names, in full or cut short."""
    months = {month for _, month in _meanings(word)}
    return months.pop() if len(months) == 1 else None


def languages_of(word: str) -> set[str]:
    """The languages in which this word is a month."""
    return {language for language, _ in _meanings(word)}


def is_weekday(word: str) -> bool:
    return any(_means(word, name, language) for language, name in _weekdays())


def _meanings(word: str) -> set[tuple[str, int]]:
    return {
        (language, month) for language, month, name in _months() if _means(word, name, language)
    }


def _means(word: str, name: str, language: str) -> bool:
    """Basque adds its endings to the name: martxoa, martxoak, martxoaren."""
    inflected = language == "eu" and word.startswith(name)
    return inflected or (len(word) >= _SHORTEST and name.startswith(word))


@cache
def _months() -> list[tuple[str, int, str]]:
    named = ((it, get_month_names("wide", "stand-alone", it)) for it in LANGUAGES)
    listed = [(it, month, folded(name)) for it, names in named for month, name in names.items()]
    return [*listed, ("es", 9, "setiembre")]


@cache
def _weekdays() -> list[tuple[str, str]]:
    named = ((it, get_day_names("wide", "stand-alone", it)) for it in LANGUAGES)
    return [(it, folded(name)) for it, names in named for name in names.values()]
