"""The parsers that we wrote, each with samples to start from and the errors that it may raise."""

import gzip
import io
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import NamedTuple

import click
import openpyxl

from mus.app.associations.past.reading import ResultChoices, read_results
from mus.app.tournaments.entry_lists.roster import read_roster
from mus.audit import reading, verifier
from mus.audit.faults import Fault
from mus.cli.archive import read_backup
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone
from mus.rules.refusal import Refusal
from tests.fuzz.mutations import forge, pump, spoil

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/upgrades/releases/1.0.0"
ROSTERS = ROOT / "tests/app/tournaments/entry_lists/rosters"
CHAT = """[14/3/27, 21:15:02] Maite: Torneo del sábado
1. Ane y Bo (Peña Alegría)
2) Iñaki - Begoña ✅
• Los Ases: José / María
14/3/27 21:16 - Koldo: Åsa och Björn +34 600 00 00 00
"""


class Target(NamedTuple):
    read: Callable[[bytes], object]
    samples: Callable[[], list[bytes]]
    refusal: type[Exception]
    changes: tuple[Callable, ...] = (pump, *[spoil] * 9)


def _record(data):
    return play_alone(read_record(data))


def _results(data):
    return read_results(data, ResultChoices(skip_unreadable=True), date(2025, 6, 1))


def _result_files():
    return [path.read_bytes() for path in sorted((ROOT / "docs/examples").glob("past-*.csv"))]


def _export(data):
    return verifier.verify(reading.text_lines(io.BufferedReader(io.BytesIO(data))), None, [])


def _backup(data):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        with read_backup(Path(file.name)) as backup:
            return backup.manifest


def _records():
    paths = [*sorted((ROOT / "docs/examples").glob("*.mus")), *sorted(RELEASED.glob("*.mus"))]
    return [path.read_bytes() for path in paths]


def _lists():
    return [CHAT.encode(), *(path.read_bytes() for path in sorted(ROSTERS.glob("[!.]*")))]


def _workbooks():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (
        ["Player 1", "Player 2", "Club", "Seed"],
        ["Ane", "Bo", "Peña", 1],
        ["Jon", "Miren"],
    ):
        book.active.append(row)
    book.active.merge_cells("C2:C3")
    book.save(file)
    return [file.getvalue()]


def _exports():
    return [gzip.decompress(path.read_bytes()) for path in sorted(RELEASED.glob("*.jsonl.gz"))]


TARGETS = {
    "records": Target(_record, _records, Refusal),
    "lists": Target(read_roster, _lists, Refusal),
    "workbooks": Target(read_roster, _workbooks, Refusal),
    "results": Target(_results, _result_files, Refusal),
    "exports": Target(_export, _exports, Fault),
    "forgeries": Target(_export, _exports, Fault, (forge,)),
    "backups": Target(
        _backup, lambda: [(RELEASED / "mus.backup").read_bytes()], click.ClickException
    ),
}
