import gzip
import json
from pathlib import Path

import pytest

from tests.upgrades.compatibility import breaks

CURRENT = (Path(__file__).parents[2] / "schemas" / "openapi.json").read_text()
BASELINES = sorted(Path(__file__).parent.glob("releases/*/openapi.json.gz"))
GONE = object()
ONLY_OF_NEW_THINGS = (
    # A plan is given back as it was sent, so `from` is a list only where its organiser sent one.
    ".stages[].from has another type",
    # It is null only for a mirror, whose history this server's key must not vouch for.
    "GET /api/v1/tournaments/*/audit: 200.receipt has another type",
)
EXCUSED = {"1.0.0": ONLY_OF_NEW_THINGS}


def changed(place, value):
    """Today's document with one value set, or taken out."""
    document = node = json.loads(CURRENT)
    *steps, last = place.replace("#", "components schemas ").split()
    for step in steps:
        node = node[step]
    if value is GONE:
        del node[last]
    else:
        node[last] = value
    return document


def test_no_client_of_an_earlier_release_is_broken():
    assert BASELINES
    for baseline in BASELINES:
        then = json.loads(gzip.decompress(baseline.read_bytes()))
        found = breaks(then, json.loads(CURRENT))
        excused = EXCUSED.get(baseline.parent.name, ())
        assert [each for each in found if not each.endswith(excused)] == []


@pytest.mark.parametrize(
    ("place", "value", "finding"),
    [
        ("paths /api/v1/key", GONE, "GET /api/v1/key is gone"),
        ("paths /api/v1/key get security", [{"token": []}], "authorising"),
        ("paths /api/v1/tournaments get parameters", [], "query limit is gone"),
        ("paths /api/v1/tournaments post responses 201", GONE, "201 is gone"),
        ("#NewTournament required", ["name", "tables"], "body.tables is now required"),
        ("#NewTournament properties private", GONE, "body.private is gone"),
        ("#NewTournament properties name maxLength", 50, "body.name has tighter bounds"),
        ("#NewTournament properties draw enum", ["random"], "body.draw takes fewer values"),
        ("#Command properties seat type", "string", "body.seat has another type"),
        ("#Match properties stones", GONE, "200.stones is gone"),
        ("#Match properties seq type", ["integer", "null"], "200.seq may be of another type"),
        ("#Problem required", [], "404.code may be missing"),
    ],
)
def test_a_change_that_breaks_a_client_is_found(place, value, finding):
    assert finding in "\n".join(breaks(json.loads(CURRENT), changed(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("#NewTournament properties colour", {"type": "string"}),
        ("#NewTournament properties name maxLength", 500),
        ("#Match properties weather", {"type": "string"}),
    ],
)
def test_an_addition_breaks_nobody(place, value):
    assert list(breaks(json.loads(CURRENT), changed(place, value))) == []
