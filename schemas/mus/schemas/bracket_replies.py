"""What the API says of a tournament's bracket."""

from marshmallow import Schema, fields

from mus.schemas import reply_fields as reply
from mus.schemas.tournament_replies import (
    MATCH_STATUSES,
    PROGRESS,
    SCORE,
    TOTAL_GAMES,
    VACA_GAMES,
    NamedPairSchema,
    StageHeadingSchema,
)
from mus.tournament.formats import FORMATS

_SECTIONS = {section: None for each in FORMATS.values() for section in each.sections}


class SlotFeedSchema(Schema):
    slot = reply.text()
    take = reply.one_of("winner", "loser")


class SlotSideSchema(Schema):
    kind = reply.one_of("pair", "bye", "undecided")
    pair = reply.text(null=True)
    name = reply.text(null=True)
    source = fields.Nested(SlotFeedSchema, data_key="from", required=True, allow_none=True)


class SlotSchema(Schema):
    slot = reply.text("Unique in its stage.")
    section = reply.one_of("main", *_SECTIONS)
    group = reply.number(null=True)
    level = reply.one_of("stage", "semifinal", "final", description="Which rules apply.")
    conditional = reply.flag("A reset: played only if the unbeaten pair loses the final.")
    status = reply.one_of(
        *MATCH_STATUSES[:-1],
        "undecided",
        "bye",
        "empty",
        description="Its match's status; or why it has none: `empty` means that nobody comes.",
    )
    match = reply.text(null=True)
    table = reply.number(null=True)
    scheduled_at = reply.text(null=True)
    sides = reply.many(SlotSideSchema)
    score = reply.numbers(SCORE, null=True)
    total_games = reply.numbers(TOTAL_GAMES, null=True)
    vaca_games = reply.numbers(VACA_GAMES, null=True)
    games = reply.numbers("As `total_games`.", null=True)
    winner = reply.number(null=True)
    absent = reply.numbers()
    draw_kept = reply.flag("The bracket follows an earlier result of this match.")


class BracketRoundSchema(Schema):
    round = reply.number()
    rematches = reply.number("In Swiss and ceros, how many could not be avoided.")
    slots = reply.many(SlotSchema)


class BracketGroupSchema(Schema):
    group = reply.number()
    pairs = reply.many(NamedPairSchema, "In the order of the draw.")


class BracketStageSchema(StageHeadingSchema):
    draw_kept = reply.flag("It stands as drawn, although its source's outcome has changed.")
    groups = reply.many(BracketGroupSchema)
    rounds = reply.many(BracketRoundSchema)


class BracketSchema(Schema):
    status = reply.one_of(*PROGRESS)
    stages = reply.many(BracketStageSchema)
