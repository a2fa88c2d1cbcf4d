"""Whatever the verifier can say has a sentence in each language."""

import ast
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

import mus.audit
from mus.app.history import audit, checking
from mus.audit.verdict import as_json, from_json, verdict_on
from mus.web.i18n import languages
from mus.web.i18n.refusals import placeholders
from mus.web.verify import faults, remarks, reports
from tests.upgrades.history import make_history


def calls_in(package, *names):
    """The code and the keywords of each call to one of these names."""
    for path in Path(package.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(called, [ast.Constant(str(code)), *_], keywords):
                    if ast.unparse(called) in names:
                        yield code, {keyword.arg for keyword in keywords}


@pytest.fixture
def speaking(site):
    @contextmanager
    def speak(language):
        with site.test_request_context(f"/?lang={language}"):
            languages.load_catalogue()
            yield

    return speak


def test_every_fault_and_every_limit_of_a_check_has_a_sentence(speaking):
    found = {code for code, _ in calls_in(mus.audit, "Fault", "ReceiptFault")}
    found |= {code for code, _ in calls_in(checking, "Fault", "TooLarge", "Unavailable")}
    refused_at_once = {"too_many_checks", "too_many_files"}
    with speaking("en"):
        assert faults.sentences().keys() == found - refused_at_once


@pytest.mark.parametrize("language", languages.NAMES)
def test_every_limit_and_warning_has_a_sentence_that_uses_only_its_parameters(speaking, language):
    found = dict(calls_in(mus.audit, "Remark.of"))
    with speaking(language):
        sentences = remarks.sentences()
    assert sentences.keys() == found.keys()
    assert [code for code, text in sentences.items() if placeholders(text) - found[code]] == []


@pytest.fixture(scope="module")
def interventions(local):
    over, _ = make_history(local, "http://127.0.0.1/")
    local.work()
    kinds = {"t": "tournaments", "f": "matches"}
    exports = (local.send("GET", f"/{kinds[s[0]]}/{s}/export", token=local.admin) for s in over)
    verdicts = (from_json(as_json(verdict_on(BytesIO(each.data)))) for each in exports)
    return [act for report in verdicts for act in report.interventions]


@pytest.mark.parametrize("language", languages.NAMES)
def test_every_kind_of_intervention_is_told_from_the_report_alone(
    speaking, interventions, language
):
    assert {act.kind for act in interventions} >= {*audit.KINDS} - {"ruling_taken_back"}
    with speaking(language):
        for act in interventions:
            told = reports.sentence(act)
            assert "_" not in told and "None" not in told, (act.kind, told)
            assert act.at not in reports.made_by(act)


def test_a_date_that_no_calendar_has_breaks_no_page(speaking, interventions):
    placed = next(act for act in interventions if act.kind == "fixture_placed")
    with speaking("en"):
        assert "fixture_placed" in reports.sentence(replace(placed, facts={"scheduled_at": "soon"}))
