"""Results of past years, imported from a file."""

from marshmallow import Schema, fields, validate

from mus.schemas.queries import DryRunQuery, Query
from mus.schemas.rules import about


class ResultChoicesQuery(Query):
    date_order = fields.String(
        validate=validate.OneOf(["dmy", "mdy", "ymd"]),
        metadata=about("The order of day, month and year, where the file does not show it."),
    )
    score_order = fields.String(
        validate=validate.OneOf(["day_first", "month_first"]),
        metadata=about("For scores turned into dates: whether 3-1 became 3 January or 1 March."),
    )


class ResultsImportQuery(DryRunQuery, ResultChoicesQuery):
    skip_unreadable = fields.Boolean(
        load_default=False,
        metadata=about("List the rows that cannot be read, and import the others."),
    )


class ListedResultSchema(Schema):
    sheet = fields.String(required=True, allow_none=True)
    row = fields.Integer(required=True)
    day = fields.Date(required=True)
    tournament = fields.String(required=True)
    sides = fields.List(fields.List(fields.String()), required=True)
    games = fields.List(fields.Integer(), required=True)
    walkover = fields.Boolean(required=True)


class UnreadableRowSchema(Schema):
    sheet = fields.String(required=True, allow_none=True)
    row = fields.Integer(required=True)
    code = fields.String(required=True)
    detail = fields.String(required=True)


class ResultColumnSchema(Schema):
    column = fields.String(required=True, metadata=about("Its letter."))
    heading = fields.String(required=True, allow_none=True)
    role = fields.String(metadata=about("Absent if the column is ignored."))


class RowAsideSchema(Schema):
    row = fields.Integer(required=True)
    reason = fields.String(required=True, validate=validate.OneOf(["title", "header", "note"]))


class SheetReadingSchema(Schema):
    sheet = fields.String(required=True, allow_none=True)
    header_row = fields.Integer(required=True, allow_none=True)
    columns = fields.List(fields.Nested(ResultColumnSchema), required=True)
    ignored_columns = fields.List(fields.Nested(ResultColumnSchema), required=True)
    skipped_rows = fields.List(fields.Nested(RowAsideSchema), required=True)


class ResultsReadingSchema(Schema):
    format = fields.String(required=True)
    encoding = fields.String(required=True, allow_none=True)
    separator = fields.String(required=True, allow_none=True)
    date_order = fields.String(required=True, allow_none=True)
    score_order = fields.String(required=True, allow_none=True)
    sheets = fields.List(fields.Nested(SheetReadingSchema), required=True)
    ignored_sheets = fields.List(fields.String(), required=True)


class TournamentPreviewSchema(Schema):
    name = fields.String(required=True)
    day = fields.Date(required=True)
    results = fields.Integer(required=True)
    new = fields.Boolean(required=True, metadata=about("False if an earlier import made it."))


class ImportOutcomeSchema(Schema):
    number = fields.Integer(
        required=True, allow_none=True, metadata=about("The import's; null if nothing was stored.")
    )
    added = fields.Integer(required=True)
    already_imported = fields.Integer(required=True)
    unreadable = fields.List(fields.Nested(UnreadableRowSchema), required=True)
    reading = fields.Nested(ResultsReadingSchema, required=True)
    tournaments = fields.List(fields.Nested(TournamentPreviewSchema), metadata=about("Dry run."))
    items = fields.List(
        fields.Nested(ListedResultSchema), metadata=about("Dry run: the first 100 new results.")
    )
    resembling = fields.List(
        fields.Nested(ListedResultSchema),
        metadata=about("Dry run: up to 100 new results that look like corrections of held ones."),
    )


class PastImportSchema(Schema):
    number = fields.Integer(required=True)
    at = fields.String(required=True)
    results = fields.Integer(required=True)
    tournaments = fields.Integer(required=True)
    names = fields.List(fields.String(), required=True, metadata=about("Its first tournaments."))
    taken_back = fields.Boolean(required=True)
