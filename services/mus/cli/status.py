"""`mus status`."""

import logging
import sys
from pathlib import Path

import click

from mus.app.core.service import Service
from mus.app.ops import health
from mus.app.ops.settings import Settings
from mus.cli.folder import data_option, server_url, settings_for
from mus.cli.launcher.network import answers


@click.command()
@data_option
def status(data: Path | None) -> None:
    """Say whether the server is well. The exit status is 1 if it is not."""
    found = _ask_quietly(settings_for(data))
    parts = {"Postgres": found.postgres, "Redis": found.redis, "Worker": found.worker}
    if url := server_url(data):
        _row("Address", url)
        parts["API"] = answers(f"{url}/healthz")
    for name, is_up in parts.items():
        _row(name, "answers" if is_up else "NO ANSWER")
    if found.postgres:
        _row("Waiting", _backlog(found))
    for stream, cause in found.parked.items():
        _row("PARKED", f"{stream}: {cause}")
    sys.exit(0 if all(parts.values()) and not found.parked else 1)


def _ask_quietly(settings: Settings) -> health.Status:
    """Check the server's health with logging off: the report itself says what is down."""
    logging.disable(logging.WARNING)
    try:
        with Service(settings) as service:
            return health.status(service)
    finally:
        logging.disable(logging.NOTSET)


def _backlog(found: health.Status) -> str:
    if not found.pending:
        return "nothing"
    streams = "1 stream" if found.pending == 1 else f"{found.pending:,} streams"
    return f"{streams}, for up to {found.lag_seconds:.1f} s"


def _row(label: str, value: str) -> None:
    click.echo(f"{label:<10}{value}")
