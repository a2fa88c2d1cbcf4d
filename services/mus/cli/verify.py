"""`mus verify`."""

import re
from collections.abc import Iterator, Set
from pathlib import Path
from typing import IO, Any

import click
import msgspec

from mus.audit import verifier
from mus.audit.chance import ChanceEvidence
from mus.audit.commitments import Commitment, Contribution
from mus.audit.faults import Fault
from mus.audit.reading import text_lines
from mus.audit.receipts import Evidence
from mus.audit.signing import Receipt
from mus.audit.statements import Statement
from mus.cli.verify_text import printable, told

_KEY = re.compile(r"\b(?:[0-9a-f]{64}|[0-9a-f]{32})\b")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--key", metavar="KEY", help="The server's public key or key id, or a file with it.")
@click.option(
    "--receipt",
    "receipts",
    metavar="FILE",
    multiple=True,
    help="A receipt, statement or commitment that was kept, or any JSON that holds some.",
)
@click.option("--json", "as_json", is_flag=True, help="Report as JSON.")
def verify(file: IO[bytes], key: str | None, receipts: tuple[str, ...], as_json: bool) -> None:
    """Check an export: chains, signatures, shuffles, draws, rules, rights and standings."""
    kept = [receipt for given in receipts for receipt in _read_receipts(given)]
    try:
        report = verifier.verify(text_lines(file), key and _read_key(key), kept)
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


def _read_key(given: str) -> str:
    if found := _KEY.findall(_text_of(given, "--key").lower()):
        return str(max(found, key=len))
    raise click.BadParameter(f"{given} is no key, nor a file that holds one", param_hint="--key")


def _read_receipts(given: str) -> list[Evidence | ChanceEvidence]:
    try:
        if found := list(_receipts_in(msgspec.json.decode(_text_of(given, "--receipt")))):
            return found
        cause = "holds no receipt"
    except (msgspec.DecodeError, RecursionError) as error:
        cause = f"is no receipt, nor a file that holds one: {error}"
    raise click.BadParameter(f"{given[:80]} {cause}", param_hint="--receipt")


def _receipts_in(value: Any) -> Iterator[Evidence | ChanceEvidence]:
    if isinstance(value, dict) and (kind := _kind_of(value.keys())):
        yield msgspec.convert(value, kind)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _receipts_in(inner)


def _kind_of(keys: Set[str]) -> type[Evidence | ChanceEvidence] | None:
    if "signature" not in keys:
        return Contribution if keys >= {"signed", "entropy"} else None
    if "commitment" in keys:
        return Commitment
    return Statement if "games" in keys else Receipt
