"""End all live streams when the server is told to stop, since none ends by itself."""

import signal
from types import FrameType

from mus.app.core.service import Service


def end_streams_on_sigterm(service: Service) -> None:
    """Add a SIGTERM handler in front of the HTTP server's own, which must be set already."""
    stop_server = signal.getsignal(signal.SIGTERM)
    if not callable(stop_server):
        return

    def stop(number: int, frame: FrameType | None) -> None:
        service.broadcaster.closing = True
        stop_server(number, frame)

    signal.signal(signal.SIGTERM, stop)
