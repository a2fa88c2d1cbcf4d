"""For supervisors and load balancers."""

from flask import Blueprint, Response

from mus.api.incoming import current_service
from mus.api.replies import respond
from mus.app import health

blueprint = Blueprint("probes", __name__)


@blueprint.get("/healthz")
def alive() -> Response:
    return respond({"status": "ok"}, 200)


@blueprint.get("/readyz")
def ready() -> Response:
    health.require_ready(current_service())
    return respond({"status": "ready"}, 200)
