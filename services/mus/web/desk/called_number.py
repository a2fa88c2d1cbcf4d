"""Read the number that a desk's form mixes into a draw."""

from mus.app.tournaments.draws import DrawRequest
from mus.rules.refusal import Refusal
from mus.schemas.draws import DrawRequestSchema
from mus.schemas.loading import load_as
from mus.web.common import fields


def draw_by_lot() -> DrawRequest:
    number = fields.whole("called_number")
    if number is None and fields.ticked("with_number"):
        raise Refusal("number_needed", "type the number that was called: nothing is drawn yet")
    if number is not None and (fields.ticked("adjust") or fields.ticked("by_hand")):
        # It is not carried along, as it proves nothing about a format chosen after the call.
        raise Refusal(
            "number_unused",
            "a number from the hall is for drawing by lot at once: draw with it, or empty its"
            " field and have another called when all is final",
        )
    return load_as(DrawRequest, DrawRequestSchema, fields.given(called_number=number))
