"""Read the tournaments that release 1.0.0 left in tournaments/. Never edit those files."""

import gzip
import json
from functools import reduce
from pathlib import Path

import msgspec

from mus.audit.bundle import EventLine
from mus.audit.encoding import TOURNAMENT_CODEC
from mus.tournament.decider import evolve

FOLDER = Path(__file__).parent / "tournaments"
MOMENTS = ("half", "finished")


def export_of(moment, name):
    return _unpacked(FOLDER / moment / f"{name}.jsonl.gz").splitlines()


def answers_of(moment):
    """For each tournament by name: its `tournament`, `standings` and `bracket` in the API."""
    return json.loads(_unpacked(FOLDER / moment / "answers.json.gz"))


def events_of(moment, name):
    """The events of the tournament's own stream."""
    header, *lines = map(json.loads, export_of(moment, name))
    own = (x for x in lines if x["kind"] == "event" and x["stream"] == header["scope"])
    return [TOURNAMENT_CODEC.decode(msgspec.convert(line, EventLine).record()) for line in own]


def state_of(moment, name):
    return reduce(evolve, events_of(moment, name), None)


def _unpacked(file):
    return gzip.decompress(file.read_bytes()).decode()
