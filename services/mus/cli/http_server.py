"""A program: `http_server DESCRIPTOR PROCESSES` runs gunicorn on a socket that is already bound.

The service is imported only once gevent has patched the standard library.
"""

import json
import os
import shutil
import socket
import sys
import tempfile
import warnings
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from gevent import GreenletExit, monkey
from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from mus.app.ops.logs import start_logging
from mus.cli.launcher.limits import allow_many_open_files
from mus.cli.warming import spare_the_collector

_MOST_CONNECTIONS = 20_000
_SPARE_FILES = 200
_METRICS = "PROMETHEUS_MULTIPROC_DIR"


class _OwnLog(Logger):  # type: ignore[misc]
    """Sends gunicorn's entries through our log, which drops tokens from the addresses in them."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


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
            "logger_class": _OwnLog,
            # The application does this, by MUS_TRUSTED_PROXIES.
            "forwarded_allow_ips": "",
            "on_starting": _import_once,
            "child_exit": _forget_gauges,
            "on_exit": _clear_up,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from mus.cli.wsgi import create_application

        return create_application()


def _import_once(_arbiter: object) -> None:
    """Import the service before the fork, so that its processes share the time and the memory.

    The arbiter runs no gevent loop, so it keeps the real `fork`, `waitpid` and signals. Each
    process patches those for itself.
    """
    monkey.patch_all(os=False, signal=False, subprocess=False)
    warnings.filterwarnings("ignore", "Patching more than once")
    import_module("mus.cli.wsgi")
    import_module("mus.app.projections.wakeups").load_celery()
    spare_the_collector()


def _write_problem(client: socket.socket, status: int, title: str, detail: str) -> None:
    """Answer gunicorn's own refusals with a problem document, in place of its HTML.

    It also reports as a failure a request that was cut short by its process's end.
    """
    code, retry = title.lower().replace(" ", "_"), ""
    if isinstance(sys.exception(), GreenletExit | SystemExit):
        status, title, retry = 503, "Service Unavailable", "Retry-After: 1\r\n"
        code, detail = "stopping", "the server is stopping"
    body = json.dumps({"status": status, "title": title, "code": code, "detail": detail or title})
    head = (
        f"HTTP/1.1 {status} {title}\r\nConnection: close\r\n{retry}"
        f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    util.write_nonblock(client, (head + body).encode())


def _forget_gauges(_arbiter: object, worker: Any) -> None:
    """Delete a dead process's gauges. Importing `mark_process_dead` would bring in `ssl`."""
    for path in Path(os.environ[_METRICS]).glob(f"gauge_live*_{worker.pid}.db"):
        path.unlink(missing_ok=True)


def _clear_up(_arbiter: object) -> None:
    shutil.rmtree(os.environ[_METRICS], ignore_errors=True)
    # gunicorn kills the workers that outstay a stop, but leaves them as zombies.
    with suppress(ChildProcessError):
        while True:
            os.wait()


if __name__ == "__main__":
    start_logging()
    util.write_error = _write_problem  # gunicorn has no setting for it.
    # The launcher names a folder that is cleared away even if this process is killed.
    os.environ[_METRICS] = tempfile.mkdtemp(prefix="mus-metrics-", dir=os.environ.get(_METRICS))
    HttpServer(int(sys.argv[1]), int(sys.argv[2])).run()
