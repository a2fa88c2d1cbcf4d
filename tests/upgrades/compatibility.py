"""What a newer OpenAPI document breaks for a client that was written against an older one.

A request that was valid must stay valid. A reply must keep its fields and their types; it may gain
fields, and an enumeration may gain values.
"""

import math
import re

_METHODS = ("get", "put", "post", "patch", "delete")
_FLOORS = ("minimum", "minLength", "minItems")
_CEILINGS = ("maximum", "maxLength", "maxItems")
_ANY_TYPE = {"object", "array", "string", "integer", "number", "boolean", "null"}


def breaks(old, new):
    before, after = _operations(old), _operations(new)
    for name, operation in before.items():
        if name in after:
            yield from (f"{name}: {each}" for each in _operation(operation, after[name]))
        else:
            yield f"{name} is gone"


def _operations(document):
    return {
        f"{method.upper()} {re.sub(r'{[^}]*}', '*', path)}": _inlined(item[method], document)
        for path, item in document["paths"].items()
        for method in _METHODS
        if method in item
    }


def _inlined(node, document):
    if isinstance(node, list):
        return [_inlined(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    inlined = {key: _inlined(value, document) for key, value in node.items() if key != "$ref"}
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return _inlined(document["components"][kind][name], document) | inlined
    return inlined


def _operation(old, new):
    if any(way not in new["security"] for way in old["security"]):
        yield "a way of authorising is gone"
    if old["operationId"] != new["operationId"]:
        yield "its operationId has changed"
    yield from _request("parameters", _parameters(old), _parameters(new))
    body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
    if new_body.get("required") and not body.get("required"):
        yield "a body is now required"
    yield from _contents("body", body, new_body, _request)
    for status, reply in old["responses"].items():
        if status in new["responses"]:
            yield from _contents(status, reply, new["responses"][status], _reply)
        elif int(status) < 400:
            yield f"{status} is gone"


def _parameters(operation):
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _contents(where, old, new, compare):
    for media, content in old.get("content", {}).items():
        if media in new.get("content", {}):
            yield from compare(where, content["schema"], new["content"][media]["schema"])
        else:
            yield f"{where} as {media} is gone"


def _request(where, old, new):
    yield from _each_fits_one(where, old, new, lambda was, now: _accepted(where, was, now))


def _reply(where, old, new):
    yield from _each_fits_one(where, new, old, lambda now, was: _understood(where, was, now))


def _each_fits_one(where, sent, taken, compare):
    for form in _forms(sent):
        alike = [other for other in _forms(taken) if _types(form) & _types(other)]
        found = [list(compare(form, other)) for other in alike]
        yield from min(found, key=len, default=[f"{where} has another type"])


def _accepted(where, old, new):
    if not _types(old) <= _types(new):
        yield f"{where} takes fewer types"
    if "enum" in new and any(value not in new["enum"] for value in old.get("enum", [...])):
        yield f"{where} takes fewer values"
    if _is_narrower(old, new):
        yield f"{where} has tighter bounds"
    for name in set(new.get("required", ())) - set(old.get("required", ())):
        yield f"{where}.{name} is now required"
    yield from _parts(where, old, new, _request)


def _understood(where, old, new):
    if not _types(new) <= _types(old):
        yield f"{where} may be of another type"
    if "enum" in new and any(value not in new["enum"] for value in old.get("enum", ())):
        yield f"{where} has lost a value"
    for name in set(old.get("required", ())) - set(new.get("required", ())):
        yield f"{where}.{name} may be missing"
    yield from _parts(where, old, new, _reply)


def _parts(where, old, new, compare):
    for name, schema in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from compare(f"{where}.{name}", schema, new["properties"][name])
        else:
            yield f"{where}.{name} is gone"
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from compare(f"{where}[]", old[key], new[key])


def _is_narrower(old, new):
    return (
        any(new.get(key, -math.inf) > old.get(key, -math.inf) for key in _FLOORS)
        or any(new.get(key, math.inf) < old.get(key, math.inf) for key in _CEILINGS)
        or any(key in new and new[key] != old.get(key) for key in ("pattern", "format"))
    )


def _forms(schema):
    return schema.get("anyOf") or schema.get("oneOf") or [schema]


def _types(schema):
    given = schema.get("type", _ANY_TYPE)
    types = {given} if isinstance(given, str) else set(given)
    return types | {"integer"} if "number" in types else types
