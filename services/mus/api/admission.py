"""What is refused before any route sees it: too many requests, and too long a body."""

from flask import Flask, request
from werkzeug.exceptions import RequestEntityTooLarge

from mus.api.routing import PREFIX
from mus.http.requests import current_service
from mus.http.uploads import admit_upload, is_upload

MAX_BODY_BYTES = 5 * 2**20


def guard(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.before_request(_limit_rate)
    app.before_request(_limit_body)


def _limit_rate() -> None:
    """Count the request against its caller's rate. Pages count their own; probes are free."""
    if request.path.startswith(PREFIX) or request.url_rule is None:
        bearer = request.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")[2].strip()
        token = bearer or request.args.get("token")
        current_service().rates.admit(token, request.remote_addr or "", request.path)


def _limit_body() -> None:
    """Refuse a body of unknown length that is over the limit. Werkzeug would silently cut it."""
    if is_upload():
        admit_upload()
    elif "HTTP_TRANSFER_ENCODING" in request.environ:
        request.max_content_length = MAX_BODY_BYTES + 1
        size = len(request.get_data())
        request.max_content_length = MAX_BODY_BYTES
        if size > MAX_BODY_BYTES:
            raise RequestEntityTooLarge
