"""Tell the time. The service is given its clock, so that a test can move it on."""

import time
from datetime import UTC, datetime
from threading import Event


class Clock:
    def now(self) -> datetime:
        """The time in UTC, which may jump when the machine's clock is set."""
        return datetime.fromtimestamp(time.time(), UTC)

    def monotonic(self) -> float:
        """Seconds since some moment, for measuring how long things take."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def wait(self, event: Event, seconds: float) -> bool:
        """Wait this long at most for the event, and say whether it came."""
        return event.wait(seconds)


def timestamp(moment: datetime) -> str:
    """Write a moment as events hold it: in UTC and of one length, so that it sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
