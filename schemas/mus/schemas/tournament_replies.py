"""What the API says of a tournament. These document the views; replies do not pass through them."""

from marshmallow import INCLUDE, Schema, fields

from mus.schemas import reply_fields as reply
from mus.schemas.clocks import ClockFaceSchema
from mus.schemas.match import ProposedDateSchema, SubstitutionSchema, chance_field
from mus.schemas.mirrors import MirrorOriginSchema
from mus.schemas.rules import RulesSchema, about
from mus.schemas.signup_terms import SignupTermsSchema
from mus.schemas.stages import SourceSchema, StageSchema

PROGRESS = ("open", "running", "finished")
MATCH_STATUSES = ("scheduled", "playing", "finished", "settled", "void")
SCORE = "What decides the match, by side: its vacas if it has them, else its games."
TOTAL_GAMES = "Games won over the whole match, by side."
VACA_GAMES = "Games won in the current vaca, or the last. Without vacas, as `total_games`."


class DrawMadeSchema(Schema):
    stage = reply.number()
    round = reply.number("Null for the stage's own draw, which includes a first round.", null=True)


class TournamentSchema(Schema):
    id = reply.text()
    name = reply.text()
    status = reply.one_of(*PROGRESS)
    seq = reply.number("How many events it has.")
    private = reply.flag()
    stages = reply.many(StageSchema)
    stages_drawn = reply.numbers("The stages that are drawn, and so can no longer change.")
    rules = fields.Nested(RulesSchema, required=True)
    tables = reply.number()
    draw = reply.one_of("random", "seeded", "protected")
    seed = reply.text(
        "The source of all its chance, in hex; null while a draw or redraw is awaited.", null=True
    )
    auto_advance = reply.flag()
    pair_count = reply.number("Pairs that have not withdrawn.")
    match_count = reply.number("Matches so far, void ones left out.")
    matches_decided = reply.number()
    archived = reply.flag()
    timezone = reply.text("In which its pages show dates.", null=True)
    association = reply.text("The association that holds it.", null=True)
    season = reply.text("The season that it counts towards.", null=True)
    weight = fields.Float(**reply.always("Multiplies that season's points.", True))
    mirror = fields.Nested(MirrorOriginSchema, **reply.always("If another server runs it.", True))
    redraws = reply.number("How many draws the organiser has taken back.")
    awaits_redraw = reply.flag(
        "A draw was taken back, and nothing is drawn until the organiser asks."
    )
    earlier_seeds = reply.list_of(
        fields.String(), "The seeds that redraws have replaced, oldest first."
    )
    hand_draws = reply.many(DrawMadeSchema, "The draws that stand and were made by hand.")
    reporting = reply.one_of("both", "either", description="Whose report makes a result count.")
    signup = fields.Nested(SignupTermsSchema, **reply.always("The terms of sign-up.", True))
    starts_at = reply.text("When it is announced to begin, in UTC.", null=True)
    venue = reply.text("Where it is played.", null=True)
    description = reply.text("Plain text, in lines.", null=True)


class PairPlayerSchema(Schema):
    id = reply.text()
    name = reply.text()
    person = fields.String(
        allow_none=True,
        metadata={"description": "Only in an association's tournament. Null until it is known."},
    )


class PairOriginSchema(Schema):
    tournament = reply.text()
    name = reply.text("That tournament's.")
    pair = reply.text("Its id there.")
    place = reply.number("Its final rank there.")


class PairSchema(Schema):
    id = reply.text()
    number = reply.number("Its place in the order of entry.")
    name = reply.text()
    players = reply.many(PairPlayerSchema, "Empty until they are known.")
    former_players = reply.many(PairPlayerSchema, "Players who have been replaced.")
    club = reply.text(null=True)
    seed = reply.number(null=True)
    withdrawn = reply.flag()
    disqualified = reply.flag()
    annulled = reply.flag()
    reserve = fields.Nested(PairPlayerSchema, **reply.always("Its named substitute.", True))
    group = reply.number("The group that it was entered for before the draw.", null=True)
    qualified_from = fields.Nested(
        PairOriginSchema,
        metadata={"description": "Only if it qualified in a tournament that the caller may read."},
    )


class OutcomeSchema(Schema):
    winner = reply.number("A side: an index into the match's pairs.", null=True)
    score = reply.numbers(SCORE)
    total_games = reply.numbers(TOTAL_GAMES)
    vaca_games = reply.numbers(VACA_GAMES)
    games = reply.numbers(
        "As `total_games`; but as `vaca_games` in a listed match that is in play."
    )
    finished_games = reply.list_of(fields.List(fields.Integer()), "Each game's stones.", null=True)
    finished_vacas = reply.list_of(fields.List(fields.Integer()), "Each vaca's games.")
    absent = reply.numbers("The sides that gave a walkover.")
    unfinished_game = reply.or_left_out(
        reply.numbers("The stones of a last game that was cut short."), None
    )


class PairReportSchema(OutcomeSchema):
    pair = reply.text("The pair that reported it.")


class FixtureSchema(OutcomeSchema, ClockFaceSchema):
    id = reply.text()
    number = reply.number()
    tournament = reply.text()
    stage = reply.number()
    group = reply.number(null=True)
    round = reply.number()
    slot = reply.text("Its slot in the stage's bracket.")
    chance = chance_field()
    table = reply.number("Where it is played, was, or is booked to be.", null=True)
    booked = reply.flag("`table` is only booked: the match waits for its date.")
    proposals = reply.many(ProposedDateSchema, "Dates that await the other pair.")
    scheduled_at = reply.text(null=True)
    status = reply.one_of(*MATCH_STATUSES)
    pairs = reply.list_of(fields.String())
    names = reply.list_of(
        fields.String(), "The pairs' names; if they have none, those of who played."
    )
    players = reply.many(PairPlayerSchema, "Who played, or is to play, by seat.")
    rules = fields.Nested(RulesSchema, required=True)
    vacas = fields.List(
        fields.Integer(),
        metadata={"description": "Vacas won, in a match that has them."},
    )
    report = fields.Nested(
        PairReportSchema, **reply.always("A result that awaits the other pair's word.", True)
    )
    reports = reply.many(PairReportSchema)
    disputed = reply.flag("A report differs from the other pair's, or from one that counted alone.")
    corrections = reply.number("How often a result that counted was changed.")
    substitutions = reply.many(SubstitutionSchema, "Changes of player after the first move.")
    annulled = reply.flag("The result counts for nobody: one pair's results are annulled.")
    draw_kept = reply.flag("The bracket follows an earlier result, with another winner.")
    unnamed = reply.numbers(
        "The sides whose players are not known yet, so that their names stand in."
    )


class StageHeadingSchema(Schema):
    stage = reply.number()
    format = reply.text()
    source = fields.Nested(SourceSchema, data_key="from", required=True, allow_none=True)
    status = reply.one_of("waiting", "running", "finished")
    name = reply.text(null=True)
    sources = reply.many(SourceSchema, "All its sources; `from` is the first.")
    carry = reply.flag("Its tables count the wins and losses that pairs brought along.")


class NamedPairSchema(Schema):
    pair = reply.text()
    name = reply.text()


class TournamentEventSchema(Schema):
    """The other members depend on the type."""

    class Meta:
        unknown = INCLUDE

    seq = reply.number()
    type = reply.text()
    at = reply.text()
    actor = fields.Raw(allow_none=True, metadata=about("Who caused it."))
