"""The Celery app. Its tasks only say where to look: what there is to do is in Postgres."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from celery import Celery, bootsteps

from mus.app.core.service import Service
from mus.app.projections import runner
from mus.app.projections.wakeups import WORK_THROUGH, new_celery
from mus.rules.refusal import Unavailable
from mus.workers.chores import Chore, Chores, standing_chores

BROKER_SECONDS = 5


def create_worker(service: Service, more_chores: Sequence[Chore] = ()) -> Celery:
    celery = new_celery(service.settings.redis_url)
    celery.conf.update(
        # Without these, a broker whose host has vanished is listened to for ever.
        broker_transport_options={
            "socket_timeout": BROKER_SECONDS,
            "socket_connect_timeout": BROKER_SECONDS,
            "socket_keepalive": True,
            # Two more trips to Redis for each task, to save wake-ups that the sweep makes good.
            "ack_emulation": False,
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_enable_remote_control=False,
        # No task is acknowledged late, but left unset this is warned of at every lost connection.
        worker_cancel_long_running_tasks_on_connection_loss=True,
    )

    def work_through(scope: str) -> None:
        # Celery's own report of a failure would quote the exception.
        with suppress(Unavailable):
            runner.try_working_through(service, scope)

    celery.task(name=WORK_THROUGH, shared=False)(work_through)
    celery.steps["worker"].add(_step_for(Chores([*standing_chores(service), *more_chores])))
    return celery


def _step_for(chores: Chores) -> type:
    """Run the chores as a step of the worker, so that they go on while the broker is away."""

    class RunChores(bootsteps.StartStopStep):  # type: ignore[misc]
        def create(self, worker: Any) -> Chores:
            return chores

    return RunChores
