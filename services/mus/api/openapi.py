"""The OpenAPI document and its browsable page. `python -m mus.api.openapi` prints the document."""

import json
from functools import cache
from importlib.metadata import version

import msgspec
from flask import Flask, Response
from flask_smorest import Api
from flask_swagger_ui import get_swaggerui_blueprint

from mus.api.feed_rows import row_schemas
from mus.api.replies import respond
from mus.api.routes import ALL_ROUTES
from mus.api.routing import PREFIX
from mus.app.core.slices import in_thread
from mus.rules.text import Json
from mus.schemas.common import ProblemSchema
from mus.schemas.frames import TableFrameSchema, TournamentFrameSchema
from mus.schemas.webhook_bodies import MESSAGES, body_schema

DESCRIPTION = """\
Run Mus tournaments, record matches bet by bet, and read brackets and standings.

Reading needs no token unless a tournament is private. To write, press **Authorize** and give the
admin's token, which `mus token` prints, or one that the API has handed out.
"""

_PROBLEMS = {
    400: "The request cannot be read",
    401: "The token is missing, unknown or revoked",
    403: "The token does not allow this",
    404: "There is no such thing",
    409: "Not as things stand",
    413: "Past a limit on size",
    414: "The address is too long",
    422: "Invalid, or against the rules",
    429: "Past the limit on requests: see Retry-After",
    431: "The headers are too large",
    503: "Try again: see Retry-After",
}


class ProblemApi(Api):  # type: ignore[misc]
    """flask-smorest's API without its own error handling: ours are problem documents."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        pass


def register_api(app: Flask) -> None:
    for routes in ALL_ROUTES:
        app.register_blueprint(routes.blueprint)
    _serve_document(app)


@cache
def _document() -> Json:
    """Describe the routes. It takes longer than the rest of a start, so it waits to be asked."""
    api = ProblemApi(
        Flask(__name__),
        spec_kwargs={
            "title": "Mus tournaments",
            "version": version("mus-tournaments"),
            "openapi_version": "3.1.0",
            "info": {"description": DESCRIPTION},
        },
    )
    _add_components(api)
    for routes in ALL_ROUTES:
        api.register_blueprint(routes.blueprint)
    webhooks = {message_type: _webhook(api, message_type) for message_type in MESSAGES}
    return {**api.spec.to_dict(), "webhooks": webhooks}


def _webhook(api: Api, message_type: str) -> Json:
    """Describe the request that a receiver gets, signed as Standard Webhooks lays down."""
    body = body_schema(message_type)
    api.spec.components.schema(body.__name__, schema=body)
    content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{body.__name__}"}}}
    headers = [
        {"name": f"webhook-{name}", "in": "header", "required": True, "schema": {"type": "string"}}
        for name in ("id", "timestamp", "signature")
    ]
    operation = {
        "summary": MESSAGES[message_type][0],
        "parameters": headers,
        "requestBody": {"required": True, "content": content},
        "responses": {"2XX": {"description": "Taken"}, "410": {"description": "Send no more"}},
    }
    return {"post": operation}


def _add_components(api: Api) -> None:
    components = api.spec.components
    components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    components.security_scheme("viewerToken", {"type": "apiKey", "in": "query", "name": "token"})
    for name, header, description in (
        ("IdempotencyKey", "Idempotency-Key", "A retry with the same key gets the first answer."),
        ("IfNoneMatch", "If-None-Match", "An earlier ETag: 304 if nothing has changed."),
    ):
        schema = {"type": "string", "pattern": "^[ -~]{1,255}$"}
        parameter = {"name": header, "description": description, "schema": schema}
        components.parameter(name, "header", parameter)
    for name, row in row_schemas().items():
        components.schema(name, row)
    components.schema("TableFrame", schema=TableFrameSchema)
    components.schema("TournamentFrame", schema=TournamentFrameSchema)
    components.response("NotModified", {"description": "Unchanged since that ETag"})
    for status, description in _PROBLEMS.items():
        content = {"application/problem+json": {"schema": ProblemSchema}}
        components.response(f"Problem{status}", {"description": description, "content": content})


def _serve_document(app: Flask) -> None:
    @app.get(f"{PREFIX}/openapi.json")
    def openapi_document() -> Response:
        return respond(msgspec.json.encode(in_thread(_document)), 200)

    # Without `validatorUrl` the page would call out to the internet for a badge.
    config = {"app_name": "Mus tournaments API", "validatorUrl": None, "layout": "BaseLayout"}
    page = get_swaggerui_blueprint(f"{PREFIX}/docs", f"{PREFIX}/openapi.json", config)
    # Its template asks for this without defining it, and the pages make that an error.
    page.context_processor(lambda: {"oauth_config_json": None})
    page.after_request(_never_framed)
    app.register_blueprint(page)


def _never_framed(response: Response) -> Response:
    """The page takes a token and writes with it, so no other site may lay itself over it."""
    response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
    return response


def as_text() -> str:
    return json.dumps(_document(), indent=1, ensure_ascii=False)


if __name__ == "__main__":
    print(as_text())
