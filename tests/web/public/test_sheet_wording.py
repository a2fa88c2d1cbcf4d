import csv
from io import BytesIO

import pytest
from openpyxl import load_workbook

from mus.web.i18n.languages import NAMES
from tests.app.tournaments.signups.books import Book
from tests.web.pages import Visitor

WORDED = {"standings": {"decided_by", "fate", "reasons"}, "results": {"status"}}


@pytest.fixture(scope="module")
def cup(local):
    cup = local.tournament(1, start=False, timezone="Europe/Madrid")
    cup.enter("Iñaki", "Åsa", name="Hordago", club="Gure Txokoa")
    local.post(f"{cup.path}/start")
    return cup.play_out()


def table(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("name", ["standings", "results"])
def test_a_page_s_sheet_differs_from_the_api_s_in_its_words_and_nothing_else(app, local, cup, name):
    keys, *rows = table(local.send("GET", f"{cup.path}/{name}.csv", lang="eu").data)
    seen = set()
    for language in NAMES:
        reply = app.test_client().get(f"/t/{cup.id}/{name}.csv?lang={language}")
        headings, *lines = table(reply.data)
        for line, row in zip(lines, rows, strict=True):
            changed = {key for key, ours, its in zip(keys, line, row, strict=True) if ours != its}
            assert changed <= WORDED[name] | {"stage", "stones_complete"}
            assert language != "eu" or not {"yes", "no"} & {*line}
            assert changed >= {key for key, it in zip(keys, row, strict=True) if it} & WORDED[name]
        assert len(set(headings) - set(keys)) == len(keys)
        seen.add(tuple(headings))
    assert len(seen) == len(NAMES)


def test_players_and_clubs_come_last(local, cup):
    keys, _, second, *_ = table(local.send("GET", f"{cup.path}/standings.csv").data)
    assert keys[-3:] == ["players", "club", "pair"]
    assert second[-3:] == ["Iñaki / Åsa", "Gure Txokoa", cup.pairs[1]["id"]]
    keys, match = table(local.send("GET", f"{cup.path}/results.csv").data)
    assert (keys[-2:], match[-2:]) == (["club1", "club2"], ["", "Gure Txokoa"])


def test_a_workbook_s_tab_is_in_the_language_too(app, cup):
    visitor = Visitor(app, **{"Accept-Language": "es"})
    data = visitor.client.get(f"/t/{cup.id}/standings.xlsx", headers=visitor.headers).data
    sheet = load_workbook(BytesIO(data)).active
    assert (sheet.title, sheet["D1"].value) == ("Clasificación", "Pareja")
    assert sheet["A2"].value == "Clasificación final"


@pytest.fixture(scope="module")
def book(local):
    """It has each status, each payment, and a pair whose name is one of the sheet's words."""
    book = Book(local, places=3)
    book.sign_up("Iñaki", "Åsa", name="yes", club="no", reserve="Eva", contact="600 111 222")
    book.sign_up("Gone", "Away")
    local.ok("DELETE", f"{book.cup.path}/pairs/{book.enter()[1]['id']}")
    ane, bo, half = (book.sign_up(name) for name in ("Ane", "Bo", "Half"))
    book.mark(ane, partner=bo["id"], paid=True, present=True)
    book.mark(half, paid=True)
    book.mark(half, players=["Half", "Paid"])
    left, _ = book.fill(2)
    book.mark(left, paid=True)
    book.own("DELETE", left)
    return book


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize(("page", "name"), [("desk/signups", "signups"), ("pairs", "pairs")])
def test_a_list_in_any_language_reads_back_as_the_api_s_does(app, local, book, page, name, kind):
    def read_back(data):
        reply = local.post(f"{empty.path}/{name}/import", data, dry_run="true")
        varying = {"id": None, "partner": None, "signed_at": None}
        return [row | varying for row in reply["items"]]

    empty, desk = local.tournament(0, start=False, signup={"places": 1}), Visitor(app, local.admin)
    own = local.send("GET", f"{book.cup.path}/{name}.{kind}", token=local.admin).data
    files = {it: desk.client.get(f"/t/{book.id}/{page}.{kind}?lang={it}").data for it in NAMES}
    assert len(set(files.values())) == len(NAMES)
    assert [read_back(data) for data in files.values()] == [read_back(own)] * len(NAMES)
    assert read_back(files["eu"])[0]["name"] == "yes"


def test_the_entry_book_s_cells_are_in_the_language(app, local, book):
    data = Visitor(app, local.admin).client.get(f"/t/{book.id}/desk/signups.csv?lang=es").data
    headings, *rows = table(data)
    assert headings[8:11] == ["Pagado", "Presente", "Estado"]
    assert {row[8] for row in rows} == {"sí", "no", "la mitad"}
    assert {row[10] for row in rows} == {
        "inscrita",
        "retirada",
        "con plaza",
        "en espera",
        "cancelada",
    }
