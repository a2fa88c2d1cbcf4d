"""`mus verify`."""

from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar

import click
import msgspec

from mus.audit import verifier
from mus.audit.evidence import UnreadableEvidence, read_evidence, read_key
from mus.audit.faults import Fault
from mus.audit.reading import text_lines
from mus.cli.verify_text import printable, told

T = TypeVar("T")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--key", metavar="KEY", help="The server's public key or key id, or a file with it.")
@click.option(
    "--receipt",
    "receipts",
    metavar="FILE",
    multiple=True,
    help="A phone's saved evidence, a printed QR code's text, or any JSON that holds receipts.",
)
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
def verify(file: IO[bytes], key: str | None, receipts: tuple[str, ...], as_json: bool) -> None:
    """Check an export: chains, signatures, shuffles, draws, rules, rights and standings."""
    kept = [each for given in receipts for each in _read(given, "--receipt", read_evidence)]
    try:
        report = verifier.verify(text_lines(file), key and _read(key, "--key", read_key), kept)
    except Fault as fault:
        found = {"fault": str(fault), "stream": fault.stream, "version": fault.version}
        typed = {"code": fault.code, "params": fault.params}
        said = printable(f"NOT VERIFIED: {fault}")
        click.echo(_json({"verified": False, **found, **typed}) if as_json else said)
        raise SystemExit(1) from fault
    click.echo(_json({"verified": True} | msgspec.to_builtins(report)) if as_json else told(report))


def _json(report: object) -> str:
    return msgspec.json.encode(report).decode()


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
