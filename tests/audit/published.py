"""The files that are published for other people's verifiers."""

import json
from pathlib import Path

import jsonschema_rs

SCHEMAS = Path(__file__).parents[2] / "schemas"
EVENT_SCHEMA = json.loads((SCHEMAS / "events.json").read_text(encoding="utf-8"))


def misfits(events):
    """The events, each a type, a schema version and a body, that the schema refuses."""
    validator = jsonschema_rs.validator_for(EVENT_SCHEMA)
    parsed = ({"type": kind, "schema": n, "body": json.loads(body)} for kind, n, body in events)
    return [event for event in parsed if not validator.is_valid(event)]
