"""Run one check in a child process, and end it at its limits."""

import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

import msgspec
import psutil

from mus.app.history.checking import program
from mus.app.history.checking.limits import MIB, CheckLimits
from mus.app.history.checking.orders import CheckOrder
from mus.app.history.checking.spawning import SpawnedProcess
from mus.rules.refusal import Refusal, TooLarge, Unavailable

WATCH_SECONDS = 0.05

log = logging.getLogger(__name__)


def run_child(order: CheckOrder, limits: CheckLimits, meanwhile: Callable[[], object]) -> bytes:
    """Give the verdict as JSON. `meanwhile` is called again and again while the child works."""
    with TemporaryFile() as orders, TemporaryFile() as verdict:
        orders.write(msgspec.json.encode(order))
        orders.seek(0)
        child = _started(order, descriptor_of(orders), verdict.fileno(), limits)
        try:
            while child.is_running():
                _check_memory(child.pid, limits)
                meanwhile()
                time.sleep(WATCH_SECONDS)
        finally:
            child.kill()
        if child.status:
            raise _why_it_ended(child.status, limits)
        if verdict.seek(0, os.SEEK_END) > limits.report_bytes:
            raise TooLarge(
                "report_too_large",
                "the report would be larger than {most} MiB: check this file with mus verify",
                most=limits.report_bytes // MIB,
            )
        verdict.seek(0)
        return verdict.read()


def descriptor_of(file: IO[bytes]) -> int:
    """Give the descriptor by which a child reads all that has been written to a file."""
    descriptor = file.fileno()
    file.flush()
    return descriptor


def broken_off() -> Refusal:
    return Unavailable("check_failed", "the check broke off: check this file with mus verify")


def _started(order: CheckOrder, written: int, verdict: int, limits: CheckLimits) -> SpawnedProcess:
    files = {0: written, 1: verdict} | {each: each for each in order.descriptors}
    arguments = map(str, (limits.cpu_seconds, limits.seconds, *order.descriptors))
    # It reads a stranger's file, so it is not told the server's settings.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("MUS_")}
    command = [sys.executable, "-P", "-m", program.__name__, *arguments]
    return SpawnedProcess(command, environment, files)


def _check_memory(pid: int, limits: CheckLimits) -> None:
    """The parent watches this one, as macOS enforces no limit on memory."""
    with suppress(psutil.Error):
        if psutil.Process(pid).memory_info().rss > limits.memory_bytes:
            raise TooLarge(
                "check_needs_memory",
                "the check needs more than {most} MiB of memory: check this file with mus verify",
                most=limits.memory_bytes // MIB,
            )


def _why_it_ended(status: int, limits: CheckLimits) -> Refusal:
    if status == -signal.SIGXCPU:
        return TooLarge(
            "check_too_long",
            "the check needs more than {seconds} s of work: check this file with mus verify",
            seconds=limits.cpu_seconds,
        )
    if status == -signal.SIGALRM:
        return Unavailable(
            "check_timed_out",
            "the server was too busy to finish the check in {seconds} s: try again later",
            seconds=limits.seconds,
        )
    log.error("a check of an export ended with status %s", status)
    return broken_off()
