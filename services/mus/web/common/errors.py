"""Refusals and failures, in the reader's language: as a page, or as JSON for a script."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec
from flask import Blueprint, Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from mus.audit.chain import BrokenHistory
from mus.http.statuses import status_of
from mus.rules.refusal import Malformed, NotFound, Refusal, TooLarge, Unavailable
from mus.web.common import security
from mus.web.i18n import languages
from mus.web.i18n.refusals import explain

FOR_PROGRAMS = ("/api/", "/healthz", "/readyz", "/metrics")

log = logging.getLogger(__name__)


Render = Callable[[Refusal, int], str]
"""Makes the page for a refusal and its status."""


def _usual_page(refusal: Refusal, status: int) -> str:
    return render_template("refused.html", refusal=refusal, code=status)


def install(pages: Blueprint, render: Render = _usual_page) -> None:
    pages.register_error_handler(Refusal, partial(_refused, render))
    pages.register_error_handler(BrokenHistory, partial(_broken, render))
    pages.register_error_handler(HTTPException, partial(_failed, render))


def answer_unknown_addresses(app: Flask) -> None:
    """Answer an address that no blueprint has with a page, unless it is under the API."""
    for_programs: Callable[[Exception], Any] = app.error_handler_spec[None][None][HTTPException]

    def answer(error: HTTPException) -> Any:
        if request.path.startswith(FOR_PROGRAMS):
            return for_programs(error)
        languages.load_catalogue()
        return security.protect(_failed(_usual_page, error))

    app.register_error_handler(HTTPException, answer)


def _refused(render: Render, refusal: Refusal, status: int | None = None) -> Response:
    response = _explained(render, refusal, status or status_of(refusal))
    if response.status_code in (429, 503):
        response.headers["Retry-After"] = str(refusal.params.get("seconds", 1))
    return response


def _explained(render: Render, refusal: Refusal, status: int) -> Response:
    if request.accept_mimetypes.best != "application/json":
        return make_response(render(refusal, status), status)
    problem = {"status": status, "code": refusal.code, "detail": explain(refusal)}
    body = msgspec.json.encode(refusal.params | problem, enc_hook=str)
    return Response(body, status, content_type="application/problem+json")


def _broken(render: Render, error: BrokenHistory) -> Response:
    log.error("%s", error)
    return _refused(
        render,
        Unavailable(
            "history_damaged",
            "the stored history of {stream} is damaged: the server's log says where",
            stream=error.stream,
        ),
    )


def _failed(render: Render, error: HTTPException) -> Response:
    return _refused(render, _as_refusal(error.code or 500), error.code)


def _as_refusal(status: int) -> Refusal:
    if status in (404, 405):
        return NotFound("not_found", "there is no page at this address")
    if status == 413:
        return TooLarge("too_large", "that is more than the server takes at once")
    if status < 500:
        return Malformed("bad_request", "the server could not read this request")
    return Unavailable("failed", "the server failed; its log says why")
