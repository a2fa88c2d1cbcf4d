"""What a worker does by the clock, with no broker."""

import logging
from collections.abc import Callable, Sequence
from threading import Event, Thread
from typing import NamedTuple

from mus.app import backlog
from mus.app.service import Service
from mus.app.webhooks.courier import Courier
from mus.rules.refusal import Unavailable

log = logging.getLogger(__name__)


class Chore(NamedTuple):
    name: str
    every_seconds: float
    run: Callable[[], object]


def standing_chores(service: Service) -> list[Chore]:
    courier = Courier(service)
    return [
        Chore("sweep", 0.25, lambda: backlog.sweep(service)),
        Chore("heartbeat", 1, service.hub.note_worker),
        Chore("webhooks", 0.2, courier.send_due),
        Chore("delivery log", 3600, courier.tidy),
    ]


class Chores:
    """Each has a thread of its own, so that a slow one delays no other."""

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
