"""Every error is `application/problem+json`, with a stable code and a cause."""

from collections.abc import Iterable
from http import HTTPStatus

import msgspec
from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from mus.http.statuses import status_of
from mus.http.wording import in_its_language
from mus.rules.refusal import Refusal
from mus.rules.text import Json

_CAUSES = {
    404: "there is no route {path}",
    405: "{path} does not take {method}",
    413: "the body is larger than {limit} bytes",
    500: "the server failed; its log says why",
}


def refused(refusal: Refusal) -> Response:
    told = in_its_language(refusal)
    response = _problem(status_of(refusal), refusal.code, told or refusal.detail, refusal.params)
    if told and refusal.language:
        response.content_language = refusal.language
    return response


def failed(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed) and not _takes_any(error.valid_methods or ()):
        error = NotFound()
    status = error.code or 500
    facts = {"path": request.path, "method": request.method, "limit": request.max_content_length}
    detail = _CAUSES[status].format(**facts) if status in _CAUSES else str(error.description)
    # Python has renamed 413, and a code must stay the same.
    code = "too_large" if status == 413 else HTTPStatus(status).name.lower()
    response = _problem(status, code, detail, {})
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _takes_any(methods: Iterable[str]) -> bool:
    """Whether the path really matches a route, under any method.

    Werkzeug says 405 for a number out of its range, if another method has the same path.
    """
    routes = current_app.url_map.bind("")
    return any(routes.test(request.path, method) for method in methods)


def _problem(status: int, code: str, detail: str, params: Json) -> Response:
    problem = {"status": status, "title": HTTPStatus(status).phrase, "code": code, "detail": detail}
    body = msgspec.json.encode(problem | params | problem, enc_hook=str)
    response = Response(body, status, content_type="application/problem+json")
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (429, 503):
        response.headers["Retry-After"] = str(params.get("seconds", 1))
    return response
