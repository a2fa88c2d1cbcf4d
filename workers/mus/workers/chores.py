"""What a worker does by the clock, with no broker."""

import logging
from collections.abc import Callable, Sequence
from threading import Event, Thread
from typing import NamedTuple

from mus.app.core.service import Service
from mus.app.history.mirrors import sending
from mus.app.projections import alarms, analyses, runner
from mus.app.projections.association_jobs import do_jobs
from mus.app.tournaments.signups.retention import delete_old_contacts
from mus.app.webhooks.dispatcher import Dispatcher
from mus.rules.refusal import Unavailable

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str
    every_seconds: float
    run: Callable[[], object]


def standing_chores(service: Service) -> list[Chore]:
    dispatcher = Dispatcher(service)
    return [
        Chore("sweep", 0.25, lambda: runner.sweep(service)),
        Chore("dates", 0.5, lambda: alarms.call_due_matches(service)),
        Chore("linking", 0.2, lambda: do_jobs(service, "linking")),
        Chore("figures", 0.25, lambda: do_jobs(service, "figures")),
        Chore("analysis", 0.25, lambda: analyses.analyse_for_a_spell(service)),
        Chore("heartbeat", 1, service.redis.note_worker),
        Chore("webhooks", 0.2, dispatcher.send_due),
        Chore("delivery log", 3600, dispatcher.tidy),
        Chore("mirrors", 2, lambda: sending.send_due(service)),
        Chore("old contacts", 60, lambda: delete_old_contacts(service)),
    ]


class Chores:
    """Repeats each chore in a thread of its own, so that a slow one delays no other."""

    def __init__(self, chores: Sequence[Chore]) -> None:
        self._stopping = Event()
        self._threads = [
            Thread(target=self._repeat, args=(chore,), name=chore.name, daemon=True)
            for chore in chores
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            if thread.is_alive():
                thread.join(timeout=2)

    terminate = stop

    def _repeat(self, chore: Chore) -> None:
        while not self._stopping.is_set():
            try:
                chore.run()
            except Unavailable as refusal:
                log.warning("%s must wait: %s", chore.name, refusal)
            except Exception:
                log.exception("%s failed, and will be tried again", chore.name)
            self._stopping.wait(chore.every_seconds)
