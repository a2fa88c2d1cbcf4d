"""Work out which column holds what, from the header."""

import re
from collections.abc import Sequence

from msgspec import Struct

from mus.app.tournaments.entry_lists.cells import SheetRow, column_letter, is_wording, mostly, words
from mus.app.tournaments.entry_lists.headings import Heading, Kind, read_heading
from mus.app.tournaments.entry_lists.joiners import splits
from mus.rules.refusal import Refusal

_HEADER_WITHIN = 50
_PERSONAL: tuple[Kind, ...] = ("player", "name", "given", "surname")

Headings = dict[int, Heading]


class Layout(Struct, frozen=True):
    players: tuple[tuple[int, ...], ...]
    """For each player, the columns that make up the name. Just one if a column holds both."""
    name: int | None = None
    club: int | None = None
    seed: int | None = None
    row_per_player: bool = False
    players_optional: bool = False
    """Whether a row with a name may lack players. Then the list may have no columns for them."""

    @property
    def roles(self) -> dict[int, str]:
        labels: tuple[str, ...] = ((), ("players",), ("player1", "player2"))[len(self.players)]
        roles = {at: label for label, part in zip(labels, self.players, strict=True) for at in part}
        others = {"name": self.name, "club": self.club, "seed": self.seed}
        return roles | {at: role for role, at in others.items() if at is not None}


def find_header(rows: Sequence[SheetRow]) -> SheetRow | None:
    """Find the header: the first row near the top with the most known headings."""
    best = max(rows[:_HEADER_WITHIN], key=_weight, default=None)
    if best is None or not _weight(best):
        return None
    return best if _weight(best) > 1 or _is_lone_heading(best, rows) else None


def numbered_twins(row: SheetRow) -> list[tuple[int, int]]:
    """Columns headed alike but for a 1 and a 2, in whatever language."""
    columns = {cell.casefold(): at for at, cell in enumerate(row.cells)}
    return [
        (at, columns[cell[:-1] + "2"])
        for cell, at in columns.items()
        if re.fullmatch(r"\D{3,}1", cell) and cell[:-1] + "2" in columns
    ]


def layout_from(header: SheetRow, above: SheetRow | None, body: Sequence[SheetRow]) -> Layout:
    headings = _headings(header)
    if above is not None and _weight(above) > 1:  # A header of two rows, with merged cells.
        headings = {at: one for at, one in _headings(above).items() if not header[at]} | headings
    headings = {at: one for at, one in sorted(headings.items()) if _is_used(at, one, body)}
    pair = _only(header, headings, "pair")
    people = {at: one for at, one in headings.items() if one.kind in _PERSONAL}
    if pair is None and (pair := _name_of_the_pair(headings)) is not None:
        del people[pair]
    club, seed = _only(header, headings, "club"), _only(header, headings, "seed")
    players = _players(header, people) or _both(header, body, _only(header, headings, "players"))
    if not players and pair is not None and mostly(map(splits, _cells(body, pair))):
        return Layout(((pair,),), None, club, seed)
    players = players or _twins(header, body)
    if len(players) == 1 and not mostly(splits(cell) for cell in _cells(body, players[0][0])):
        return _around_one_player(header, body, Layout(tuple(players), pair, club, seed))
    if len(players) not in (1, 2):
        raise _unclear(header)
    return Layout(tuple(players), None if _counts(body, pair) else pair, club, seed)


def _headings(row: SheetRow) -> Headings:
    return {at: found for at, cell in enumerate(row.cells) if (found := read_heading(cell))}


def _weight(row: SheetRow) -> int:
    kinds = [heading.kind for heading in _headings(row).values()]
    return 0 if set(kinds) <= {"club", "seed"} else len(kinds)


def _is_lone_heading(row: SheetRow, rows: Sequence[SheetRow]) -> bool:
    """Whether a row with one known word is a header, as "Pareja;Teléfono", not "La Pareja"."""
    (column,) = _headings(row)
    below = _cells([other for other in rows if other.number > row.number], column)
    if len(row.cells) > 1 and not row[column + 1] and _headings(row)[column].kind == "players":
        return not mostly(map(splits, below))
    named = words(row[column])[0] in ("la", "el", "the", "l")
    return sum(map(is_wording, row.filled)) > 1 and not named and not any(map(splits, row.filled))


def _cells(body: Sequence[SheetRow], column: int) -> list[str]:
    return [row[column] for row in body if row[column]]


def _is_used(column: int, heading: Heading, body: Sequence[SheetRow]) -> bool:
    return heading.player != 3 or bool(_cells(body, column))


def _counts(body: Sequence[SheetRow], column: int | None) -> bool:
    """Whether the column just numbers the rows."""
    cells = [] if column is None else _cells(body, column)
    return bool(cells) and cells == [str(number + 1) for number in range(len(cells))]


def _only(header: SheetRow, headings: Headings, kind: Kind) -> int | None:
    columns = [at for at, heading in headings.items() if heading.kind == kind]
    if len(columns) > 1:
        raise Refusal(
            "ambiguous_columns",
            "columns {one} and {other} of row {row} are headed as the same thing: rename one",
            one=column_letter(columns[0]),
            other=column_letter(columns[1]),
            row=header.number,
        )
    return columns[0] if columns else None


def _name_of_the_pair(headings: Headings) -> int | None:
    """Find the pair's name: a plain "Name" column, if both players are found without it."""
    plain = [at for at, heading in headings.items() if heading == Heading("name")]
    others = [heading for at, heading in headings.items() if at not in plain]
    found = sum(2 if one.kind == "players" else one.kind in _PERSONAL[:3] for one in others)
    return plain[0] if len(plain) == 1 and found >= 2 else None


def _players(header: SheetRow, people: Headings) -> list[tuple[int, ...]]:
    """Each player's columns, the given name before the surnames."""
    if any(heading.kind == "given" for heading in people.values()):  # Beside "Prénom", "Nom" is.
        people = {
            at: Heading("surname", one.player) if one.kind == "name" else one
            for at, one in people.items()
        }
    firsts = [at for at, heading in people.items() if heading.kind != "surname"]
    surnames = [at for at in people if at not in firsts]
    firsts = firsts or surnames
    numbers = [people[at].player for at in firsts if people[at].player]
    if len(set(numbers)) < len(numbers) or 3 in numbers:
        raise _unclear(header)
    columns = {at: [at] for at in sorted(firsts, key=lambda at: people[at].player == 2)}
    if firsts is not surnames:
        for at in surnames:
            columns[_owner(at, firsts, surnames, people)].append(at)
    return [tuple(parts) for parts in columns.values()]


def _both(header: SheetRow, body: Sequence[SheetRow], column: int | None) -> list[tuple[int, ...]]:
    """Find the columns under a "Players" heading: one shared, or two if it is merged."""
    if column is None:
        return []
    merged = not header[column + 1] and mostly(map(is_wording, _cells(body, column + 1)))
    return [(column,), (column + 1,)] if merged else [(column,)]


def _twins(header: SheetRow, body: Sequence[SheetRow]) -> list[tuple[int, ...]]:
    twins = [two for two in numbered_twins(header) if mostly(map(is_wording, _cells(body, two[0])))]
    return [(at,) for two in twins for at in two]


def _owner(surname: int, firsts: list[int], surnames: list[int], people: Headings) -> int:
    """Find the column of the given name that a surname's column belongs to."""
    kinds = [people[at].player for at in surnames]
    if people[surname].player and len(set(kinds)) == len(kinds):
        for at in firsts:
            if people[at].player == people[surname].player:
                return at
    if surnames[0] < firsts[0]:
        return next((at for at in firsts if at > surname), firsts[-1])
    return max(at for at in firsts if at < surname)


def _around_one_player(header: SheetRow, body: Sequence[SheetRow], found: Layout) -> Layout:
    """Lay out a list with one player column: two rows a pair, or "Pareja" as the partner."""
    if found.name is None:
        raise _unclear(header)
    names = _cells(body, found.name)
    if 3 * len(set(names)) <= 2 * len(_cells(body, found.players[0][0])):
        return Layout(found.players, found.name, found.club, found.seed, row_per_player=True)
    if mostly(map(splits, names)):
        return Layout(((found.name,),), None, found.club, found.seed)
    if found.name > found.players[0][0] and header[found.name].casefold() in ("pareja", "bikotea"):
        return Layout((*found.players, (found.name,)), None, found.club, found.seed)
    raise _unclear(header)


def _unclear(header: SheetRow) -> Refusal:
    return Refusal(
        "ambiguous_columns",
        "the headings in row {row} do not give exactly two players: "
        "head their columns Player 1 and Player 2",
        row=header.number,
    )
