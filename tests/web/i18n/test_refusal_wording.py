"""Every refusal that a page can show is worded for a person. A new one fails here until it is."""

import ast
import re
from importlib import import_module
from typing import get_args

import pytest
from marshmallow import Schema, fields

from mus.rules import commands
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.tournament.formats import FORMATS
from mus.web.i18n import languages, messages
from mus.web.i18n.labels import UNLABELLED, labels
from mus.web.i18n.parameters import AS_TYPED, NUMBERS, WORDINGS, in_words
from mus.web.i18n.refusals import placeholders
from mus.web.i18n.rewording import REWORDED, WITHOUT_A_REASON, for_page

FOR_PROGRAMS = re.compile(
    r"\w_\w|`|\?\w+=|\b(seats?|sides?) (are )?(\d|\{(seat|turn|side))"
    r"|\b(tokens?|events?|seq|ids?|hex|json|workers?|idempotency|entropy|qualifiers|ordago)\b",
    re.IGNORECASE,
)
# These teach the syntax of a written record, to somebody who has typed one.
RECORD_SYNTAX = {
    "seats are 0 to 3 and sides 0 and 1, not {n}",
}
NESTED = {"cause", "causes"}


def api_sentences():
    return {sentence for _, sentence in messages.refusals()}


def page_sentences(has_reason=(True, False)):
    return {for_page(each, has_reason=has) for each in api_sentences() for has in has_reason}


def leaks(sentence):
    """The words and parameters of a sentence that only a program should read."""
    unknown = placeholders(sentence) - NUMBERS - AS_TYPED - NESTED - WORDINGS.keys()
    numbered = re.sub(r"\{(?!(seat|turn|side)\})\w+\}", "", sentence)
    return [found[0] for found in FOR_PROGRAMS.finditer(numbered)] + sorted(unknown)


@pytest.mark.parametrize(
    "sentence",
    [
        "seat {seat} is asleep",
        "side 0 has left",
        "let them stand with keep_draw",
        "give `at`",
        "this token is old",
        "there is no club {club_id}",
        "the stage is {status}",
    ],
)
def test_the_check_finds_a_leak(sentence):
    assert leaks(sentence)


def test_no_sentence_has_an_api_name_a_seat_number_or_a_parameter_left_in_code():
    found = {each: leaks(each) for each in page_sentences() - RECORD_SYNTAX if leaks(each)}
    assert not found, "reword it in web/i18n/rewording.py, or word its parameter in parameters.py"


@pytest.mark.parametrize("language", sorted(languages.NAMES.keys() - {"en"}))
def test_no_translation_brings_an_api_name_back(language):
    for sentence in page_sentences() - RECORD_SYNTAX:
        text = re.sub(r"\{\w+\}", "", languages.catalogue(language).gettext(sentence))
        assert not re.search(r"\w_\w|`|token", text, re.IGNORECASE), text


def test_no_reason_is_asked_for_under_a_form_that_has_no_field_for_it():
    assert not [each for each in page_sentences([False]) if re.search(r"\breason\b", each)]


def test_each_rewording_is_of_a_refusal_that_exists_and_uses_only_its_parameters():
    for sentence, reworded in (*REWORDED.items(), *WITHOUT_A_REASON.items()):
        assert sentence in api_sentences()
        assert placeholders(reworded) <= placeholders(sentence)


def schemas_of_the_pages():
    for path in messages.PAGES.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("mus.schemas."):
                module = import_module(node.module)
                named = (getattr(module, alias.name) for alias in node.names)
                yield from (x() for x in named if isinstance(x, type) and issubclass(x, Schema))


def field_names(schema):
    for name, field in schema.fields.items():
        yield field.data_key or name
        while isinstance(field, fields.List):
            field = field.inner
        if isinstance(field, fields.Nested):
            yield from field_names(field.schema)


def test_every_field_that_a_form_sends_and_every_option_has_a_label(site):
    sent = {name for schema in schemas_of_the_pages() for name in field_names(schema)}
    options = {option for each in FORMATS.values() for option in each.options}
    assert {"target", "qualifiers", "url"} <= sent
    with site.test_request_context():
        assert not sent - labels().keys() - UNLABELLED, "see i18n/labels.py"
        assert not {*options, *Ruleset.__struct_fields__} - labels().keys()


def test_every_call_has_a_word_in_basque(site):
    kinds = {kind for kind in get_args(commands.Command) if issubclass(kind, commands.Move)}
    calls = set(map(commands.name_of, kinds)) - {"mus", "signal", "look"}
    assert "raise" in calls
    with site.test_request_context("/?lang=eu"):
        languages.load_catalogue()
        assert not {call for call in calls if in_words("move", call, Refusal("", "")) == call}
