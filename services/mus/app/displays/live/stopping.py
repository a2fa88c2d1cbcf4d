"""A stream never ends by itself, so it would hold up a graceful stop."""

import signal
from types import FrameType

from mus.app.core.service import Service


def end_streams_on_sigterm(service: Service) -> None:
    """Call it once the HTTP server has set its own handler, which still runs."""
    stop_server = signal.getsignal(signal.SIGTERM)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        service.broadcaster.closing = True
        stop_server(number, frame)

    signal.signal(signal.SIGTERM, stop)
