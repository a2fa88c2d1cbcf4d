import csv
from io import BytesIO

import pytest
from openpyxl import load_workbook

from mus.web.i18n.languages import NAMES
from tests.web.pages import Visitor


@pytest.fixture(scope="module")
def cup(local):
    cup = local.tournament(1, start=False, timezone="Europe/Madrid")
    cup.enter("Iñaki", "Åsa", name="Hordago", club="Gure Txokoa")
    local.post(f"{cup.path}/start")
    return cup.play_out()


def table(data):
    return list(csv.reader(data.decode("utf-8-sig").splitlines()))


@pytest.mark.parametrize("name", ["standings", "results"])
def test_a_page_s_sheet_differs_from_the_api_s_in_every_heading_and_nothing_else(
    app, local, cup, name
):
    keys, *rows = table(local.send("GET", f"{cup.path}/{name}.csv", lang="eu").data)
    seen = set()
    for language in NAMES:
        reply = app.test_client().get(f"/t/{cup.id}/{name}.csv?lang={language}")
        headings, *lines = table(reply.data)
        assert lines == rows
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
