"""Make a result of a row, or refuse the row and name the cause."""

from datetime import date

from msgspec import Struct

from mus.app.associations.past.rows import MatchRow
from mus.app.associations.past.scores import ListedScore, ScoreOrder, read_score
from mus.app.tournaments.entry_lists.cells import is_blank, is_wording, without_contacts
from mus.app.tournaments.entry_lists.entries import cell_text
from mus.app.tournaments.entry_lists.grid import refuse_set_aside, too_many_cells
from mus.app.tournaments.entry_lists.joiners import is_two_people, split_players
from mus.association.names import is_full, spelling_of
from mus.rules.refusal import Refusal

Side = tuple[str, str]


class ListedResult(Struct, frozen=True, gc=False):
    sheet: str | None
    row: int
    day: date
    tournament: str
    sides: tuple[Side, Side]
    games: tuple[int, int]
    walkover: bool


def score_in(match: MatchRow) -> ListedScore | None:
    return read_score([match.row[at] for at in match.layout.score])


def result_in(
    match: MatchRow, sheet: str | None, day: date, order: ScoreOrder | None
) -> ListedResult:
    """Without a tournament, a result belongs to one that is called by its year."""
    row = match.row
    refuse_set_aside(row, match.layout.match_columns)
    if sheet is None and match.width and any(row.cells[match.width :]):
        raise too_many_cells(row)
    sides = _side(match, 0), _side(match, 1)
    _refuse_repeated_name(sides, row.number)
    score = _score(match)
    games = _checked_games(match, sides, score.as_typed(order))
    tournament = cell_text(match.tournament, row.number) or str(day.year)
    return ListedResult(sheet, row.number, day, tournament, sides, games, score.walkover)


def _side(match: MatchRow, side: int) -> Side:
    number = match.row.number
    cells = [match.row[at] for at in match.layout.sides[side]]
    if len(cells) == 1:
        cells = list(_split(cells[0], number))
    first, second = (cell_text(without_contacts(cell), number) or "" for cell in cells)
    if not all(map(_is_one_name, (first, second))):
        raise _not_four_players(number)
    return first, second


def _is_one_name(text: str) -> bool:
    several = is_two_people(text) or any(sign in text for sign in "/&+")
    return is_wording(text) and not is_blank(text) and not several


def _split(cell: str, row: int) -> Side:
    try:
        return split_players(cell, row)
    except Refusal as refusal:
        if refusal.code == "missing_player":
            raise _not_four_players(row) from None
        raise


def _not_four_players(row: int) -> Refusal:
    return Refusal("missing_player", "row {row} does not name two players for each pair", row=row)


def _refuse_repeated_name(sides: tuple[Side, Side], row: int) -> None:
    """A full name would be linked to one person twice. A lone name is asked about anyway."""
    names = [*sides[0], *sides[1]]
    spellings = [spelling_of(name) for name in names]
    for name, spelling in zip(names, spellings, strict=True):
        if spellings.count(spelling) > 1 and is_full(spelling):
            raise Refusal(
                "same_player_twice",
                "row {row} names {name} twice: if they are two people, tell their names apart",
                row=row,
                name=name,
            )
    if sorted(spellings[:2]) == sorted(spellings[2:]):
        raise Refusal("same_player_twice", "row {row} has a pair playing itself", row=row)


def _score(match: MatchRow) -> ListedScore:
    if score := score_in(match):
        return score
    row = match.row
    for at in match.layout.score:
        cell_text(row[at], row.number)  # It names a formula or a damaged character.
    raise Refusal(
        "unreadable_score",
        "row {row} has no score that can be read: write it as 3-1",
        row=row.number,
    )


def _checked_games(
    match: MatchRow, sides: tuple[Side, Side], games: tuple[int, int]
) -> tuple[int, int]:
    row, layout = match.row, match.layout
    if games[0] == games[1]:
        raise Refusal("drawn_match", "row {row} has a level score, so nobody won", row=row.number)
    if layout.winner_first and len(layout.score) == 1:
        return max(games), min(games)
    loser = int(games[0] > games[1])
    if (layout.winner_first and loser == 0) or _named_winner(match, sides) == loser:
        raise Refusal(
            "winner_differs", "the score in row {row} disagrees with its winner", row=row.number
        )
    return games


def _named_winner(match: MatchRow, sides: tuple[Side, Side]) -> int | None:
    """The side that the winner's column gives, by its number, its letter or its names."""
    if match.layout.winner is None:
        return None
    cell = f" {spelling_of(match.row[match.layout.winner])} "
    named = [at for at in (0, 1) if all(f" {spelling_of(it)} " in cell for it in sides[at])]
    return named[0] if len(named) == 1 else {"1": 0, "a": 0, "2": 1, "b": 1}.get(cell.strip())
