"""A match and its events as they are served. These only document the replies."""

from typing import Any, get_args

from marshmallow import INCLUDE, Schema, fields, validate

from mus.rules.commands import snake_case
from mus.rules.events import EVENT_TYPES
from mus.rules.state import Status
from mus.rules.terms import AWARDS, MODES, ROUNDS, DealEnding, PaidFor, Phase, RoundEnding
from mus.schemas.audit import StatementSchema
from mus.schemas.clocks import ClockFaceSchema
from mus.schemas.commands import SHAPES
from mus.schemas.commitments import CommitmentSchema
from mus.schemas.rules import RulesSchema, about


def _word(choices: Any, **kwargs: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **kwargs)


def _numbers(description: str, **kwargs: Any) -> fields.List[Any]:
    return fields.List(fields.Integer(), metadata=about(description), **kwargs)


def _scores(description: str) -> fields.List[Any]:
    return fields.List(fields.List(fields.Integer()), metadata=about(description))


def _many(schema: type[Schema], description: str) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), metadata=about(description))


def _maybe_number(description: str) -> fields.Integer:
    return fields.Integer(allow_none=True, metadata=about(description))


class SeatedPlayerSchema(Schema):
    id = fields.String()
    name = fields.String()
    seat = fields.Integer()
    side = fields.Integer()


class SubstitutionSchema(Schema):
    side = fields.Integer()
    player = fields.String(metadata=about("The id of who left."))
    player_name = fields.String()
    substitute = fields.String(metadata=about("The id of who played on."))
    substitute_name = fields.String()


class CallSchema(Schema):
    type = _word(SHAPES)
    seat = fields.Integer()
    round = _word(ROUNDS)
    stones = fields.Integer()
    count = fields.Integer()
    has = fields.Boolean()
    for_both = fields.Boolean()


class ClosedRoundSchema(Schema):
    round = _word(ROUNDS)
    ending = _word(get_args(RoundEnding))
    stake = fields.Integer(metadata=about("The stones accepted."))
    side = _maybe_number("The side that has the round whatever the cards.")


class PaymentSchema(Schema):
    side = fields.Integer()
    stones = fields.Integer()
    due = fields.Integer(metadata=about("More than `stones` if the target cut the payment short."))
    reason = _word(get_args(PaidFor))
    round = _word([*ROUNDS, None], allow_none=True)
    seat = _maybe_number("Whose hand earned it.")
    verified = fields.Boolean(metadata=about("False if paid for hands that nobody recorded."))


class DeclarationsSchema(Schema):
    pares = fields.List(fields.Boolean(allow_none=True))
    juego = fields.List(fields.Boolean(allow_none=True))


class ContradictionSchema(Schema):
    seat = fields.Integer()
    round = _word(ROUNDS)
    declared = fields.Boolean()


class _AnyDealSchema(Schema):
    number = fields.Integer()
    mano = fields.Integer()
    last_call = fields.Nested(CallSchema, allow_none=True)
    declarations = fields.Nested(DeclarationsSchema, metadata=about("By seat; null until made."))
    rounds = _many(ClosedRoundSchema, "How each round's betting ended.")
    payments = _many(PaymentSchema, "The stones that the deal has paid.")
    contradictions = _many(ContradictionSchema, "Declarations that the showdown proved false.")
    hands = fields.List(
        fields.List(fields.String(), allow_none=True),
        allow_none=True,
        metadata=about("By seat, once shown; null for a hand that nobody recorded."),
    )


class DealSchema(_AnyDealSchema):
    phase = _word(get_args(Phase))
    to_act = _numbers("Who may move. Of two answers to a bet, the first stands.")
    stake = fields.Integer(metadata=about("The stones bet so far in this round."))
    bettor = _maybe_number("The seat whose bet awaits an answer.")
    ordago = fields.Boolean(metadata=about("Whether that bet is an órdago."))
    discards = fields.List(
        fields.Integer(allow_none=True), metadata=about("How many each seat threw last.")
    )
    unknown_hands = _numbers("The seats whose hands the scribe has not given.")
    to_show = _numbers("In phase `show`, the seats whose hands are needed.")
    reopened = _numbers("The seats reopened during this deal, with cards in hand.")


class LastDealSchema(_AnyDealSchema):
    ending = _word(get_args(DealEnding))
    stones = _numbers("What the deal paid each side in all.")


class LegalSchema(Schema):
    type = _word(SHAPES)
    seat = fields.Integer(metadata=about("For a scribe: whose move this is."))
    min = fields.Integer(metadata=about("The fewest stones or cards."))
    max = fields.Integer(metadata=about("The most stones or cards."))
    modes = fields.List(_word(MODES))
    awards = fields.List(_word(AWARDS))


class SeenSignalSchema(Schema):
    seat = fields.Integer()
    gesture = fields.String()
    meaning = fields.String()
    partner_saw = fields.Boolean(metadata=about("Only on the viewer's own signals."))


class GuardsSchema(Schema):
    game = fields.Integer(metadata=about("In play; the last one when the match is over."))
    deal = _maybe_number("In play, or else the next. Null in a tally.")
    undoes = _maybe_number("The `seq` of the move that an undo would take back.")


class LastGameSchema(Schema):
    number = fields.Integer(metadata=about("Counted from 1 over the match."))
    winner = fields.Integer(metadata=about("A side."))
    stones = _numbers("Null if the referee awarded the game.", allow_none=True)


class AwardSchema(Schema):
    side = fields.Integer(required=True)
    game = fields.Integer(required=True, metadata=about("Counted from 1 over the match."))
    vaca = fields.Integer(required=True)
    game_of_vaca = fields.Integer(required=True)


class ProposedDateSchema(Schema):
    pair = fields.String(required=True)
    scheduled_at = fields.DateTime(required=True)


def chance_field() -> fields.List[Any]:
    description = "Each side's chance to win the match. Null if void, or if both are absent."
    return fields.List(fields.Float(), allow_none=True, metadata=about(description))


class MatchSchema(ClockFaceSchema):
    id = fields.String()
    tournament = fields.String(allow_none=True)
    stage = fields.Integer(allow_none=True)
    group = fields.Raw(allow_none=True)
    round = fields.Integer(allow_none=True)
    table = fields.Integer(allow_none=True)
    scheduled_at = fields.String(allow_none=True, metadata={"format": "date-time"})
    booked = fields.Boolean(metadata=about("`table` is only booked: the match waits for its date."))
    proposals = _many(ProposedDateSchema, "Dates that await the other pair.")
    report = fields.Dict(allow_none=True, metadata=about("A result that awaits the other pair."))
    receipt = fields.Dict(allow_none=True, metadata=about("The latest signed receipt."))
    statement = fields.Nested(StatementSchema, allow_none=True)
    disputed = fields.Boolean(metadata=about("Whether its pairs' reports differ."))

    status = _word(get_args(Status))
    mode = _word([*MODES, None], allow_none=True)
    rules = fields.Nested(RulesSchema)
    pairs = fields.List(fields.String(), allow_none=True, metadata=about("Ids, by side."))
    players = _many(SeatedPlayerSchema, "By seat.")
    substitutions = _many(SubstitutionSchema, "Changes of player after the first move, if any.")
    seq = fields.Integer(metadata=about("Counts public events; the same for every viewer."))
    stones = _numbers(
        "In the current game, or the last one when the match is over; 0–0 if unknown."
    )
    games = _numbers("The same as `vaca_games`. In a list of matches it is `total_games`.")
    score = _numbers("What decides the match: its vacas if it has them, else its games.")
    total_games = _numbers("Games won over the whole match.")
    vaca_games = _numbers("Games won in the current or last vaca; without vacas, `total_games`.")
    vacas = _numbers("Vacas won. Only in a match that has them.")
    finished_vacas = _scores("The games of each vaca. Only in a match that has them.")
    finished_games = _scores("The final stones of each game played.")
    unfinished_game = _numbers("The stones of a last game that the result cut short, if any.")
    awarded_games = _numbers("The games that the referee gave; they have no stones.")
    awards = fields.List(
        fields.Nested(AwardSchema),
        metadata=about("Each of those games. Left out if there is none."),
    )
    winner = _maybe_number("A side: an index into `pairs`.")
    absent = _numbers("The sides that gave a walkover.")
    chance = chance_field()
    mano = _maybe_number("Of the current deal, or else the next. Null in a tally.")
    deal = fields.Nested(DealSchema, allow_none=True)
    last_deal = fields.Nested(LastDealSchema, allow_none=True)
    gestures = fields.Dict(fields.String(), fields.String(), metadata=about("Their meanings."))

    claimed = fields.List(fields.Boolean(), metadata=about("Dealt: which seats are taken."))
    commitment = fields.String(metadata=about("Dealt: the SHA-256 of the shuffle's secret."))
    signed_commitment = fields.Nested(
        CommitmentSchema, allow_none=True, metadata=about("Dealt: only while a seat is free.")
    )
    secret = fields.String(allow_none=True, metadata=about("Dealt: revealed at the end."))

    seat = fields.Integer(metadata=about("The viewer's own seat."))
    hand = fields.List(fields.String(), allow_none=True, metadata=about("A seat's own cards."))
    watching = fields.Integer(metadata=about("The seat that the viewer looks at."))
    signals = _many(SeenSignalSchema, "The latest that the viewer made or saw in this deal.")
    legal = _many(LegalSchema, "The commands open to the viewer, if they may act at all.")
    guards = fields.Nested(GuardsSchema, metadata=about("With `legal`: for a command to carry."))
    last_game = fields.Nested(LastGameSchema, metadata=about("The latest to be won or awarded."))


class MatchEventSchema(Schema):
    """Each type adds its own fields."""

    class Meta:
        unknown = INCLUDE

    seq = fields.Integer(metadata=about("A hidden event has that of the public one before it."))
    type = _word(snake_case(kind.__name__) for kind in EVENT_TYPES)
    at = fields.String(metadata={"format": "date-time"})
    actor = fields.Raw(allow_none=True, metadata=about("The token that caused it."))
