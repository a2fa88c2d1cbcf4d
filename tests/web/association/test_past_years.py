"""The secretary imports past years, without scripts."""

from io import BytesIO

from tests.app.associations.past.files import line, table
from tests.support.clubs import Club
from tests.web.pages import Visitor


def test_from_two_questions_to_an_import_and_back(app, local, monkeypatch):
    monkeypatch.setattr("mus.web.association.past.let_link", lambda *_: local.work())
    club = Club(local)
    rows = line("01/02/2019", "3-Jan", "<b>Copa"), line("01/02/2019", "?"), "Total;;;;2"
    page = Visitor(app, club.secretary).open(f"/a/{club.id}/past")
    page.send("preview_results", file=(BytesIO(table(*rows)), "results.csv"))
    assert "The date “01/02/2019” in row" in page.text
    assert "may have been 3-1 or 1-3" in page.send("answer", date_order="dmy").text
    page.send("answer", score_order="month_first")
    for words in (
        "<b>Copa",
        "1–3",
        "(3) has no score",
        "notes: “Total | 2” (4)",
        "Import 1 result",
    ):
        assert words in page.text
    assert "1 result is imported." in page.send("import_results").text

    eva = club.person("Eva Ruiz")
    assert (eva["wins"], eva["entries"][0]["day"]) == (1, "2019-02-01")
    for path in ("", f"/people/{eva['id']}", f"/people/{eva['id']}/matches"):
        assert "<b>Copa Unverified" in Visitor(app).open(f"/a/{club.id}{path}").text
    assert "include imported results" in Visitor(app).open(f"/a/{club.id}/ratings").text

    page.send("preview_results", list=table(line("2019-02-01", "1-3", "<b>Copa")).decode())
    assert "1 result is already imported" in page.text and "import_results" not in page.page.forms
    assert "Taken back" in page.send("take_back-1").text
    assert club.names() == []
    assert "imported" not in Visitor(app).open(f"/a/{club.id}/ratings").text


def test_a_file_without_results_is_refused_beside_the_form(app, local):
    club = Club(local)
    page = Visitor(app, club.secretary).open(f"/a/{club.id}/past")
    assert "No results were found" in page.send("preview_results", list="Ane y Jon").text
    assert page.send("preview_results", data="not packed").status == 400
