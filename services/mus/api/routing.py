"""Declare routes. One declaration validates the request and writes the OpenAPI entry."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, get_type_hints

import msgspec
from flask import Response, request
from flask_smorest import Blueprint
from marshmallow import Schema

from mus.api.incoming import current_context, json_body
from mus.api.operations import Operation
from mus.api.replies import Reply, respond
from mus.app.access.roles import require_token
from mus.app.core.ids import scope_of
from mus.app.core.kinds import KINDS
from mus.app.projections.freshness import wait_until_fresh
from mus.http.requests import require_small_body
from mus.http.uploads import is_upload
from mus.rules.text import Json
from mus.schemas.loading import load, load_as
from mus.schemas.queries import FreshQuery

PREFIX = "/api/v1"

Handler = TypeVar("Handler", bound=Callable[..., Reply])


class Routes:
    """Declares a blueprint's routes.

    A handler gets the request context, its path's values, and `body` and `query` if the route has
    schemas for them. Those two arrive as the types with which the handler annotates them.
    """

    def __init__(self, name: str, description: str) -> None:
        self.blueprint = Blueprint(name, __name__, url_prefix=PREFIX, description=description)

    def __call__(
        self,
        route: str,
        *,
        reply: type[Schema] | Json,
        status: int = 200,
        body: type[Schema] | Json | None = None,
        query: type[Schema] | None = None,
        for_strangers: bool = False,
        read_body: Callable[[], Any] = json_body,
    ) -> Callable[[Handler], Handler]:
        """Declare a route.

        A `body` or `reply` that is no schema is an OpenAPI `content`, left to the handler.
        A write `for_strangers` needs no token, and takes only a small body unless it
        `takes_uploads`.
        """
        method, path = route.split()
        operation = Operation(method, path, reply, status, body, query, for_strangers)

        def register(handler: Handler) -> Handler:
            view = self.blueprint.doc(**operation.document(handler.__name__))(
                _view(handler, operation, read_body)
            )
            self.blueprint.add_url_rule(path, handler.__name__, view, methods=[method])
            return handler

        return register


def _view(
    handler: Callable[..., Reply], operation: Operation, read_body: Callable[[], Any]
) -> Callable[..., Response]:
    kinds = get_type_hints(handler)

    @wraps(handler)
    def view(**arguments: Any) -> Response:
        context = current_context()
        if operation.for_strangers:
            if not is_upload():
                require_small_body()
        elif operation.method != "GET":
            # Each use case checks for itself; this only keeps strangers from being parsed.
            if context.last_known_grant is None:
                require_token(context)
        elif "fresh" in request.args and load(FreshQuery, request.args)["fresh"]:
            context.fresh = True
            if scope := _scope(arguments):
                wait_until_fresh(context.service, scope)
        if operation.query:
            query = (
                load(operation.query, request.args) if request.args else _defaults(operation.query)
            )
            arguments["query"] = msgspec.convert(query, kinds["query"], strict=False)
        if inspect.isclass(operation.body):
            arguments["body"] = load_as(kinds["body"], operation.body, read_body())
        return respond(handler(context, **arguments), operation.status)

    return view


@cache
def _defaults(query: type[Schema]) -> Json:
    return load(query, {})


def _scope(arguments: Json) -> str | None:
    stream = next(filter(None, map(arguments.get, ("tournament", "match", "association"))), "")
    return scope_of(stream) if any(kind.matches(stream) for kind in KINDS) else None
