"""What OpenAPI says about one route."""

from http import HTTPStatus
from typing import Any, NamedTuple

from marshmallow import Schema

from mus.rules.text import Json
from mus.schemas.queries import FreshQuery

READ_PROBLEMS = (400, 401, 403, 404, 409, 414, 422, 429, 431, 503)
WRITE_PROBLEMS = (*READ_PROBLEMS, 413)

FILE: Json = {"schema": {"type": "string", "format": "binary"}}
TEXT: Json = {"schema": {"type": "string"}}


class Operation(NamedTuple):
    method: str
    path: str
    reply: type[Schema] | Json
    status: int
    body: type[Schema] | Json | None
    query: type[Schema] | None
    for_strangers: bool = False

    def document(self, name: str) -> Json:
        document = self._reading() if self.method == "GET" else self._writing()
        document["operationId"] = name
        document["responses"][str(self.status)] = {
            "description": HTTPStatus(self.status).phrase,
            "content": _content(self.reply),
        }
        if self.query:
            document["parameters"].append({"in": "query", "schema": self.query})
        return document

    def _reading(self) -> Json:
        parameters: list[Any] = ["IfNoneMatch", {"in": "query", "schema": FreshQuery}]
        return {
            "security": [{}, {"token": []}, {"viewerToken": []}],
            "parameters": parameters,
            "responses": {"304": "NotModified"} | _problems(READ_PROBLEMS),
        }

    def _writing(self) -> Json:
        document: Json = {
            "security": [{}, {"token": []}] if self.for_strangers else [{"token": []}],
            "parameters": ["IdempotencyKey"],
            "responses": _problems(WRITE_PROBLEMS),
        }
        if self.body is not None:
            document["requestBody"] = {
                "required": _is_required(self.body),
                "content": _content(self.body),
            }
        return document


def _content(shape: type[Schema] | Json) -> Json:
    return shape if isinstance(shape, dict) else {"application/json": {"schema": shape}}


def _is_required(body: type[Schema] | Json) -> bool:
    return isinstance(body, dict) or bool(body().validate({}))


def _problems(statuses: tuple[int, ...]) -> Json:
    return {str(status): f"Problem{status}" for status in statuses}
