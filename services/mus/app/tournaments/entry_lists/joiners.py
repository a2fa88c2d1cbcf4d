"""Split two players who are written together, as in "Iñaki y Begoña" or "Åsa & Björn"."""

import re

from mus.app.tournaments.entry_lists.cells import is_blank, without_contacts
from mus.rules.refusal import Refusal

_SEPARATOR = re.compile(r"[;|]")
_SIGN = re.compile(r"(?<!\d)[/&+]|[/&+](?!\d)|[–—]| -+ ?|-+ ")
_NO_DASH = re.compile("[/&+]")
_WORD = re.compile(r" (?:y|eta|et|och|and|e(?= h?[ií])) ", re.IGNORECASE)
_COMMA = re.compile(",")
_COMPOUND_SURNAME = re.compile(r"\S+( \S+)+ y \S+")  # José Ortega y Gasset


def is_joined(text: str) -> bool:
    """Whether the text has a word or sign, other than a comma, that joins two players."""
    text = without_contacts(text)
    return any(len(_parts(joiner, text)) > 1 for joiner in (_SIGN, _WORD))


def is_two_people(text: str) -> bool:
    return bool(_WORD.search(text)) and not _COMPOUND_SURNAME.fullmatch(text)


def splits(text: str) -> bool:
    return is_joined(text) or any(len(_parts(sign, text)) > 1 for sign in (_SEPARATOR, _COMMA))


def split_players(text: str, row: int) -> tuple[str, str]:
    text = without_contacts(text)
    for joiner in (_SEPARATOR, _SIGN, _WORD, _COMMA):
        parts = _parts(joiner, text)
        if len(parts) == 2 and _are_single(parts, text):
            return parts[0], parts[1]
        if len(parts) > 1:
            raise Refusal(
                "ambiguous_row",
                "row {row} can be split into players in more than one way: "
                "leave just the two names, or give each a column under a header",
                row=row,
            )
    raise missing_player(row)


def missing_player(row: int) -> Refusal:
    return Refusal(
        "missing_player", "row {row} does not name two players: complete it or remove it", row=row
    )


def _parts(joiner: re.Pattern[str], text: str) -> list[str]:
    return [part.strip(" ,") for part in joiner.split(text) if not is_blank(part)]


def _are_single(parts: list[str], text: str) -> bool:
    # One comma in each is "Surname, Name"; a comma in one alone may part a third player.
    if [part.count(",") for part in parts] not in ([0, 0], [1, 1]):
        return False
    if any(_SIGN.search(part) for part in parts):
        return False
    # A dash may as well follow the pair's name, so beside one no "y" passes for a surname's.
    return not any(map(is_two_people if _NO_DASH.search(text) else _WORD.search, parts))
