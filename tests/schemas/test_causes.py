import pytest
from marshmallow.validate import Length, OneOf, Range

from mus.schemas.causes import Invalid
from mus.schemas.commands import CommandSchema
from mus.schemas.loading import load
from mus.schemas.tournament import NewPairSchema, NewTournamentSchema


def staged(**options):
    return {"name": "Cup", "stages": [{"format": "round_robin", **options}]}


@pytest.mark.parametrize(
    ("schema", "data", "path", "field", "missing", "constraint"),
    [
        (NewTournamentSchema, {}, "name", "name", True, Length),
        (NewTournamentSchema, staged(legs=99), "stages[0].legs", "legs", False, Range),
        (NewTournamentSchema, staged(groups=0), "stages[0].groups", "groups", False, Range),
        (
            NewTournamentSchema,
            staged(**{"from": {"take": "all"}}),
            "stages[0].from.take",
            "take",
            False,
            OneOf,
        ),
        (NewTournamentSchema, staged(colour=1), "stages[0].colour", "colour", False, type(None)),
        (NewPairSchema, {"players": ["Ane", None]}, "players[1]", "players", True, Length),
        (NewPairSchema, {"players": ["Ane", " "]}, "players[1]", "players", False, Length),
        (CommandSchema, {"type": "bet"}, "stones", "stones", True, Range),
        (CommandSchema, [], "", "", False, type(None)),
    ],
)
def test_a_cause_names_its_field_and_what_that_is_held_to(
    schema, data, path, field, missing, constraint
):
    with pytest.raises(Invalid) as refused:
        load(schema, data)
    (cause,) = refused.value.causes
    assert (cause.path, cause.field, cause.missing) == (path, field, missing)
    assert type(cause.constraint) is constraint
