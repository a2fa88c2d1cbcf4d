"""The `mus` command. Each subcommand is imported only when it is called."""

import errno
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from mus.rules.refusal import Refusal

# Each is the click command of that name in the module `mus.cli.NAME`.
COMMANDS = {
    "serve": "Run everything: Postgres, Redis, the API and a worker.",
    "status": "Say whether the server is well.",
    "token": "Print or replace the admin's token.",
    "simulate": "Play a whole tournament against a running server.",
    "replay": "Replay a match from its text record.",
    "verify": "Check an export, with no server.",
    "publish": "Send a tournament to another server, which mirrors it.",
    "backup": "Save everything to one file, even during play.",
    "restore": "Bring a backup into an empty data folder.",
    "rebuild": "Make all read models again from the events.",
    "migrate": "Bring the database up to this version.",
    "api": "Run only the API and the pages.",
    "worker": "Run only a worker.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"mus.cli.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        with failures_explained():
            return super().invoke(ctx)


@contextmanager
def failures_explained() -> Iterator[None]:
    """End a command with one line in place of a traceback, where that line says it all."""
    try:
        yield
    except Exception as error:
        if (line := _explain(error)) is None:
            raise
        raise click.ClickException(line) from error


def _explain(error: Exception) -> str | None:
    """One line for a failure that is no fault of the program's."""
    if isinstance(error, Refusal):
        return error.detail
    if isinstance(error, OSError) and error.strerror and error.errno != errno.EPIPE:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    # Commands that never touch Postgres should not pay for importing its driver.
    if (psycopg := sys.modules.get("psycopg")) and isinstance(error, psycopg.Error):
        return f"Postgres: {' '.join(str(error).split())}"
    return None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mus-tournaments", message="mus %(version)s")
def main() -> None:
    """A tournament service for Mus."""
