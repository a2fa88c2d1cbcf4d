"""Health and metrics routes, for supervisors, load balancers and Prometheus."""

from flask import Blueprint, Response, request

from mus.api import metrics
from mus.api.incoming import current_context
from mus.api.replies import respond
from mus.app.access import roles
from mus.app.ops import health
from mus.app.ops.settings import is_within
from mus.http.requests import current_service

blueprint = Blueprint("probes", __name__)


@blueprint.get("/healthz")
def alive() -> Response:
    return respond({"status": "ok"}, 200)


@blueprint.get("/readyz")
def ready() -> Response:
    health.require_ready(current_service())
    return respond({"status": "ready"}, 200)


@blueprint.get("/metrics")
def measured() -> Response:
    service = current_service()
    if not is_within(request.remote_addr, service.settings.metrics_networks):
        roles.require_admin(current_context())
    return Response(metrics.exposition(service), content_type=metrics.CONTENT_TYPE)
