import re
from functools import cache

import pytest
from babel.messages.pofile import read_po

from mus.web.i18n import languages, messages
from tests.web.pages import Visitor

OTHERS = sorted(languages.NAMES.keys() - {"en"})
KEPT = re.compile(r"%\(\w+\)\w|%.|\{[^{}]*\}|<[^<>]+>|`[^`]+`")

gathered = cache(messages.gather)


@cache
def texts_of(language):
    with (languages.CATALOGUES / f"{language}.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


def reader(app, local, language):
    return Visitor(app, local.admin, **{"Accept-Language": language})


def test_texts_are_gathered_from_templates_python_and_refusals():
    for text in ("At the tables", "The draw is made. Good game!", "there is no such match"):
        assert text in gathered()


@pytest.mark.parametrize("language", OTHERS)
def test_a_catalogue_has_exactly_the_texts_in_the_code(language):
    in_code = {(message.context, message.id) for message in gathered() if message.id}
    assert {(m.context, m.id) for m in texts_of(language)} == in_code, "run `make messages`"


@pytest.mark.parametrize("language", OTHERS)
def test_every_text_is_translated_with_its_placeholders_and_markup(language):
    for message in texts_of(language):
        ids, texts = ([e] if isinstance(e, str) else e for e in (message.id, message.string))
        for form, text in enumerate(texts):
            english = ids[min(form, len(ids) - 1)]
            assert text and not message.fuzzy, english
            assert sorted(KEPT.findall(text)) == sorted(KEPT.findall(english)), english


def test_no_sentence_stands_in_another_languages_catalogue():
    for same in zip(*map(texts_of, OTHERS), strict=True):
        texts = [m.string[0] if m.pluralizable else m.string for m in same]
        if len(re.findall(r"\w+", KEPT.sub("", texts[0]))) > 2:
            assert len(set(texts)) == len(OTHERS), same[0].id


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Not valid: Name: The length must be from 1 to 200."),
        ("es", "No es válido: Nombre: La longitud debe estar entre 1 y 200."),
        ("eu", "Ez da baliozkoa: Izena: Luzerak 1 eta 200 artean egon behar du."),
        ("fr", "Saisie non valide : Nom : La longueur doit être comprise entre 1 et 200."),
        ("sv", "Ogiltigt: Namn: Längden ska vara mellan 1 och 200."),
    ],
)
def test_a_refused_field_is_named_and_explained_in_each_language(app, local, language, sentence):
    assert sentence in reader(app, local, language).open("/new").send("create", name="x" * 201).text


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Bo cannot pass in Grande"), ("es", "«paso» en Grande"), ("eu", "“paso” egin (Handia)"),
     ("fr", "« paso » (Grand)"), ("sv", "välja pass i Grande")],
)  # fmt: skip
def test_a_records_fault_is_translated_down_to_the_games_words(app, local, language, words):
    match = local.friendly()["id"]
    record = "players: Ane, Ada, Bo, Cleo\ndeal:\nmus: Ane cut\ngrande: Bo pass\n"
    desk = reader(app, local, language).open(f"/m/{match}/desk")
    assert words in desk.send("upload_record", record=record).text


def test_an_erased_name_is_marked_in_the_readers_language(app, local):
    cup = local.tournament(2)
    local.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    text = reader(app, local, "sv").open(f"/t/{cup.id}/pairs").text
    assert "(raderat)" in text and "(erased)" not in text
