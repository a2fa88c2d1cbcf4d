"""The form for a bare result, on a pad and on a pair's page."""

from itertools import count, takewhile

from flask import request

from mus.app.matches.requests import ResultRequest
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.series import wins
from mus.rules.text import Json
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.tournament.views.fixtures import OutcomeView
from mus.web.common import fields
from mus.web.common.fields import as_whole, whole

MOST_ROWS = 50


def most_games(rules: Ruleset) -> int:
    return (2 * rules.games_to_win - 1) * (2 * rules.vacas_to_win - 1)


def typed_result() -> ResultRequest:
    form, _, choice = request.form.get("result", "").partition(" ")
    chosen = [as_whole(part) for part in choice.split()]
    if form == "absent":
        return load_as(ResultRequest, ResultSchema, {"absent": chosen})
    stones, vacas = _rows("stones"), fields.vacas()
    if stones:
        _check_agree(
            stones, [sum(games) for games in zip(*vacas, strict=False)] if vacas else chosen
        )
        return load_as(ResultRequest, ResultSchema, {"stones": stones})
    if vacas:
        return load_as(ResultRequest, ResultSchema, {"vacas": vacas})
    if form != "games":
        raise Refusal("no_result", "say how the match ended")
    return load_as(ResultRequest, ResultSchema, {"games": chosen})


def as_reported(report: OutcomeView) -> Json:
    """The body of a result that agrees with a pair's report."""
    forms = {
        "absent": report.absent,
        "stones": report.finished_games,
        "vacas": report.finished_vacas,
        "games": report.total_games,
    }
    return next({form: value} for form, value in forms.items() if value)


def _rows(name: str) -> list[tuple[int, int]]:
    scores = []
    for row in takewhile(lambda row: f"{name}-{row}-0" in request.form, count(1)):
        first, second = whole(f"{name}-{row}-0"), whole(f"{name}-{row}-1")
        if first is not None and second is not None:
            scores.append((first, second))
        elif (first, second) != (None, None):
            raise Refusal("half_a_score", "row {row} needs a number for each side", row=row)
    return scores


def _check_agree(stones: list[tuple[int, int]], games: list[int]) -> None:
    first, second = wins(stones)
    if games not in ([], [first, second]):
        raise Refusal(
            "stones_disagree",
            "these stones make it {first}–{second} in games, which is not the result chosen",
            first=first,
            second=second,
        )
