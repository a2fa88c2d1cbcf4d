"""The rules of a match, as a person gives them."""

from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from mus.rules.refusal import Refusal
from mus.rules.ruleset import BOUNDS, MEANINGS, PRESETS, SIGNAL_TABLES, check_signals
from mus.schemas.fields import Flag, RefusalMessage, Whole


def about(description: str) -> dict[str, Any]:
    return {"description": description}


class SignalTable(fields.Raw):
    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> Any:
        own_table = isinstance(value, dict) and all(isinstance(v, str) for v in value.values())
        if not (own_table or isinstance(value, str)):
            raise ValidationError("Must be a table's name, or the gesture for each meaning.")
        try:
            check_signals(value)
        except Refusal as refusal:
            raise ValidationError(RefusalMessage(refusal)) from refusal
        return value


class RulesSchema(Schema):
    """Loads only the keys given; `resolve` lays them over the preset."""

    preset = fields.String(
        validate=validate.OneOf(list(PRESETS)), metadata=about("`basic` if left out.")
    )
    kings = fields.Integer(
        strict=True,
        validate=validate.OneOf([4, 8]),
        metadata=about("With 8, threes are kings and twos are aces."),
    )
    target = Whole(*BOUNDS["target"], metadata=about("The stones that win a game."))
    deciding_target = Whole(
        *BOUNDS["deciding_target"],
        metadata=about("A shorter target for the game that decides the match. 0 means `target`."),
    )
    games_to_win = Whole(*BOUNDS["games_to_win"], metadata=about("2 is best of three."))
    vacas_to_win = Whole(
        *BOUNDS["vacas_to_win"],
        metadata=about("Above 1, `games_to_win` wins a vaca, and vacas win the match."),
    )
    bonuses = Flag(metadata=about("Whether pares, juego and punto pay for the hands themselves."))
    min_discard = Whole(
        *BOUNDS["min_discard"], metadata=about("The fewest cards thrown after an agreed mus.")
    )
    min_bet = Whole(*BOUNDS["min_bet"], metadata=about("The smallest bet and raise."))
    decline_binds_side = Flag(metadata=about("Whether one partner's decline answers for both."))
    four_of_a_kind_top = Flag(metadata=about("Whether any four of a kind beats any two pairs."))
    mus_corrido = Flag(metadata=about("Whether whoever cuts the first deal becomes mano."))
    real_31 = Flag(metadata=about("Whether three sevens and a sota beat every other 31."))
    deje = Flag(metadata=about("Whether a declined raise pays one stone more."))
    signals = SignalTable(
        metadata={
            "description": "A table's name, or a club's own: the gesture for each meaning.",
            "oneOf": [
                {"type": "string", "enum": list(SIGNAL_TABLES)},
                {
                    "type": "object",
                    "properties": {
                        meaning: {"type": "string", "pattern": "^[a-z][a-z0-9_]{0,39}$"}
                        for meaning in MEANINGS
                    },
                    "additionalProperties": False,
                },
            ],
        }
    )
