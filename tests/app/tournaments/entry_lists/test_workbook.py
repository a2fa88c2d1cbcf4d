import datetime
import io
import zipfile

import pytest
from openpyxl.styles import Font

from mus.app.tournaments.entry_lists.limits import MAX_UNPACKED, MAX_XML_TAGS
from mus.app.tournaments.entry_lists.roster import ListedPair
from tests.app.tournaments.entry_lists.lists import (
    HEADER,
    PAIRS,
    pairs_in,
    read,
    refusal_of,
    saved,
    workbook,
)

SHEET = "xl/worksheets/sheet1.xml"


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as out:
        for name, content in parts.items():
            out.writestr(name, content)
    return file.getvalue()


def edited(book, old, new):
    with zipfile.ZipFile(io.BytesIO(saved(book))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    assert old in parts[SHEET]
    return archive(parts | {SHEET: parts[SHEET].replace(old, new)})


def test_a_sheet_is_read_with_its_own_row_numbers_and_typed_cells():
    book = workbook(
        [
            [None, "Campeonato 2026"],
            [],
            [None, "Pareja", "Jugador 1", "Jugador 2", "Seed", "Teléfono", "Fecha"],
            [None, 31, "Iñaki\nRuiz", "Ane", 2.0, 600123456, datetime.date(2026, 6, 1)],
        ]
    )
    book.active.merge_cells("B1:E1")
    book.active["A1048576"].font = Font(bold=True)
    roster = read(saved(book))
    assert roster.entries == (ListedPair(4, ("Iñaki Ruiz", "Ane"), "31", None, 2),)
    assert (roster.reading.format, roster.reading.header_row) == ("xlsx", 3)


def test_text_pasted_into_one_column_is_read_as_text():
    assert pairs_in(saved(workbook([";".join(row)] for row in [HEADER, *PAIRS]))) == PAIRS
    assert pairs_in(saved(workbook(["{}: {} y {}".format(*row)] for row in PAIRS))) == PAIRS


def test_a_wrongly_stated_size_loses_no_rows():
    assert pairs_in(edited(workbook([HEADER, *PAIRS]), b'"A1:C5"', b'"A1:A1"')) == PAIRS


def test_the_list_is_found_among_other_sheets_unless_two_could_be_it():
    book = workbook([HEADER, *PAIRS])
    book.create_sheet("Normas", 0).append(["Se juega a 40"])
    assert pairs_in(saved(book)) == PAIRS
    assert read(saved(book)).reading.ignored_sheets == ("Normas",)
    last_year = book.copy_worksheet(book["Sheet"])
    assert refusal_of(saved(book)).code == "ambiguous_sheets"
    last_year.sheet_state = "hidden"
    assert pairs_in(saved(book)) == PAIRS


def test_a_list_without_a_header_is_found_behind_a_sheet_of_notes():
    book = workbook(PAIRS)
    book.create_sheet("Read me", 0).append(["Pay at the bar"])
    assert pairs_in(saved(book)) == PAIRS


def test_a_formula_gives_its_value_and_is_refused_without_one():
    book = workbook([HEADER, ["=1+1", "Jon", "Ane"]])
    assert refusal_of(saved(book)).params == {"row": 2}
    assert pairs_in(edited(book, b"<v />", b"<v>2</v>")) == [("2", "Jon", "Ane")]


def test_a_pair_that_is_struck_through_is_neither_entered_nor_dropped():
    book = workbook([HEADER, *PAIRS])
    book.active["B3"].font = Font(strike=True)
    assert "row 3 is struck through" in refusal_of(saved(book)).detail


def test_a_hidden_pair_is_neither_entered_nor_dropped():
    book = workbook([HEADER, *PAIRS])
    book.active.row_dimensions[4].hidden = True
    assert "row 4 is hidden" in refusal_of(saved(book)).detail


@pytest.mark.parametrize(("filler", "times"), [(b" ", MAX_UNPACKED), (b"<row/>", MAX_XML_TAGS)])
def test_a_workbook_that_unpacks_past_a_limit_is_refused(filler, times):
    data = edited(workbook([HEADER]), b"<sheetData>", b"<sheetData>" + filler * times)
    assert refusal_of(data).code == "workbook_too_large"


@pytest.mark.parametrize(
    "data",
    [
        saved(workbook([HEADER]))[:-100],
        edited(workbook([HEADER]), b"</sheetData>", b""),
        edited(workbook([HEADER]), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    ],
    ids=["cut short", "broken XML", "entities"],
)
def test_a_damaged_workbook_says_so(data):
    assert refusal_of(data).code == "unreadable_file"


@pytest.mark.parametrize(
    ("part", "kind"), [("content.xml", ".ods"), ("word/document.xml", "Word"), ("a.csv", "zip")]
)
def test_another_kind_of_archive_is_named_for_what_it_is(part, kind):
    assert kind in refusal_of(archive({part: ""})).detail
