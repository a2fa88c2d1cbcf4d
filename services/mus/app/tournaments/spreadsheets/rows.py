"""Standings and results as rows for a spreadsheet, the header first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from mus.app.tournaments.spreadsheets.writing import Cell
from mus.rules.text import Json

_TOTALS = ("played", "won", "lost", "games_won", "games_lost", "stones_won", "stones_lost")
_SCHEDULE = ("stage", "group", "round", "table", "scheduled_at", "status")


def standings_rows(standings: Json) -> list[list[Cell]]:
    """The final ranking if there is one, with totals over all stages; then each stage's tables."""
    rows: list[list[Cell]] = []
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, stage in enumerate(standings["stages"], 1):
        for group in stage["groups"]:
            for row in group["rows"]:
                rows.append([number, group["group"], *_standing(row), row["decided_by"]])
                totals[row["pair"]].update({key: row[key] or 0 for key in _TOTALS})
    final: list[list[Cell]] = [
        ["final", None, row["rank"], row["name"], *(totals[row["pair"]][k] for k in _TOTALS), None]
        for row in standings["final"]
    ]
    return [["stage", "group", "rank", "name", *_TOTALS, "decided_by"], *final, *rows]


def results_rows(fixtures: Iterable[Json]) -> list[list[Cell]]:
    """A row for each match. A void one is listed, but without the result that it once had."""
    header: list[Cell] = ["match", *_SCHEDULE, "pair1", "pair2", "games1", "games2"]
    header += ["winner", "stones", "vacas", "absent"]
    return [header, *map(_match, fixtures)]


def _standing(row: Json) -> list[Cell]:
    return [row["rank"], row["name"], *(row[key] for key in _TOTALS)]


def _match(fixture: Json) -> list[Cell]:
    schedule = [fixture[key] for key in ("number", *_SCHEDULE)]
    decided = fixture["status"] in ("finished", "settled")
    return [*schedule, *fixture["names"], *(_result(fixture) if decided else [None] * 6)]


def _result(fixture: Json) -> list[Cell]:
    names, winner = fixture["names"], fixture["winner"]
    return [
        *fixture["games"],
        None if winner is None else names[winner],
        _scores(fixture["finished_games"] or ()),
        _scores(fixture["finished_vacas"]),
        ", ".join(names[side] for side in fixture["absent"]) or None,
    ]


def _scores(scores: Iterable[Sequence[int]]) -> str | None:
    """With a dash, since a spreadsheet reads 4-2 as a date."""
    return ", ".join(f"{first}–{second}" for first, second in scores) or None
