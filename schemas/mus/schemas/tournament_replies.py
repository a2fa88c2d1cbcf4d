"""What the API says of a tournament. These document the views; replies do not pass through them."""

from typing import Any, get_args

from marshmallow import INCLUDE, Schema, fields, validate

from mus.schemas.clocks import ClockFaceSchema
from mus.schemas.match import ProposedDateSchema, SubstitutionSchema
from mus.schemas.rules import RulesSchema, about
from mus.schemas.signup_terms import SignupTermsSchema
from mus.schemas.stages import SourceSchema, StageSchema
from mus.tournament.formats import FORMATS
from mus.tournament.standings.between_groups import RULES_BETWEEN_GROUPS
from mus.tournament.standings.fates import Ending, Fate
from mus.tournament.standings.reasons import LAST_RESORTS, WhySkipped
from mus.tournament.standings.tiebreaks import MEASURES

_PROGRESS = ("open", "running", "finished")
_MATCH_STATUSES = ("scheduled", "playing", "finished", "settled", "void")
_SECTIONS = {section: None for each in FORMATS.values() for section in each.sections}

_RULES = tuple(dict.fromkeys(("losses", "tier", *MEASURES, *LAST_RESORTS)))

_SCORE = "What decides the match, by side: its vacas if it has them, else its games."
_TOTAL_GAMES = "Games won over the whole match, by side."
_VACA_GAMES = "Games won in the current vaca, or the last. Without vacas, as `total_games`."


def _always(description: str, null: bool) -> dict[str, Any]:
    metadata = about(description) if description else {}
    return {"required": True, "allow_none": null, "metadata": metadata}


def _text(description: str = "", *, null: bool = False) -> fields.String:
    return fields.String(**_always(description, null))


def _number(description: str = "", *, null: bool = False) -> fields.Integer:
    return fields.Integer(**_always(description, null))


def _flag(description: str = "") -> fields.Boolean:
    return fields.Boolean(**_always(description, False))


def _one_of(*choices: str, description: str = "") -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **_always(description, False))


def _list(item: fields.Field[Any], description: str = "", *, null: bool = False) -> Any:
    return fields.List(item, **_always(description, null))


def _or_left_out(field: Any, default: object) -> Any:
    """Mark a field that is sent only if it differs from its default."""
    field.required, field.allow_none = False, False
    field.metadata = {**field.metadata, **({} if default is None else {"default": default})}
    return field


def _many(item: type[Schema], description: str = "") -> Any:
    return _list(fields.Nested(item), description)


def _numbers(description: str = "", *, null: bool = False) -> Any:
    return _list(fields.Integer(), description, null=null)


class DrawMadeSchema(Schema):
    stage = _number()
    round = _number("Null for the stage's own draw, which includes a first round.", null=True)


class TournamentSchema(Schema):
    id = _text()
    name = _text()
    status = _one_of(*_PROGRESS)
    seq = _number("How many events it has.")
    private = _flag()
    stages = _many(StageSchema)
    stages_drawn = _numbers("The stages that are drawn, and so can no longer change.")
    rules = fields.Nested(RulesSchema, required=True)
    tables = _number()
    draw = _one_of("random", "seeded", "protected")
    seed = _text(
        "The source of all its chance, in hex; null while a draw or redraw is awaited.", null=True
    )
    auto_advance = _flag()
    pair_count = _number("Pairs that have not withdrawn.")
    match_count = _number("Matches so far, void ones left out.")
    matches_decided = _number()
    archived = _flag()
    timezone = _text("In which its pages show dates.", null=True)
    association = _text("The association that holds it.", null=True)
    season = _text("The season that it counts towards.", null=True)
    weight = fields.Float(**_always("Multiplies that season's points.", True))
    redraws = _number("How many draws the organiser has taken back.")
    awaits_redraw = _flag("A draw was taken back, and nothing is drawn until the organiser asks.")
    earlier_seeds = _list(fields.String(), "The seeds that redraws have replaced, oldest first.")
    hand_draws = _many(DrawMadeSchema, "The draws that stand and were made by hand.")
    reporting = _one_of("both", "either", description="Whose report makes a result count.")
    signup = fields.Nested(SignupTermsSchema, **_always("The terms of sign-up.", True))
    starts_at = _text("When it is announced to begin, in UTC.", null=True)
    venue = _text("Where it is played.", null=True)
    description = _text("Plain text, in lines.", null=True)


class PairPlayerSchema(Schema):
    id = _text()
    name = _text()
    person = fields.String(
        allow_none=True,
        metadata={"description": "Only in an association's tournament. Null until it is known."},
    )


class PairOriginSchema(Schema):
    tournament = _text()
    name = _text("That tournament's.")
    pair = _text("Its id there.")
    place = _number("Its final rank there.")


class PairSchema(Schema):
    id = _text()
    number = _number("Its place in the order of entry.")
    name = _text()
    players = _many(PairPlayerSchema, "Empty until they are known.")
    former_players = _many(PairPlayerSchema, "Players who have been replaced.")
    club = _text(null=True)
    seed = _number(null=True)
    withdrawn = _flag()
    disqualified = _flag()
    annulled = _flag()
    reserve = fields.Nested(PairPlayerSchema, **_always("Its named substitute.", True))
    group = _number("The group that it was entered for before the draw.", null=True)
    qualified_from = fields.Nested(
        PairOriginSchema,
        metadata={"description": "Only if it qualified in a tournament that the caller may read."},
    )


class OutcomeSchema(Schema):
    winner = _number("A side: an index into the match's pairs.", null=True)
    score = _numbers(_SCORE)
    total_games = _numbers(_TOTAL_GAMES)
    vaca_games = _numbers(_VACA_GAMES)
    games = _numbers("As `total_games`; but as `vaca_games` in a listed match that is in play.")
    finished_games = _list(fields.List(fields.Integer()), "Each game's stones.", null=True)
    finished_vacas = _list(fields.List(fields.Integer()), "Each vaca's games.")
    absent = _numbers("The sides that gave a walkover.")
    unfinished_game = _or_left_out(_numbers("The stones of a last game that was cut short."), None)


class PairReportSchema(OutcomeSchema):
    pair = _text("The pair that reported it.")


class FixtureSchema(OutcomeSchema, ClockFaceSchema):
    id = _text()
    number = _number()
    tournament = _text()
    stage = _number()
    group = _number(null=True)
    round = _number()
    slot = _text("Its slot in the stage's bracket.")
    table = _number("Where it is played, was, or is booked to be.", null=True)
    booked = _flag("`table` is only booked: the match waits for its date.")
    proposals = _many(ProposedDateSchema, "Dates that await the other pair.")
    scheduled_at = _text(null=True)
    status = _one_of(*_MATCH_STATUSES)
    pairs = _list(fields.String())
    names = _list(fields.String(), "The pairs' names; if they have none, those of who played.")
    players = _many(PairPlayerSchema, "Who played, or is to play, by seat.")
    rules = fields.Nested(RulesSchema, required=True)
    vacas = fields.List(
        fields.Integer(),
        metadata={"description": "Vacas won, in a match that has them."},
    )
    report = fields.Nested(
        PairReportSchema, **_always("A result that awaits the other pair's word.", True)
    )
    reports = _many(PairReportSchema)
    disputed = _flag("A report differs from the other pair's, or from one that counted alone.")
    corrections = _number("How often a result that counted was changed.")
    substitutions = _many(SubstitutionSchema, "Changes of player after the first move.")
    annulled = _flag("The result counts for nobody: one pair's results are annulled.")
    draw_kept = _flag("The bracket follows an earlier result, with another winner.")
    unnamed = _numbers("The sides whose players are not known yet, so that their names stand in.")


class _StageHeadingSchema(Schema):
    stage = _number()
    format = _text()
    source = fields.Nested(SourceSchema, data_key="from", required=True, allow_none=True)
    status = _one_of("waiting", "running", "finished")
    name = _text(null=True)
    sources = _many(SourceSchema, "All its sources; `from` is the first.")
    carry = _flag("Its tables count the wins and losses that pairs brought along.")


class SlotFeedSchema(Schema):
    slot = _text()
    take = _one_of("winner", "loser")


class SlotSideSchema(Schema):
    kind = _one_of("pair", "bye", "undecided")
    pair = _text(null=True)
    name = _text(null=True)
    source = fields.Nested(SlotFeedSchema, data_key="from", required=True, allow_none=True)


class SlotSchema(Schema):
    slot = _text("Unique in its stage.")
    section = _one_of("main", *_SECTIONS)
    group = _number(null=True)
    level = _one_of("stage", "semifinal", "final", description="Which rules apply.")
    conditional = _flag("A reset: played only if the unbeaten pair loses the final.")
    status = _one_of(
        *_MATCH_STATUSES[:-1],
        "undecided",
        "bye",
        "empty",
        description="Its match's status; or why it has none: `empty` means that nobody comes.",
    )
    match = _text(null=True)
    table = _number(null=True)
    scheduled_at = _text(null=True)
    sides = _many(SlotSideSchema)
    score = _numbers(_SCORE, null=True)
    total_games = _numbers(_TOTAL_GAMES, null=True)
    vaca_games = _numbers(_VACA_GAMES, null=True)
    games = _numbers("As `total_games`.", null=True)
    winner = _number(null=True)
    absent = _numbers()
    draw_kept = _flag("The bracket follows an earlier result of this match.")


class BracketRoundSchema(Schema):
    round = _number()
    rematches = _number("In Swiss and ceros, how many could not be avoided.")
    slots = _many(SlotSchema)


class NamedPairSchema(Schema):
    pair = _text()
    name = _text()


class BracketGroupSchema(Schema):
    group = _number()
    pairs = _many(NamedPairSchema, "In the order of the draw.")


class BracketStageSchema(_StageHeadingSchema):
    draw_kept = _flag("It stands as drawn, although its source's outcome has changed.")
    groups = _many(BracketGroupSchema)
    rounds = _many(BracketRoundSchema)


class BracketSchema(Schema):
    status = _one_of(*_PROGRESS)
    stages = _many(BracketStageSchema)


class RankingStepSchema(Schema):
    rule = _one_of(*_RULES, *RULES_BETWEEN_GROUPS)
    among = _number("How many pairs were compared.")
    level = _or_left_out(_number("How many of them are still level, this pair included."), 1)
    figure = _or_left_out(_number("The pair's figure under the rule."), None)
    matches = _or_left_out(_number("What `figure` is divided by, between groups."), None)
    why = _or_left_out(_one_of(*get_args(WhySkipped), description="Why it was skipped."), None)


class LastRoundSchema(Schema):
    round = _number()
    slot = _text(null=True)
    match = _text(null=True)
    how = _one_of(
        *get_args(Ending), description="`draw_kept`: the bracket goes against the match's result."
    )


class CycleRecordSchema(Schema):
    tier = _number()
    won = _number()
    lost = _number()
    moved_to = _number("The tier that the pair was traded to after the cycle.", null=True)


class CarriedSchema(Schema):
    won = _number()
    lost = _number()


class StandingsRowSchema(NamedPairSchema):
    rank = _number()
    played = _number()
    won = _number()
    lost = _number()
    byes = _number()
    games_won = _number()
    games_lost = _number()
    stones_won = _number()
    stones_lost = _number()
    points = _number("By the stage's `points`; without them, its wins.")
    games_in_defeats = _or_left_out(_number("If ranked by: games won in lost matches."), None)
    stones_in_defeats = _or_left_out(
        _number("If ranked by: stones scored in the lost games of lost matches."), None
    )
    cycles = _or_left_out(_many(CycleRecordSchema, "In tiers: each cycle so far."), [])
    decided_by = _one_of(*_RULES, "round_of_exit", "annulled")
    measure = _number("The pair's figure under that rule.", null=True)
    among = _number(
        "How many pairs the rule compared; with round_of_exit, how many share the rank."
    )
    withdrawn = _flag()
    next_stage = _number("The stage that the pair went on to.", null=True)
    place = _number(
        "`rank`; but null while the pair is still in, or its group has no result.", null=True
    )
    reasons = _or_left_out(
        _many(RankingStepSchema, "If asked for, in groups and Swiss: every rule tried, in order."),
        [],
    )
    fate = _one_of(
        *get_args(Fate), description="`waiting`: for a later stage that may take it, or on a tie."
    )
    last_round = fields.Nested(
        LastRoundSchema, metadata=about("Where its run in an elimination or ceros ended.")
    )
    byes_pending = _or_left_out(_number("Byes that will count when the round ends."), 0)
    rounds_missed = _or_left_out(
        _number("Rounds lost by coming late or leaving, in Swiss and ceros."), 0
    )
    stones_complete = _or_left_out(
        _flag("False if one of its results was entered without stones."), True
    )
    annulled = _or_left_out(_flag("Its results in this stage are annulled."), False)
    draw_kept = _or_left_out(
        _flag("The bracket goes against the result of one of its matches."), False
    )
    points_carried = fields.Integer(
        metadata=about("The part of `points` that `carried` is worth, if any.")
    )
    carried = fields.Nested(
        CarriedSchema, metadata=about("The part of `won` and `lost` that came from its source.")
    )


class StandingsGroupSchema(Schema):
    group = _number()
    rows = _many(StandingsRowSchema)


class ComparedPairSchema(NamedPairSchema):
    group = _number()
    reasons = _many(RankingStepSchema)


class PlaceComparisonSchema(Schema):
    place = _number("In the groups, leaving out pairs that have withdrawn.")
    qualifying = _number("How many of these pairs go on, from the top.")
    rows = _many(ComparedPairSchema, "Best first.")


class FullTieSchema(Schema):
    group = _number("Null for pairs in the same place of different groups.", null=True)
    place = _number("The best place that they tie for.")
    pairs = _list(fields.String(), "In the organiser's order, once it is decided.")
    decided = _flag()
    waiting = _flag("The stage cannot end until the organiser has put them in order.")


class PodiumPlaceSchema(NamedPairSchema):
    rank = _number()


class StandingsStageSchema(_StageHeadingSchema):
    ties = _or_left_out(
        _many(FullTieSchema, "The ties that the organiser must or may put in order, or has."), []
    )
    groups = _many(StandingsGroupSchema)
    between_groups = _or_left_out(
        _many(PlaceComparisonSchema, "If asked for: the place of which only some pairs go on."), []
    )
    podium = _or_left_out(
        _many(PodiumPlaceSchema, "Ranks 1 to 3 of a finished stage whose winner goes nowhere."), []
    )
    qualifiers_kept = _flag("A later stage stands as drawn, although these tables have changed.")


class FinalPlaceSchema(NamedPairSchema):
    rank = _number()
    stage = _number("The stage that gave the pair its place.")
    reasons = _or_left_out(
        _many(RankingStepSchema, "If asked for: what told it from equal places of other groups."),
        [],
    )


class StandingsSchema(Schema):
    status = _one_of(*_PROGRESS)
    stages = _many(StandingsStageSchema)
    final = _many(FinalPlaceSchema, "Empty until the tournament is finished.")


class TournamentEventSchema(Schema):
    """The other members depend on the type."""

    class Meta:
        unknown = INCLUDE

    seq = _number()
    type = _text()
    at = _text()
    actor = fields.Raw(allow_none=True, metadata=about("Who caused it."))


class _EffortSchema(Schema):
    pairs = _number()
    matches = _number()
    most_matches = _number("More than `matches` where the results decide.")
    rounds = _number("For ceros, an estimate.")
    minutes = _number("An estimate of the playing time, from the tables and a match's length.")


class StagePlanSchema(_EffortSchema):
    stage = _number()
    format = _text()
    groups = _numbers("The size of each group.")
    qualifiers = _number()


class PlanProblemSchema(Schema):
    code = _text()
    detail = _text()


class PlanSchema(_EffortSchema):
    tables = _number("Those that `minutes` reckons with; 0 means as many as are needed.")
    stages = _many(StagePlanSchema)
    problem = fields.Nested(
        PlanProblemSchema, **_always("Why it could not start with this many pairs.", True)
    )
