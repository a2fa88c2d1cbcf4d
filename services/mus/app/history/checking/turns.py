"""Take turns at checking, in order of arrival and across all of a service's processes."""

import secrets
import time
from contextlib import AbstractContextManager

from mus.rules.refusal import Unavailable
from mus.store.checks import CheckQueue
from mus.store.redis_client import RedisClient

ASK_SECONDS = 0.2


class CheckTurn(AbstractContextManager["CheckTurn"]):
    """A place in the queue, taken when this is made and given up when its block ends."""

    def __init__(self, redis: RedisClient, places: int, ticket: str | None = None) -> None:
        self._queue = CheckQueue(redis)
        self._ticket = ticket or secrets.token_hex(16)
        self.ahead = self._ahead()
        """How many checks were ahead at first."""
        if self.ahead >= places:
            self._queue.leave(self._ticket)
            raise Unavailable(
                "too_many_checks",
                "{most} checks are already running or waiting: try again in a minute",
                most=places,
                seconds=60,
            )

    def wait(self) -> None:
        """Wait until no check is ahead. Each of those ends within its limit."""
        while self._ahead():
            time.sleep(ASK_SECONDS)

    def keep(self) -> None:
        """Call this every second during the turn, or it passes to the next."""
        self._queue.stay(self._ticket, running=True)

    def __exit__(self, *_: object) -> None:
        self._queue.leave(self._ticket)

    def _ahead(self) -> int:
        ahead = self._queue.stay(self._ticket)
        if ahead is None:
            raise checks_away()
        return ahead


def checks_away() -> Unavailable:
    return Unavailable("checks_away", "the server cannot check files just now: try again later")
