import pytest

from mus.web.i18n import languages, messages
from tests.web.pages import Visitor

SWEDISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Not found"
msgstr "Hittades inte"

msgid "there is no tournament {id}"
msgstr "det finns ingen tävling {id}"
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
    visitor = Visitor(app, **{"Accept-Language": "fr, en;q=0.5, eu-ES;q=0.8"})
    assert language_of(visitor.open("/keys")) == "eu"
    assert language_of(visitor.open("/language/es?next=/keys")) == "es"
    assert language_of(visitor.open("/keys?lang=sv")) == "sv"
    assert language_of(visitor.open("/keys")) == "es"


@pytest.mark.usefixtures("catalogues")
def test_pages_and_refusals_are_translated_straight_from_a_po_file(app):
    text = Visitor(app, **{"Accept-Language": "sv-SE"}).open("/t/abc").text
    assert "Hittades inte Det finns ingen tävling abc." in text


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
