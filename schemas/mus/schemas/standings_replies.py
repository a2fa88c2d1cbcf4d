"""What the API says of a tournament's standings and final ranking."""

from typing import get_args

from marshmallow import Schema, fields

from mus.schemas import reply_fields as reply
from mus.schemas.rules import about
from mus.schemas.tournament_replies import PROGRESS, NamedPairSchema, StageHeadingSchema
from mus.tournament.standings.between_groups import RULES_BETWEEN_GROUPS
from mus.tournament.standings.fates import Ending, Fate
from mus.tournament.standings.reasons import LAST_RESORTS, WhySkipped
from mus.tournament.standings.tiebreaks import MEASURES

_RULES = tuple(dict.fromkeys(("losses", "tier", *MEASURES, *LAST_RESORTS)))


class RankingStepSchema(Schema):
    rule = reply.one_of(*_RULES, *RULES_BETWEEN_GROUPS)
    among = reply.number("How many pairs were compared.")
    level = reply.or_left_out(
        reply.number("How many of them are still level, this pair included."), 1
    )
    figure = reply.or_left_out(reply.number("The pair's figure under the rule."), None)
    matches = reply.or_left_out(reply.number("What `figure` is divided by, between groups."), None)
    why = reply.or_left_out(
        reply.one_of(*get_args(WhySkipped), description="Why it was skipped."), None
    )


class LastRoundSchema(Schema):
    round = reply.number()
    slot = reply.text(null=True)
    match = reply.text(null=True)
    how = reply.one_of(
        *get_args(Ending), description="`draw_kept`: the bracket goes against the match's result."
    )


class CycleRecordSchema(Schema):
    tier = reply.number()
    won = reply.number()
    lost = reply.number()
    moved_to = reply.number("The tier that the pair was traded to after the cycle.", null=True)


class CarriedSchema(Schema):
    won = reply.number()
    lost = reply.number()


class StandingsRowSchema(NamedPairSchema):
    rank = reply.number()
    played = reply.number()
    won = reply.number()
    lost = reply.number()
    byes = reply.number()
    games_won = reply.number()
    games_lost = reply.number()
    stones_won = reply.number()
    stones_lost = reply.number()
    points = reply.number("By the stage's `points`; without them, its wins.")
    games_in_defeats = reply.or_left_out(
        reply.number("If ranked by: games won in lost matches."), None
    )
    stones_in_defeats = reply.or_left_out(
        reply.number("If ranked by: stones scored in the lost games of lost matches."), None
    )
    cycles = reply.or_left_out(reply.many(CycleRecordSchema, "In tiers: each cycle so far."), [])
    decided_by = reply.one_of(*_RULES, "round_of_exit", "annulled")
    measure = reply.number("The pair's figure under that rule.", null=True)
    among = reply.number(
        "How many pairs the rule compared; with round_of_exit, how many share the rank."
    )
    withdrawn = reply.flag()
    next_stage = reply.number("The stage that the pair went on to.", null=True)
    place = reply.number(
        "`rank`; but null while the pair is still in, or its group has no result.", null=True
    )
    reasons = reply.or_left_out(
        reply.many(
            RankingStepSchema, "If asked for, in groups and Swiss: every rule tried, in order."
        ),
        [],
    )
    fate = reply.one_of(
        *get_args(Fate), description="`waiting`: for a later stage that may take it, or on a tie."
    )
    last_round = fields.Nested(
        LastRoundSchema, metadata=about("Where its run in an elimination or ceros ended.")
    )
    byes_pending = reply.or_left_out(reply.number("Byes that will count when the round ends."), 0)
    rounds_missed = reply.or_left_out(
        reply.number("Rounds lost by coming late or leaving, in Swiss and ceros."), 0
    )
    stones_complete = reply.or_left_out(
        reply.flag("False if one of its results was entered without stones."), True
    )
    annulled = reply.or_left_out(reply.flag("Its results in this stage are annulled."), False)
    draw_kept = reply.or_left_out(
        reply.flag("The bracket goes against the result of one of its matches."), False
    )
    points_carried = fields.Integer(
        metadata=about("The part of `points` that `carried` is worth, if any.")
    )
    carried = fields.Nested(
        CarriedSchema, metadata=about("The part of `won` and `lost` that came from its source.")
    )


class StandingsGroupSchema(Schema):
    group = reply.number()
    rows = reply.many(StandingsRowSchema)


class ComparedPairSchema(NamedPairSchema):
    group = reply.number()
    reasons = reply.many(RankingStepSchema)


class PlaceComparisonSchema(Schema):
    place = reply.number("In the groups, leaving out pairs that have withdrawn.")
    qualifying = reply.number("How many of these pairs go on, from the top.")
    rows = reply.many(ComparedPairSchema, "Best first.")


class FullTieSchema(Schema):
    group = reply.number("Null for pairs in the same place of different groups.", null=True)
    place = reply.number("The best place that they tie for.")
    pairs = reply.list_of(fields.String(), "In the organiser's order, once it is decided.")
    decided = reply.flag()
    waiting = reply.flag("The stage cannot end until the organiser has put them in order.")


class PodiumPlaceSchema(NamedPairSchema):
    rank = reply.number()


class StandingsStageSchema(StageHeadingSchema):
    ties = reply.or_left_out(
        reply.many(FullTieSchema, "The ties that the organiser must or may put in order, or has."),
        [],
    )
    groups = reply.many(StandingsGroupSchema)
    between_groups = reply.or_left_out(
        reply.many(
            PlaceComparisonSchema, "If asked for: the place of which only some pairs go on."
        ),
        [],
    )
    podium = reply.or_left_out(
        reply.many(
            PodiumPlaceSchema, "Ranks 1 to 3 of a finished stage whose winner goes nowhere."
        ),
        [],
    )
    qualifiers_kept = reply.flag(
        "A later stage stands as drawn, although these tables have changed."
    )


class FinalPlaceSchema(NamedPairSchema):
    rank = reply.number()
    stage = reply.number("The stage that gave the pair its place.")
    reasons = reply.or_left_out(
        reply.many(
            RankingStepSchema, "If asked for: what told it from equal places of other groups."
        ),
        [],
    )


class StandingsSchema(Schema):
    status = reply.one_of(*PROGRESS)
    stages = reply.many(StandingsStageSchema)
    final = reply.many(FinalPlaceSchema, "Empty until the tournament is finished.")
