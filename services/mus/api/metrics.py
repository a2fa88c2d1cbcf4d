"""Prometheus metrics. gunicorn's processes pool theirs in PROMETHEUS_MULTIPROC_DIR."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from flask import Response
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from mus.app.core.service import Service
from mus.app.displays.fanout.follower import Follower
from mus.app.ops import health
from mus.rules.refusal import Unavailable

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_own = CollectorRegistry()
_requests = Counter(
    "mus_requests", "Requests answered.", ["method", "route", "status"], registry=_own
)
_seconds = Histogram(
    "mus_request_seconds",
    "Time until a reply begins.",
    ["method", "route"],
    buckets=(0.0025, 0.01, 0.025, 0.1, 0.25, 1, 2.5, 10),
    registry=_own,
)
_streams = Gauge(
    "mus_open_streams", "Live streams being served.", registry=_own, multiprocess_mode="livesum"
)


def count(method: str, route: str, response: Response, seconds: float) -> None:
    requests, durations = _series(method, route, response.status_code)
    requests.inc()
    durations.observe(seconds)
    if isinstance(response.response, Follower):
        _streams.inc()
        response.call_on_close(_streams.dec)


def exposition(service: Service) -> bytes:
    pooled = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    counted = MultiProcessCollector(None) if pooled else _own  # type: ignore[no-untyped-call]
    return generate_latest(counted) + generate_latest(_Shared(service))


@cache
def _series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    """The metrics for one set of labels. They are few: a route is a rule, never a path."""
    return _requests.labels(method, route, status), _seconds.labels(method, route)


class _Shared(Collector):
    """Collects figures from Postgres and Redis at each scrape, so every API gives the same."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[GaugeMetricFamily]:
        status = health.status(self._service)
        up = GaugeMetricFamily("mus_up", "Whether a part answers.", labels=["part"])
        for part in ("postgres", "redis", "worker"):
            up.add_metric([part], getattr(status, part))
        yield up
        if (free := self._service.disk.free_bytes()) is not None:
            yield GaugeMetricFamily("mus_disk_free_bytes", "Room left for the database.", free)
        if status.postgres:
            yield from _backlog(status)
            with suppress(Unavailable):
                yield from _outbox(*self._service.outbox.waiting())


def _backlog(status: health.Status) -> Iterator[GaugeMetricFamily]:
    yield GaugeMetricFamily(
        "mus_worker_lag_seconds", "The longest that a stream has waited.", status.lag_seconds
    )
    yield GaugeMetricFamily("mus_pending_streams", "Streams that await a worker.", status.pending)
    yield GaugeMetricFamily("mus_parked_streams", "Streams set aside.", len(status.parked))


def _outbox(messages: int, oldest_seconds: float) -> Iterator[GaugeMetricFamily]:
    yield GaugeMetricFamily("mus_outbox_messages", "Webhook messages to be sent.", messages)
    yield GaugeMetricFamily("mus_outbox_oldest_seconds", "The age of the oldest.", oldest_seconds)
