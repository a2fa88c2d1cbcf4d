"""Every request, a page's too, gets an id, an entry in the log and a place in the metrics."""

import logging
import re
import secrets
import time

from flask import Flask, Response, g, request

from mus.api import metrics
from mus.app.ops import logs

_REQUEST_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})

log = logging.getLogger("mus.api.requests")


def observe(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_finish)
    app.teardown_request(lambda _: logs.request_id.set(None))  # type: ignore[type-var]


def _begin() -> None:
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    request_id = given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(16)
    g.request_id, g.began = request_id, time.perf_counter()
    logs.request_id.set(request_id)


def _finish(response: Response) -> Response:
    if "began" not in g:
        _begin()
    seconds, status, rule = time.perf_counter() - g.began, response.status_code, request.url_rule
    method = request.method if request.method in _METHODS else "other"
    response.headers.add("X-Request-Id", g.request_id)
    metrics.count(method, rule.rule if rule else "unknown", response, seconds)
    # Displays poll all night, and a flood must not fill the disk as well.
    routine = (method in ("GET", "HEAD") and status < 400) or status == 429
    if log.isEnabledFor(level := logging.DEBUG if routine else logging.INFO):
        facts = {
            "method": method,
            "path": request.path[:200],
            "status": status,
            "milliseconds": round(seconds * 1000, 1),
            "client": request.remote_addr,
        }
        log.log(level, "answered", extra={"facts": facts})
    return response
