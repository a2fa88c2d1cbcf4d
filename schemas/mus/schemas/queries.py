"""Query strings. Unknown parameters are ignored, since displays add their own to beat caches."""

from marshmallow import EXCLUDE, Schema, fields, validate

from mus.schemas.fields import Id

MATCH_STATUSES = ("scheduled", "playing", "finished", "settled", "void")


class Query(Schema):
    class Meta:
        unknown = EXCLUDE


class FreshQuery(Query):
    fresh = fields.Boolean(
        load_default=False,
        metadata={"description": "Wait until the workers have been through all written so far."},
    )


class MomentQuery(Query):
    at = fields.Integer(
        validate=validate.Range(0, 2**31 - 1),
        metadata={"description": "An earlier moment, as a `seq` of this match or tournament."},
    )


class StandingsQuery(MomentQuery):
    reasons = fields.Boolean(
        load_default=False,
        metadata={"description": "Add the rules that were tried for each place."},
    )


class PageQuery(Query):
    limit = fields.Integer(load_default=100, validate=validate.Range(1, 1000))
    cursor = fields.String(
        validate=validate.Regexp(r"^[0-9]{1,9}$", error="Must be the `next` of an earlier page."),
        metadata={"description": "The `next` of the page before."},
    )


class FixtureQuery(PageQuery, MomentQuery):
    status = fields.String(validate=validate.OneOf(MATCH_STATUSES))
    pair = Id(metadata={"description": "Only this pair's matches."})
    stage = fields.Integer(validate=validate.Range(min=1))
    round = fields.Integer(validate=validate.Range(min=1))
    table = fields.Integer(
        validate=validate.Range(min=1),
        metadata={"description": "Only the matches that are, or were, at this table."},
    )


class TournamentQuery(PageQuery):
    status = fields.String(validate=validate.OneOf(("open", "running", "finished")))
    q = fields.String(
        validate=validate.Length(max=200),
        metadata={"description": "Words that the name holds, whatever their case and accents."},
    )
    archived = fields.Boolean(metadata={"description": "List archived tournaments too."})


class DryRunQuery(Query):
    dry_run = fields.Boolean(
        load_default=False, metadata={"description": "Show what would happen, and store nothing."}
    )


def column_choice(role: str) -> fields.String:
    about = f"The column to take as {role}, by its letter or its heading."
    return fields.String(validate=validate.Length(max=200), metadata={"description": about})


class ListChoicesQuery(Query):
    reserve = column_choice("the pair's reserve")
    group = column_choice("the pair's group")
    club = column_choice("the pair's club")
    without_players = fields.Boolean(
        metadata={"description": "Let a pair be listed by its name alone, as a bar's."}
    )


class ImportQuery(DryRunQuery, ListChoicesQuery):
    skip_entered = fields.Boolean(
        load_default=False, metadata={"description": "Enter only the pairs that are new."}
    )
