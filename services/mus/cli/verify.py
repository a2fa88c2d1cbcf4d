"""`mus verify`."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar

import click

from mus.audit import verdict
from mus.audit.evidence import UnreadableEvidence, read_evidence, read_key
from mus.audit.faults import Fault, ReportedFault
from mus.audit.pooling import KeptFile
from mus.audit.reading import text_lines
from mus.cli.verify_text import printable, told

T = TypeVar("T")


@click.command()
@click.argument("file", type=click.File("rb"), required=False)
@click.option("--key", metavar="KEY", help="The server's public key or key id, or a file with it.")
@click.option(
    "--receipt",
    "receipts",
    metavar="FILE",
    multiple=True,
    help="A phone's saved evidence, a printed QR code's text, or any JSON that holds receipts.",
)
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
def verify(
    file: IO[bytes] | None, key: str | None, receipts: tuple[str, ...], as_json: bool
) -> None:
    """Check an export: chains, signatures, shuffles, draws, rules, rights and standings.

    Without FILE, only look for two histories among the receipts.
    """
    if file is None and not receipts:
        raise click.UsageError("Missing argument 'FILE': give an export, a --receipt or both.")
    kept = [
        KeptFile(_name_of(given, number), _read(given, "--receipt", read_evidence))
        for number, given in enumerate(receipts, 1)
    ]
    found = verdict.verdict_on(file, key and _read(key, "--key", read_key), kept)
    click.echo(verdict.as_json(found).decode() if as_json else told(found))
    if isinstance(found, ReportedFault):
        raise SystemExit(1)


def _name_of(given: str, number: int) -> str:
    """A file's name, or the place of a receipt that was given as text."""
    return f"--receipt {number}" if given.lstrip().startswith(("{", "[")) else printable(given)


def _text_of(given: str, option: str) -> str:
    """The file of that name, or else the value itself."""
    try:
        with Path(given).open("rb") as file:
            return "".join(text_lines(file))
    except OSError:
        return given
    except Fault as fault:
        raise click.BadParameter(f"{given} is not a text file", param_hint=option) from fault


def _read(given: str, option: str, read: Callable[[str], T]) -> T:
    try:
        return read(_text_of(given, option))
    except UnreadableEvidence as error:
        raise click.BadParameter(f"{given[:80]} {error}", param_hint=option) from error
