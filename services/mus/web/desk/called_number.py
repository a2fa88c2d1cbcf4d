"""Read the number that a desk's form mixes into a draw."""

from mus.app.tournaments.draws import DrawRequest
from mus.schemas.draws import DrawRequestSchema
from mus.schemas.loading import load_as
from mus.web.common import fields


def draw_by_lot() -> DrawRequest:
    body = fields.given(called_number=fields.whole("called_number"))
    return load_as(DrawRequest, DrawRequestSchema, body)
