"""The published schema of events. tests/upgrades also holds a new event of each type to it."""

import gzip
import json
from pathlib import Path

import jsonschema_rs
import pytest

from mus.audit import encoding
from mus.audit.event_schema import CODECS, event_schema
from tests.audit.published import EVENT_SCHEMA, misfits

RELEASES = Path(__file__).parents[1] / "upgrades" / "releases"


def test_the_published_schema_is_up_to_date():
    assert json.loads(json.dumps(event_schema())) == EVENT_SCHEMA, "run `make event-schema`"
    jsonschema_rs.meta.validate(EVENT_SCHEMA)


def test_it_covers_every_kind_of_stream():
    codecs = {each for each in vars(encoding).values() if isinstance(each, encoding.Codec)}
    assert codecs == set(CODECS.values())


def test_every_event_that_a_release_exported_fits():
    files = RELEASES.glob("*/*.jsonl.gz")
    lines = [
        json.loads(line)
        for f in files
        for line in gzip.decompress(f.read_bytes()).split(b"\n")
        if line
    ]
    events = [(e["type"], e["schema"], e["body"]) for e in lines if e["kind"] == "event"]
    assert events
    assert not misfits(events)


@pytest.mark.parametrize(
    ("kind", "version", "body", "fits"),
    [
        ("bet_made", 1, {"seat": 0, "round": "grande", "stones": 2}, True),
        ("bet_made", 1, {"seat": 0, "round": "grande"}, False),
        ("bet_made", 1, {"seat": 0, "round": "grande", "stones": "2"}, False),
        ("bet_made", 1, {"seat": 0, "round": "media", "stones": 2}, False),
        ("bet_made", 2, {"seat": 0, "round": "grande", "stones": 2}, False),
        ("bet_lost", 1, {"seat": 0, "round": "grande", "stones": 2}, False),
    ],
)
def test_it_refuses_what_is_no_event(kind, version, body, fits):
    assert (not misfits([(kind, version, json.dumps(body))])) is fits
