"""Read a bare result from a form: at the desk, on a pad, or on a pair's page."""

import re
from collections.abc import Sequence

from flask import request

from mus.app.matches.requests import ResultRequest
from mus.rules.outcome import Score
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.series import total, wins
from mus.rules.text import Json
from mus.rules.views.score import PlacedAward
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.tournament.views.fixtures import OutcomeView
from mus.web.common import fields

MOST_ROWS = 50
AS_IT_STANDS = "as_it_stands"
"""The value of a button that ends the match on its running score."""


def most_games(rules: Ruleset) -> int:
    return (2 * rules.games_to_win - 1) * (2 * rules.vacas_to_win - 1)


def games_lost(rules: Ruleset, awards: Sequence[PlacedAward], winner: int, vaca: int = 1) -> range:
    """Give the games that a vaca's winner may have lost: at least those awarded against it."""
    conceded = sum(award.side != winner and award.vaca == vaca for award in awards)
    return range(conceded, rules.games_to_win)


def read_result(**besides: object) -> ResultRequest:
    """Read the result in its most detailed form, and refuse one that contradicts itself.

    `besides` are further fields of the request, such as the reason that the desk gives.
    """
    if request.form.get("result") == AS_IT_STANDS:
        return _checked(besides, as_it_stands=True)
    chosen = _chosen()
    if chosen and chosen.games is None:
        return _checked(besides, **_given_forms(chosen))
    stones, vacas = _grid("stones"), _tapped_vacas() or _grid("vacas")
    games = [chosen.games] if chosen and chosen.games else _grid("games")
    if stones:
        _check_agree(stones, [*games, total(vacas)] if vacas else games)
        return _checked(besides, stones=stones)
    if vacas:
        return _checked(besides, vacas=vacas)
    if games:
        return _checked(besides, games=games[0])
    raise Refusal("no_result", "say how the match ended")


def stones_of(report: OutcomeView) -> tuple[Score, ...]:
    """The stones of each game as they were entered, an unfinished one included."""
    unfinished = [report.unfinished_game] if report.unfinished_game else []
    return (*(report.finished_games or ()), *unfinished)


def as_reported(report: OutcomeView) -> Json:
    """The body of a result that agrees with a pair's report."""
    forms = {
        "absent": report.absent,
        "stones": stones_of(report),
        "vacas": report.finished_vacas,
        "games": report.total_games,
    }
    return next({form: value} for form, value in forms.items() if value)


def _checked(besides: Json, **forms: object) -> ResultRequest:
    return load_as(ResultRequest, ResultSchema, forms | besides)


def _chosen() -> ResultRequest | None:
    """Read a button or radio that holds a whole result: as JSON, or as "games 2 1"."""
    value = request.form.get("result", "").strip()
    if not value:
        return None
    if value.startswith("{"):
        return load_as(ResultRequest, ResultSchema, fields.json("result"))
    form, *numbers = value.split()
    return load_as(ResultRequest, ResultSchema, {form: list(map(fields.as_whole, numbers))})


def _given_forms(chosen: ResultRequest) -> Json:
    return fields.given(absent=chosen.absent, stones=chosen.stones, vacas=chosen.vacas)


def _grid(kind: str) -> list[Score]:
    """Read the rows of a `score_grid` that are not blank. A blank never stands for nought."""
    rows: dict[int, list[int | None]] = {}
    for name in request.form:
        if cell := re.fullmatch(rf"{kind}[.-]([0-9]{{1,4}})[.-]([01])", name):
            rows.setdefault(int(cell[1]), [None, None])[int(cell[2])] = fields.whole(name)
    return [_whole_row(kind, row, rows[row]) for row in sorted(rows) if rows[row] != [None, None]]


def _tapped_vacas() -> list[Score]:
    """Read the games of each vaca, as chosen in `vaca_choices`."""
    names = sorted((n for n in request.form if n.startswith("vaca-")), key=lambda n: (len(n), n))
    rows = ([fields.as_whole(games) for games in request.form[name].split()] for name in names)
    return [_whole_row("vacas", row, games) for row, games in enumerate(rows, 1) if games]


def _whole_row(kind: str, row: int, numbers: Sequence[int | None]) -> Score:
    match numbers:
        case [int(first), int(second)]:
            return first, second
    if kind == "stones":
        raise Refusal("half_a_score", "game {n} needs the stones of both pairs", n=row)
    if kind == "vacas":
        raise Refusal("half_a_score", "vaca {n} needs the games of both pairs", n=row)
    raise Refusal("half_a_score", "give the games of both pairs")


def _check_agree(stones: list[Score], also_said: list[Score]) -> None:
    """Refuse stones that, with the awarded games of their grid, are not the games chosen."""
    awarded = request.form.getlist("awarded")
    first, second = total((wins(stones), (awarded.count("0"), awarded.count("1"))))
    if any(games != (first, second) for games in also_said):
        raise Refusal(
            "stones_disagree",
            "these stones make it {first}–{second} in games, which is not the result chosen",
            first=first,
            second=second,
        )
