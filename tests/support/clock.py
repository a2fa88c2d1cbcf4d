"""A clock for the service that a test can move, stop or hurry."""

from datetime import timedelta

from mus.app.core.clock import Clock


class MovableClock(Clock):
    """It keeps real time until it is told otherwise."""

    def __init__(self):
        self.while_asleep = None
        """If set, it is called in place of sleeping."""
        self.reset()

    def reset(self):
        self._ahead = self._set_back = 0
        self._stopped_at = None
        self.tick = 0
        """Seconds that pass at each reading of `monotonic`."""
        self.longest_wait = float("inf")

    def advance(self, **span):
        self._ahead += timedelta(**span).total_seconds()

    def set_back(self, **span):
        """As a person sets a laptop's clock: `monotonic` does not notice."""
        self._set_back += timedelta(**span).total_seconds()

    def stop(self):
        """From now on, only `advance` and `tick` move it."""
        self._stopped_at = super().now(), super().monotonic()

    def now(self):
        real = self._stopped_at[0] if self._stopped_at else super().now()
        return real + timedelta(seconds=self._ahead - self._set_back)

    def monotonic(self):
        self._ahead += self.tick
        return (self._stopped_at[1] if self._stopped_at else super().monotonic()) + self._ahead

    def sleep(self, seconds):
        if self.while_asleep:
            self.while_asleep()
        else:
            super().sleep(seconds)

    def wait(self, event, seconds):
        return super().wait(event, min(seconds, self.longest_wait))
