"""The odds of a hand."""

from typing import Any

from marshmallow import Schema, fields, post_load, validate

from mus.rules.record.typed_cards import MAX_TYPED
from mus.rules.ruleset import PRESETS
from mus.schemas.fields import Text
from mus.schemas.queries import Query
from mus.schemas.rules import about

_DECLARED = {"yes": True, "no": False, "-": None}
_OF_THE_PRESET = about("As in the rules. The preset's if left out.")


def _declarations(round: str) -> fields.String:
    return fields.String(
        validate=validate.Regexp(
            r"^((yes|no|-),){3}(yes|no|-)$",
            error="Must be yes, no or - for each of the four seats, as in -,yes,-,no.",
        ),
        metadata=about(f"Who declared {round}, from mano on, as in `-,yes,-,no`."),
    )


class OddsQuery(Query):
    hand = Text(
        MAX_TYPED,
        required=True,
        metadata=about("Four cards: `RRC7`, `12 12 11 7` or `dos reyes, caballo y siete`."),
    )
    seat = fields.Integer(
        load_default=0, validate=validate.Range(0, 3), metadata=about("Mano is 0.")
    )
    preset = fields.String(load_default="basic", validate=validate.OneOf(list(PRESETS)))
    kings = fields.Integer(validate=validate.OneOf([4, 8]), metadata=_OF_THE_PRESET)
    four_of_a_kind_top = fields.Boolean(metadata=_OF_THE_PRESET)
    real_31 = fields.Boolean(metadata=_OF_THE_PRESET)
    partner = Text(MAX_TYPED, shortest=0, metadata=about("The partner's four cards."))
    seen = Text(MAX_TYPED, shortest=0, metadata=about("Cards that nobody holds, as discards."))
    pares = _declarations("pares")
    juego = _declarations("juego")

    @post_load
    def split(self, data: dict[str, Any], **_: object) -> dict[str, Any]:
        given = data.keys() & {"pares", "juego"}
        return data | {
            it: [_DECLARED[word] for word in data[it].strip().split(",")] for it in given
        }


class RoundOddsSchema(Schema):
    grande = fields.Float(required=True, metadata=about("The chance of beating both opponents."))
    chica = fields.Float(required=True)
    pares = fields.Float(required=True, allow_none=True, metadata=about("Null without pares."))
    juego = fields.Float(required=True, allow_none=True, metadata=about("Null without juego."))
    punto = fields.Float(
        required=True,
        allow_none=True,
        metadata=about("If neither opponent has juego. Null if someone is known to have it."),
    )


class OddsSchema(RoundOddsSchema):
    side = fields.Nested(
        RoundOddsSchema, metadata=about("With `partner`: the chance that either hand wins.")
    )
