"""The style of a person, and of a tournament's players."""

from marshmallow import Schema, fields

from mus.analysis.style import FEWEST_DEALS, FEWEST_ORDAGOS
from mus.schemas.rules import about


class FrequencySchema(Schema):
    share = fields.Float(required=True, metadata=about("`times` over `deals`."))
    times = fields.Integer(required=True, metadata=about("The deals in which it happened."))
    deals = fields.Integer(required=True, metadata=about("The deals that the figure rests on."))


class LuckTotalSchema(Schema):
    matches = fields.Float(
        required=True, metadata=about("The wins that the cards gave, beyond average cards.")
    )
    deals = fields.Integer(required=True, metadata=about("Those whose luck was judged."))


def _figure(schema: type[Schema], meaning: str, fewest: int = FEWEST_DEALS) -> fields.Nested:
    description = f"{meaning} Null if it rests on fewer than {fewest} deals."
    return fields.Nested(schema, required=True, allow_none=True, metadata=about(description))


class HabitsSchema(Schema):
    deals = fields.Integer(required=True, metadata=about("Those recorded, in settled matches."))
    cut = _figure(FrequencySchema, "Cut, when asked for mus.")
    bet = _figure(FrequencySchema, "Bet, raised or called órdago, when they had a turn.")
    bluff = _figure(FrequencySchema, "Did so on odds under 1 in 4, when they bet a known hand.")
    accept = _figure(FrequencySchema, "Accepted, when they answered a bet.")
    ordago = _figure(FrequencySchema, "Called órdago, when they had a turn.")
    ordago_won = _figure(
        FrequencySchema, "Won an accepted órdago that they called or accepted.", FEWEST_ORDAGOS
    )
    signal_caught = _figure(FrequencySchema, "An opponent saw a signal, when anybody did.")


class PlayerStyleSchema(HabitsSchema):
    luck = _figure(LuckTotalSchema, "Their side's, in the deals that they played.")
    player = fields.String(required=True)
    name = fields.String(required=True)
    pair = fields.String(required=True)


class TournamentStyleSchema(Schema):
    overall = fields.Nested(
        HabitsSchema, required=True, metadata=about("A deal counts once for each of its players.")
    )
    items = fields.List(fields.Nested(PlayerStyleSchema), required=True)
    next = fields.String(required=True, allow_none=True)


class SeasonLuckSchema(Schema):
    season = fields.String(required=True)
    name = fields.String(required=True)
    luck = fields.Nested(LuckTotalSchema, required=True)


class PersonStyleSchema(HabitsSchema):
    luck = _figure(LuckTotalSchema, "Their side's, in the deals that they played.")
    seasons = fields.List(
        fields.Nested(SeasonLuckSchema), required=True, metadata=about("Newest first.")
    )
