"""The four pairs that every sample list holds, and ways to save a list."""

import io
from pathlib import Path

import pytest
from openpyxl import Workbook

from mus.app.tournaments.entry_lists.roster import read_roster
from mus.rules.refusal import Refusal

SAMPLES = Path(__file__).parent / "rosters"
PAIRS = [
    ("Los Txikis", "Iñaki Etxeberria", "Begoña Muñoz"),
    ("Órdago, y punto", "José Ángel Ruiz", "María Peña"),
    ("Fyra kungar", "Åsa Lindström", "Björn Öberg"),
    ("Les Amarrekos", "Éloïse Darré", "François Hiriart"),
]
HEADER = ("name", "player1", "player2")


def read(source):
    return read_roster(source.encode() if isinstance(source, str) else source)


def pairs_in(source):
    return [(entry.name, *entry.players) for entry in read(source).entries]


def players_in(source):
    return [entry.players for entry in read(source).entries]


def refusal_of(source):
    with pytest.raises(Refusal) as caught:
        read(source)
    assert caught.value.detail
    return caught.value


def joined(rows, separator=";"):
    return "".join(separator.join(row) + "\n" for row in rows)


def workbook(rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
