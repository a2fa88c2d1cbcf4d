"""A result in a form: one button's ready-made value, or numbers typed game by game."""

from flask import request

from mus.app.matches.requests import ResultRequest
from mus.rules.refusal import Refusal
from mus.rules.text import Json
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.web.common import fields
from mus.web.desk.common import consent


def read_result() -> ResultRequest:
    result = fields.json("result") if fields.ticked("result") else _typed()
    extras = fields.given(reason=fields.text("reason")) | consent()
    return load_as(
        ResultRequest, ResultSchema, result | extras if isinstance(result, dict) else result
    )


def _typed() -> Json:
    """Stones say more than games, so they count if both are given."""
    if stones := _scores("stones"):
        return {"stones": stones}
    if vacas := fields.vacas() or _scores("vacas"):
        return {"vacas": vacas}
    if games := _scores("games"):
        return {"games": games[0]}
    raise Refusal("no_score", "type the score first")


def _scores(kind: str) -> list[list[int]]:
    """Fields are named kind.row.side. Beside a number, a blank is nought."""
    rows: dict[str, list[str]] = {}
    for name, typed in request.form.items():
        if name.startswith(f"{kind}."):
            rows.setdefault(name.rpartition(".")[0], []).append(typed.strip())
    return [[fields.as_whole(typed or "0") for typed in row] for row in rows.values() if any(row)]
