"""The data folder's own Redis (or Valkey), on a private Unix socket."""

import os
import socket
from pathlib import Path

from mus.cli.launcher.child import Program
from mus.cli.launcher.programs import find_redis
from mus.cli.launcher.supervisor import Supervisor

# Postgres holds the truth, so Redis saves nothing and may forget anything.
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "save": "",
    "appendonly": "no",
    "maxmemory": "96mb",
    "maxmemory-policy": "allkeys-lru",
}


def start_redis(supervisor: Supervisor) -> str:
    """Start Redis and return its URL."""
    path = supervisor.sockets / "redis.sock"
    settings = {**_SETTINGS, "unixsocket": str(path)}
    arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
    program = Program(
        "Redis",
        [str(find_redis()), *arguments],
        # Redis refuses to start under a locale that is not installed, as SSH often brings.
        {"cwd": supervisor.sockets, "env": os.environ | {"LC_ALL": "C"}},
        log=supervisor.folder.logs / "redis.log",
    )
    supervisor.start(program).wait_for(lambda: _accepts_connections(path), 30)
    return f"unix://{path}"


def _accepts_connections(path: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0
