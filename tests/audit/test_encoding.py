import pytest
from msgspec import Struct

from mus.audit.chain import BrokenHistory, Record, framed
from mus.audit.encoding import Codec, type_name
from mus.rules import events as match_events
from mus.tournament import events as tournament_events


class BetMade(Struct):
    seat: int
    stones: int


CODEC = Codec(
    [BetMade],
    {
        "bet_made": [
            lambda body: {"player": body["player"], "stones": 2},
            lambda body: {"seat": body["player"] - 1, "stones": body["stones"]},
        ]
    },
)


def stored(kind, schema, body):
    return Record("f1", 7, kind, schema, "", "", b"", body, b"")


def test_every_older_schema_is_upcast_on_read():
    bodies = ['{"player":1}', '{"player":1,"stones":2}', '{"seat":0,"stones":2}']
    for schema, body in enumerate(bodies, 1):
        assert CODEC.decode(stored("bet_made", schema, body)) == BetMade(0, 2)
    assert CODEC.encode(BetMade(0, 2)) == ("bet_made", 3, bodies[2])


@pytest.mark.parametrize(
    "record",
    [stored("bet_made", 4, "{}"), stored("new_thing", 1, "{}"), stored("bet_made", 3, "{")],
)
def test_an_event_that_cannot_be_read_is_never_skipped(record):
    with pytest.raises(BrokenHistory, match="event 7 of f1"):
        CODEC.decode(record)


def test_no_two_kinds_of_event_share_a_name():
    kinds = match_events.EVENT_TYPES + tournament_events.EVENT_TYPES
    assert len({type_name(kind) for kind in kinds}) == len(kinds)


def test_moving_a_byte_between_fields_changes_what_is_hashed():
    assert framed(b"ab", b"c") != framed(b"a", b"bc")
