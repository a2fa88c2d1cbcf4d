"""`mus status`."""

import logging
import secrets
import sys
from dataclasses import replace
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
    found, storage = _ask_quietly(settings_for(data))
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
    if storage:
        _report_storage(storage)
    is_full = storage is not None and storage.disk_full
    sys.exit(0 if all(parts.values()) and not found.parked and not is_full else 1)


def _report_storage(storage: health.StorageTrouble) -> None:
    if storage.disk_full:
        _row("Disk", "FULL: writes fail until room is made on it")
    elif storage.low_megabytes:
        _row("Disk", f"only {storage.low_megabytes} MB left")
    if storage.backup_failed:
        _row("Backup", f"FAILED: {storage.backup_failed}")


def _ask_quietly(settings: Settings) -> tuple[health.Status, health.StorageTrouble | None]:
    """Check the server's health with logging off: the report itself says what is down."""
    logging.disable(logging.WARNING)
    try:
        # Nothing is signed here, so it works without the server key too.
        with Service(replace(settings, secret_key=secrets.token_hex(32))) as service:
            return health.status(service), health.storage_trouble(service)
    finally:
        logging.disable(logging.NOTSET)


def _backlog(found: health.Status) -> str:
    if not found.pending:
        return "nothing"
    streams = "1 stream" if found.pending == 1 else f"{found.pending:,} streams"
    return f"{streams}, for up to {found.lag_seconds:.1f} s"


def _row(label: str, value: str) -> None:
    click.echo(f"{label:<10}{value}")
