"""Wake a worker through Celery. It only saves time: the sweep makes good a lost wake-up."""

import os
import time
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from mus.store.redis_client import TIMEOUT_SECONDS, RedisClient

WORK_THROUGH = "mus.work_through"
QUEUE = "mus:wake-ups"

# Publishing costs about as much as a move, so plain moves share their wake-ups.
PAUSE_SECONDS = 0.5
# After this long the sweep has been there.
WAKE_UP_SECONDS = 10


class Waker:
    def __init__(self, redis_url: str, redis: RedisClient) -> None:
        self._redis_url = redis_url
        self._redis = redis
        self._quiet_until = 0.0

    @cached_property
    def celery(self) -> Any:
        celery = new_celery(self._redis_url)
        # With any of these left at its default, a silent broker holds a request for 30 seconds.
        celery.conf.update(
            broker_pool_acquire_timeout=TIMEOUT_SECONDS,
            task_publish_retry=False,
            broker_connection_timeout=TIMEOUT_SECONDS,
            broker_transport_options={
                "max_retries": 0,
                "socket_timeout": TIMEOUT_SECONDS,
                "socket_connect_timeout": TIMEOUT_SECONDS,
            },
        )
        return celery

    def wake(self, scope: str, *, urgent: bool) -> None:
        if urgent or time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + PAUSE_SECONDS
            self.send(WORK_THROUGH, scope)

    def send(self, task: str, *args: str) -> None:
        self._redis.attempt(lambda: self._publish(task, args))

    def close(self) -> None:
        if "celery" in self.__dict__:
            self.celery.close()

    def _publish(self, task: str, args: tuple[str, ...]) -> None:
        from kombu.exceptions import KombuError

        try:
            self.celery.send_task(task, args, expires=WAKE_UP_SECONDS, ignore_result=True)
        except KombuError as error:
            raise ConnectionError(str(error)) from error


def new_celery(redis_url: str) -> Any:
    """Make the Celery app that both ends share, on a queue that no other app's can mix with."""
    from celery import Celery

    celery, url = Celery("mus", set_as_current=False), broker_url(redis_url)
    # Unlike `broker_url`, these two do not give way to a stray CELERY_BROKER_URL.
    celery.conf.update(
        broker_read_url=url, broker_write_url=url, task_default_queue=QUEUE, task_ignore_result=True
    )
    return celery


def load_celery() -> None:
    """Load what Celery imports on first use, so that no request waits. It connects nowhere."""
    with new_celery(f"unix://{os.devnull}") as celery:
        celery.amqp.create_task_message("", WORK_THROUGH)
        _ = celery.backend, celery.connection_for_write().transport


def broker_url(redis_url: str) -> str:
    """Turn redis-py's URL into Celery's, which by default would check no TLS certificate."""
    parts = urlsplit(redis_url)
    options = dict(parse_qsl(parts.query))
    if parts.scheme == "unix":
        query = urlencode({"virtual_host": options.get("db", "0")})
        return f"redis+socket://{parts.netloc}{parts.path}?{query}"
    url = f"{parts.scheme}://{parts.netloc}/{options.get('db') or parts.path.strip('/') or 0}"
    if parts.scheme != "rediss":
        return url
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
    return f"{url}?{urlencode({'ssl_cert_reqs': 'required'} | tls)}"
