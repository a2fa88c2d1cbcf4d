"""The launcher's children that run this package: the preparation, the API and the workers."""

import json
import signal
import socket
import subprocess
import sys
from typing import Any

import click

from mus.cli.launcher.child import Program
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.processes import signal_when_orphaned


def run_preparation(environment: dict[str, str]) -> tuple[str, bool]:
    """Make the database ready. Give the admin's token, and whether it is new."""
    done = subprocess.run(
        _module("mus.cli.preparation"),
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=signal_when_orphaned(signal.SIGKILL),
        check=False,
    )
    if done.returncode < 0:
        raise LaunchError(f"Preparing the database was ended by signal {-done.returncode}.")
    if done.returncode:  # It has said why.
        raise click.exceptions.Exit(done.returncode)
    token, is_new = json.loads(done.stdout)
    return token, is_new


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
