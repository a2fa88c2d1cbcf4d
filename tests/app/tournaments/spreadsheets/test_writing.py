import csv
import io
import subprocess
import sys
import zipfile

import pytest
from openpyxl import load_workbook

from mus.app.tournaments.spreadsheets.writing import csv_file, to_xlsx
from tests.app.tournaments.entry_lists.lists import HEADER, PAIRS, pairs_in

FORMULAS = ["=1+1", "+34", "-2+3", "@SUM(A1)", '=HYPERLINK("x","y")']


def to_csv(rows):
    return b"".join(csv_file(rows))


def sheet_of(data):
    return load_workbook(io.BytesIO(data)).active


def test_csv_is_marked_as_utf8_and_leaves_numbers_and_plain_names_alone():
    data = to_csv([["name", "difference", "table"], ["Órdago, y punto", -3, None]])
    assert data == '\ufeffname,difference,table\r\n"Órdago, y punto",-3,\r\n'.encode()


@pytest.mark.parametrize("separator", [",", ";"])
@pytest.mark.parametrize("name", [*FORMULAS, "Jon;=1+1", 'Jon;"=1+1'])
def test_no_cell_of_a_csv_is_a_formula_whichever_separator_it_is_opened_with(name, separator):
    (cells,) = csv.reader([to_csv([[1, name]]).decode("utf-8-sig")], delimiter=separator)
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


@pytest.mark.parametrize("name", [*FORMULAS, "#N/A", "007", "1-2", "<b>&amp;"])
def test_a_name_in_a_workbook_is_text_and_unchanged(name):
    text, number = sheet_of(to_xlsx("Standings", [["name", "won"], [name, 3]]))[2]
    assert (text.value, text.data_type, number.value) == (name, "s", 3)


@pytest.mark.parametrize("write", [to_csv, lambda rows: to_xlsx("Pairs", rows)])
def test_what_is_written_is_read_back_the_same(write):
    pairs = [*PAIRS, *((name, f"Jon {n}", "=2+2") for n, name in enumerate(FORMULAS))]
    assert pairs_in(write([HEADER, *pairs])) == pairs


@pytest.mark.parametrize(
    ("title", "shown"),
    [("Liga 2026/27: [A]", "Liga 2026 27 A"), ("'?'", "Mus"), ("🃏" * 40, "🃏" * 15)],
)
def test_any_title_becomes_one_that_excel_allows(title, shown):
    assert sheet_of(to_xlsx(title, [HEADER])).title == shown


def test_a_workbook_holds_no_time_of_day():
    data = to_xlsx("Pairs", PAIRS)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert {part.date_time[0] for part in archive.infolist()} == {1980}
    properties = load_workbook(io.BytesIO(data)).properties
    assert (properties.created.year, properties.modified.year) == (1980, 1980)
    assert data == to_xlsx("Pairs", PAIRS)


def test_openpyxl_is_not_loaded_until_a_workbook_is():
    readers = "mus.app.tournaments.entry_lists.roster, mus.app.tournaments.spreadsheets.writing"
    code = f"import sys, {readers}; print(*sys.modules)"
    assert b"openpyxl" not in subprocess.check_output([sys.executable, "-c", code])


def test_writing_a_workbook_loads_no_numpy_and_leaves_it_for_the_draws():
    code = (
        "import sys; from mus.app.tournaments.spreadsheets.writing import to_xlsx;"
        "to_xlsx('Pairs', [['Ane', 1, 0.5]]); print('numpy' in sys.modules);"
        "import numpy; print(numpy.arange(4).sum())"
    )
    assert subprocess.check_output([sys.executable, "-c", code]) == b"False\n6\n"
