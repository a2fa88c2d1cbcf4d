"""The Flask application."""

import logging
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from mus.api import admission, observing, probes, problems
from mus.api.openapi import register_api
from mus.api.proxies import BehindProxies
from mus.api.routing import PREFIX
from mus.api.url_rules import LazyRule
from mus.app.core.service import Service
from mus.audit.chain import BrokenHistory
from mus.rules.refusal import Refusal, Unavailable
from mus.store.deadlines import answered_within
from mus.store.viewers import viewing

DEADLINE_SECONDS = 8
"""For an answer from Postgres. The pages' scripts give up after ten."""

log = logging.getLogger(__name__)


def create_app(service: Service) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_rule_class = LazyRule
    app.extensions["mus"] = service
    proxies = service.settings.trusted_proxies
    answer = _with_limits(app.wsgi_app)
    app.wsgi_app = BehindProxies(answer, proxies)  # type: ignore[method-assign]
    observing.observe(app)
    admission.guard(app)
    app.url_map.strict_slashes = False
    register_api(app)
    app.register_blueprint(probes.blueprint)
    app.register_error_handler(Refusal, problems.refused)
    app.register_error_handler(BrokenHistory, _broken)
    app.register_error_handler(HTTPException, problems.failed)
    app.after_request(_add_headers)
    return app


def _with_limits(application: WSGIApplication) -> WSGIApplication:
    """Give each request its deadline, and make reads give way to writes."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reads = environ["REQUEST_METHOD"] in ("GET", "HEAD")
        with answered_within(DEADLINE_SECONDS), viewing(reads):
            return application(environ, start_response)

    return answer


def _broken(error: BrokenHistory) -> Response:
    log.error("%s", error)
    # The event's number is not given: it would count a live match's hidden events.
    return problems.refused(
        Unavailable(
            "history_damaged",
            "the stored history of {stream} is damaged: the server's log says where",
            stream=error.stream,
        )
    )


def _add_headers(response: Response) -> Response:
    add, method = response.headers.add, request.method
    add("X-Content-Type-Options", "nosniff")
    # Any page may read: the API takes no cookies, so it has only the token that it was given.
    if method in ("GET", "HEAD", "OPTIONS") and request.path.startswith(PREFIX):
        add("Access-Control-Allow-Origin", "*")
        add("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-Id")
        if method == "OPTIONS":
            add("Access-Control-Allow-Methods", "GET")
            add("Access-Control-Allow-Headers", "Authorization, If-None-Match, Last-Event-ID")
    return response
