"""The Celery app. Its tasks only say where to look: what there is to do is in Postgres."""

from typing import Any

from celery import Celery, bootsteps

from mus.app import backlog
from mus.app.service import Service
from mus.app.waking import WORK_THROUGH, broker_url
from mus.workers.chores import Chores, standing_chores


def create_worker(service: Service) -> Celery:
    celery = Celery("mus", broker=broker_url(service.settings.redis_url))
    celery.conf.update(
        task_ignore_result=True,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_enable_remote_control=False,
    )

    def work_through(scope: str) -> None:
        backlog.work_through(service, scope)

    celery.task(name=WORK_THROUGH, shared=False)(work_through)
    celery.steps["worker"].add(_step_for(Chores(standing_chores(service))))
    return celery


def _step_for(chores: Chores) -> type:
    """A step of the worker, not of its consumer, so chores go on while the broker is away."""

    class RunChores(bootsteps.StartStopStep):  # type: ignore[misc]
        def create(self, worker: Any) -> Chores:
            return chores

    return RunChores
