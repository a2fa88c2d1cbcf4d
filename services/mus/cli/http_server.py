"""A program: `http_server DESCRIPTOR PROCESSES` runs gunicorn on a socket that is already bound.

Nothing of the service is imported here, because gevent must patch each process first.
"""

import os
import sys
from contextlib import suppress
from typing import Any

from gunicorn.app.base import BaseApplication

from mus.cli.launcher.limits import allow_many_open_files

_MOST_CONNECTIONS = 20_000
_SPARE_FILES = 200


class HttpServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, descriptor: int, processes: int) -> None:
        files = allow_many_open_files()
        self._settings = {
            "bind": f"fd://{descriptor}",
            "workers": processes,
            "worker_class": "gevent",
            "worker_connections": min(_MOST_CONNECTIONS, max(files - _SPARE_FILES, files // 2)),
            # A live stream never ends by itself, so a stop waits only for ordinary requests.
            "graceful_timeout": 2,
            # Longer than a proxy keeps an idle connection, so that the proxy closes first.
            "keepalive": 75,
            "loglevel": "warning",
            "control_socket_disable": True,
            "on_exit": _bury_workers,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from mus.cli.wsgi import create_application

        return create_application()


def _bury_workers(_arbiter: object) -> None:
    """gunicorn kills the workers that outstay a stop, but leaves them as zombies."""
    with suppress(ChildProcessError):
        while True:
            os.wait()


if __name__ == "__main__":
    HttpServer(int(sys.argv[1]), int(sys.argv[2])).run()
