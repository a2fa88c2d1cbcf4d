"""What the API says of a plan: how many matches, rounds and minutes it would take."""

from marshmallow import Schema, fields

from mus.schemas import reply_fields as reply


class _EffortSchema(Schema):
    pairs = reply.number()
    matches = reply.number()
    most_matches = reply.number("More than `matches` where the results decide.")
    rounds = reply.number("For ceros, an estimate.")
    minutes = reply.number("An estimate of the playing time, from the tables and a match's length.")


class StagePlanSchema(_EffortSchema):
    stage = reply.number()
    format = reply.text()
    groups = reply.numbers("The size of each group.")
    qualifiers = reply.number()


class PlanProblemSchema(Schema):
    code = reply.text()
    detail = reply.text()


class PlanSchema(_EffortSchema):
    tables = reply.number("Those that `minutes` reckons with; 0 means as many as are needed.")
    stages = reply.many(StagePlanSchema)
    problem = fields.Nested(
        PlanProblemSchema, **reply.always("Why it could not start with this many pairs.", True)
    )
