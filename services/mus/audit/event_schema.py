"""A program: prints the JSON Schema of every event, which is kept as schemas/events.json."""

import ast
import inspect
import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from mus.audit.encoding import ASSOCIATION_CODEC, MATCH_CODEC, TOURNAMENT_CODEC, Codec
from mus.rules.text import Json

CODECS: dict[str, Codec[Any]] = {
    "match_event": MATCH_CODEC,
    "tournament_event": TOURNAMENT_CODEC,
    "association_event": ASSOCIATION_CODEC,
}


def event_schema() -> Json:
    kinds = [kind for codec in CODECS.values() for kind in codec.labels]
    structs = list(dict.fromkeys(_structs_in(msgspec.inspect.multi_type_info(kinds))))
    references, bodies = msgspec.json.schema_components(structs)
    reference_of = dict(zip(structs, references, strict=True))
    for struct, reference in reference_of.items():
        _describe(bodies[reference["$ref"].rpartition("/")[2]], struct)
    streams = {name: _one_of(codec, reference_of) for name, codec in CODECS.items()}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An event of Mus",
        "description": "An export's `event` line, with its `body` parsed from JSON.",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in streams],
        "$defs": streams | dict(sorted(bodies.items())),
    }


def _one_of(codec: Codec[Any], reference_of: dict[Any, Json]) -> Json:
    """The events of one kind of stream, told apart by their type and schema version."""
    return {
        "type": "object",
        "required": ["type", "schema", "body"],
        "oneOf": [
            {
                "properties": {
                    "type": {"const": name},
                    "schema": {"const": version},
                    "body": reference_of[kind],
                }
            }
            for kind, (name, version) in sorted(codec.labels.items(), key=lambda each: each[1])
        ],
    }


def _structs_in(parts: Sequence[object]) -> Iterator[type[msgspec.Struct]]:
    """Every struct that these descriptions of types mention, at any depth."""
    for part in parts:
        if isinstance(part, msgspec.inspect.StructType):
            yield part.cls
        if isinstance(part, tuple):
            yield from _structs_in(part)
        elif isinstance(part, msgspec.inspect.Type | msgspec.inspect.Field):
            yield from _structs_in(msgspec.structs.astuple(part))


def _describe(schema: Json, struct: type[msgspec.Struct]) -> None:
    """Add the docstrings of the fields, which Python does not keep, and unwrap the class's."""
    if "description" in schema:
        schema["description"] = " ".join(schema["description"].split())
    (definition,) = ast.parse(inspect.getsource(struct)).body
    parts = schema["properties"].values() if "properties" in schema else schema["prefixItems"]
    fields = dict(zip(struct.__struct_fields__, parts, strict=True))
    for statements in pairwise(ast.iter_child_nodes(definition)):
        match statements:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                fields[name]["description"] = " ".join(text.split())


if __name__ == "__main__":
    print(json.dumps(event_schema(), indent=1))
