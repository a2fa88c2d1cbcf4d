"""Two players written together: "Iñaki y Begoña", "Åsa & Björn", "Éloïse - François"."""

import re

from mus.app.sheets.cells import is_blank, without_contacts
from mus.rules.refusal import Refusal

_DECISIVE = re.compile(r"[;|]")
_SIGN = re.compile(r"(?<!\d)[/&+]|[/&+](?!\d)|[–—]| -+ ?|-+ ")
_WORD = re.compile(r" (?:y|eta|et|och|and|e(?= h?[ií])) ", re.IGNORECASE)
_COMMA = re.compile(",")
_COMPOUND_SURNAME = re.compile(r"\S+( \S+)+ y \S+")  # José Ortega y Gasset


def is_joined(text: str) -> bool:
    """Whether the text has a word or sign, other than a comma, that joins two players."""
    text = without_contacts(text)
    return any(len(_parts(joiner, text)) > 1 for joiner in (_SIGN, _WORD))


def splits(text: str) -> bool:
    return is_joined(text) or any(len(_parts(sign, text)) > 1 for sign in (_DECISIVE, _COMMA))


def split_players(text: str, row: int) -> tuple[str, str]:
    text = without_contacts(text)
    for joiner in (_DECISIVE, _SIGN, _WORD, _COMMA):
        parts = _parts(joiner, text)
        if len(parts) == 2 and (joiner is _DECISIVE or _are_two_people(parts)):
            return parts[0], parts[1]
        if len(parts) > 1:
            raise Refusal(
                "ambiguous_row",
                "row {row} can be split into players in more than one way: "
                "leave just the two, with a semicolon between them",
                row=row,
            )
    raise missing_player(row)


def missing_player(row: int) -> Refusal:
    return Refusal(
        "missing_player", "row {row} does not name two players: complete it or remove it", row=row
    )


def _parts(joiner: re.Pattern[str], text: str) -> list[str]:
    return [part.strip(" ,") for part in joiner.split(text) if not is_blank(part)]


def _are_two_people(parts: list[str]) -> bool:
    # One comma in each is "Surname, Name"; a comma in one alone may part a third player.
    if [part.count(",") for part in parts] not in ([0, 0], [1, 1]):
        return False
    return all(not _WORD.search(part) or _COMPOUND_SURNAME.fullmatch(part) for part in parts)
