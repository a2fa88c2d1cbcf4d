"""A pair as a list gives it, and the checks that hold however the list was written."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from msgspec import Struct, field

from mus.app.tournaments.entry_lists.cells import UNCALCULATED, is_blank, tidy, without_contacts
from mus.app.tournaments.entry_lists.joiners import missing_player
from mus.app.tournaments.entry_lists.limits import MAX_NAME, MAX_PAIRS, MAX_SEED
from mus.rules.refusal import Refusal, TooLarge

_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
_FORMULA_ERROR = re.compile(r"#(?:N/[AD]|NAME\?|¿?NOMBRE\?|¡?[A-ZÄ]+(?:/0)?!)")
_KEPT_AS_TEXT = re.compile(r"""'([=+@-].*)|="(.*)\"""")
_SEED = re.compile(r"#?0*(\d{1,7})(?:[.,]0+|\.?[ºª°]|\.)?", re.ASCII)

Skip = Literal["title", "header", "comment", "no_players", "footer", "left"]


class ListedPair(Struct, frozen=True):
    row: int
    players: tuple[str, ...]
    """Empty for a pair that is known only by its name. An entry book may have one alone."""

    name: str | None = None
    club: str | None = None
    seed: int | None = None
    reserve: str | None = None
    group: int | None = None
    notes: dict[str, str] = {}
    """The cells that only an entry book keeps, by their role."""

    @property
    def both(self) -> tuple[str, str] | None:
        return (self.players[0], self.players[1]) if self.players else None


class SheetColumn(Struct, frozen=True):
    column: str
    """Its letter."""

    heading: str | None


class UsedColumn(SheetColumn, frozen=True):
    role: str


class Findings(Struct):
    """What was made of a list's rows and columns."""

    entries: list[ListedPair] = field(default_factory=list)
    skipped: dict[int, Skip] = field(default_factory=dict)
    header_row: int | None = None
    columns: list[UsedColumn] = field(default_factory=list)
    ignored_columns: list[SheetColumn] = field(default_factory=list)
    exact: bool = False
    """Whether this server wrote the list, so that a repeated pair was meant."""


def pair_key(players: Iterable[str]) -> Hashable:
    """A key that is equal for the same two names, whatever their order, case and spacing."""
    return tuple(sorted(map(name_key, players)))


def entry_of(
    row: int, players: Sequence[str], name: str = "", club: str = "", seed: str = ""
) -> ListedPair:
    first, second = (cell_text(without_contacts(player), row) for player in players)
    if not first or not second or is_blank(first) or is_blank(second):
        raise missing_player(row)
    return ListedPair(
        row, (first, second), cell_text(name, row), cell_text(club, row), seed_in(seed, row)
    )


def unnamed_entry(row: int, name: str, club: str = "", seed: str = "") -> ListedPair:
    if not (own := cell_text(without_contacts(name), row)):
        raise missing_player(row)
    return ListedPair(row, (), own, cell_text(club, row), seed_in(seed, row))


def check_entries(findings: Findings, *, alone: bool) -> None:
    """Check what was read. With `alone` it is for an entry book, which takes single players."""
    entries = findings.entries
    if not entries:
        raise no_pairs()
    if len(entries) > MAX_PAIRS and not alone:
        raise TooLarge("too_many_pairs", "the list has more than {most} pairs", most=MAX_PAIRS)
    for entry in entries:
        if (len(entry.players) == 1 and not alone) or not (entry.players or entry.name):
            raise missing_player(entry.row)
    if not findings.exact:
        _refuse_repeats(entries)


def _refuse_repeats(entries: Sequence[ListedPair]) -> None:
    pairs: dict[Hashable, int] = {}
    names: dict[str, int] = {}
    for entry in entries:
        first = pairs.setdefault(pair_key(entry.players), entry.row)
        if entry.players and first != entry.row:
            raise Refusal(
                "duplicate_pair",
                "row {row} enters {one} and {other} again, after row {first}",
                row=entry.row,
                one=entry.players[0],
                other=entry.players[1],
                first=first,
            )
        if entry.name and (first := names.setdefault(name_key(entry.name), entry.row)) < entry.row:
            raise Refusal(
                "duplicate_pair",
                "row {row} names a second pair {name}, after row {first}",
                row=entry.row,
                name=entry.name,
                first=first,
            )


def no_pairs() -> Refusal:
    return Refusal("no_pairs", "the list holds no pairs: give one a row, with both players")


def name_key(name: str) -> str:
    """A key that is equal for the same name, whatever its case and spacing."""
    return tidy(name).casefold().replace(" ", "")


def cell_text(cell: str, row: int) -> str | None:
    if cell == UNCALCULATED or _FORMULA_ERROR.fullmatch(cell):
        raise Refusal(
            "unreadable_cell", "row {row} has a formula without a value: type the text", row=row
        )
    if _UNSTORABLE.search(cell):
        raise Refusal(
            "unreadable_cell",
            "row {row} has a damaged or control character: type the name again",
            row=row,
        )
    if guarded := _KEPT_AS_TEXT.fullmatch(cell):
        cell = tidy(guarded[1] or guarded[2])
    if len(cell) > MAX_NAME:
        raise Refusal(
            "name_too_long", "row {row} has a name of over {most} letters", row=row, most=MAX_NAME
        )
    return None if not cell.strip("-–—?.") or cell.casefold() == "n/a" else cell


def seed_in(cell: str, row: int) -> int | None:
    text = cell_text(cell, row)
    if text is None:
        return None
    found = _SEED.fullmatch(text)
    if not found or not 1 <= int(found[1]) <= MAX_SEED or re.search(r"[.,]000$", text):
        raise Refusal(
            "invalid_seed",
            "the seed in row {row} must be a whole number from 1 to {most}, or empty",
            row=row,
            most=MAX_SEED,
        )
    return int(found[1])
