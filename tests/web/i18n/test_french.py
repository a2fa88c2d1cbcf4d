import re
from datetime import UTC, datetime

import pytest
from flask_babel import force_locale

from mus.web.common.deck import card_name
from mus.web.i18n import languages, words
from tests.web.i18n.test_translations import texts_of
from tests.web.pages import Visitor

BREAKS_TYPOGRAPHY = re.compile(r" [:;?!»]|« |[^\xa0][;?!»]|«[^\xa0]|['“”]")
PARES = re.compile(r"\b(par|pares|duples|four alike)\b", re.IGNORECASE)


def sentences():
    for message in texts_of("fr"):
        english = message.id[0] if message.pluralizable else message.id
        for french in message.string if message.pluralizable else [message.string]:
            yield english, french


@pytest.fixture
def in_french(site):
    with site.test_request_context(), force_locale("fr"):
        languages.load_catalogue()
        yield


@pytest.mark.parametrize("asked", ["fr", "fr-FR,fr;q=0.9,en;q=0.8", "oc, FR-ca;q=0.7, es;q=0.5"])
def test_a_french_browser_gets_french_pages(app, asked):
    assert (
        "Utiliser un lien secret" in Visitor(app, **{"Accept-Language": asked}).open("/keys").text
    )


def test_punctuation_never_falls_alone_onto_the_next_line():
    assert [french for _, french in sentences() if BREAKS_TYPOGRAPHY.search(french)] == []


def test_paire_is_kept_for_the_cards_and_two_players_are_an_equipe():
    with_paire = [pair for pair in sentences() if re.search(r"\b[Pp]aires?\b", pair[1])]
    assert [french for english, french in with_paire if not PARES.search(english)] == []


@pytest.mark.usefixtures("in_french")
def test_none_and_one_are_singular():
    counts = (0, 1, 2, 1_000_000)
    assert [words.stones(n).split()[1] for n in counts] == ["point", "point", "points", "points"]


@pytest.mark.usefixtures("in_french")
def test_cards_and_dates_are_written_the_french_way():
    assert [card_name(card) for card in ("Re", "So")] == ["roi d’épées", "valet de deniers"]
    assert "15 août" in languages.local_time(datetime(2026, 8, 15, 11, tzinfo=UTC))
