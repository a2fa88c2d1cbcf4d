"""The API and the workers, as the launcher's children."""

import socket
import sys
from typing import Any

from mus.cli.launcher.child import Program


def api_command(listener: socket.socket, processes: int) -> list[str]:
    return [*_module("mus.cli.http_server"), str(listener.fileno()), str(processes)]


def api_program(listener: socket.socket, processes: int, environment: dict[str, str]) -> Program:
    """How to run the API. The launcher keeps the port, so callers queue during a restart."""
    options: dict[str, Any] = {"env": environment, "pass_fds": [listener.fileno()]}
    return Program("API", api_command(listener, processes), options, stops_first=True)


def worker_program(number: int, environment: dict[str, str]) -> Program:
    command = [*_module("mus.cli.task_worker"), *(["--backups"] if number == 1 else [])]
    return Program(f"Worker {number}", command, {"env": environment}, stops_first=True)


def _module(name: str) -> list[str]:
    # -P: a stray mus.py or redis.py in the current folder must not be imported.
    return [sys.executable, "-P", "-m", name]
