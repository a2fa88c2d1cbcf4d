import pytest

from mus.web.i18n import languages, messages
from tests.web.pages import Visitor

SWEDISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Not found"
msgstr "Hittades inte"

msgid "there is no such tournament"
msgstr "det finns ingen sådan tävling"
"""


@pytest.fixture
def catalogues(tmp_path, monkeypatch):
    (tmp_path / "sv.po").write_text(SWEDISH, encoding="utf-8")
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    monkeypatch.setattr(messages, "CATALOGUES", tmp_path)
    languages.catalogue.cache_clear()
    yield
    languages.catalogue.cache_clear()


def language_of(visitor):
    return visitor.page.tags[0][1]["lang"]


def test_the_browser_chooses_the_language_until_the_switch_is_used(app):
    visitor = Visitor(app, **{"Accept-Language": "de, en;q=0.5, eu-ES;q=0.8"})
    assert language_of(visitor.open("/keys")) == "eu"
    assert language_of(visitor.open("/language/es?next=/keys")) == "es"
    assert language_of(visitor.open("/keys")) == "es"


def test_a_language_in_the_address_is_remembered_and_the_switch_still_works(app, local):
    home = f"/t/{local.tournament().id}"
    visitor = Visitor(app)
    assert language_of(visitor.open(f"{home}?lang=eu")) == "eu"
    switch = next(a["href"] for tag, a in visitor.page.tags if tag == "a" and a.get("lang") == "sv")
    assert language_of(visitor.open(f"{home}/pairs")) == "eu"
    assert language_of(visitor.open(switch)) == "sv"
    visitor.client.get(f"{home}?lang=eu", headers={"X-Refresh": "1"})
    assert language_of(visitor.open(f"{home}/pairs")) == "sv"


def test_a_display_s_language_needs_no_cookie_and_leaves_none(app, local):
    visitor = Visitor(app).open(f"/t/{local.tournament().id}/hall?lang=eu")
    assert language_of(visitor) == "eu"
    assert "Set-Cookie" not in visitor.reply.headers


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", ["Draw", "W1.1", "Bye", "Loser of W1.2", "Winner of L2.1", "F1"]),
        ("es", ["Cuadro ·", "G1.1", "Exenta", "pierda: G1.2", "gane: P2.1", "F1"]),
        ("eu", ["Koadroa", "I1.1", "Galtzailea: I1.2", "Irabazlea: G2.1", "F1"]),
        ("fr", ["Tableau ·", "G1.1", "Exempte", "Perdant de G1.2", "Vainqueur de P2.1", "F1"]),
        ("sv", ["V1.1", "Förlorare i V1.2", "Vinnare i F2.1", "Final 1"]),
    ],
)
def test_a_bracket_and_its_slots_are_named_in_the_reader_s_language(app, local, language, words):
    cup = local.tournament(3, stages=[{"format": "double_elimination"}])
    assert cup.matches()[0]["slot"] == "W1.2"
    text = Visitor(app).open(f"/t/{cup.id}/bracket?lang={language}").text
    assert [word for word in words if word not in text] == []
    assert "Sorteo" not in text


@pytest.mark.usefixtures("catalogues")
def test_pages_and_refusals_are_translated_straight_from_a_po_file(app):
    text = Visitor(app, **{"Accept-Language": "sv-SE"}).open("/t/abc").text
    assert "Hittades inte Det finns ingen sådan tävling." in text


@pytest.mark.usefixtures("catalogues")
def test_updating_the_french_catalogue_puts_in_its_typography(tmp_path):
    typed = SWEDISH.replace("Hittades inte", "« deal: » : l'annuler ?")
    (tmp_path / "fr.po").write_text(typed, encoding="utf-8")
    template = messages.Catalog()
    template.add("Not found")
    typeset = messages.update("fr", template)["Not found"].string
    assert typeset == "«\xa0deal:\xa0»\xa0: l’annuler\xa0?"


@pytest.mark.usefixtures("catalogues")
def test_updating_a_catalogue_keeps_its_translations():
    template = messages.Catalog()
    for text in ("Not found", "Close"):
        template.add(text)
    updated = messages.update("sv", template)
    assert {m.id: m.string or None for m in updated if m.id} == {
        "Not found": "Hittades inte",
        "Close": None,
    }
