"""`GET /odds`, and the page on which a hand is tried without any script."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from msgspec import to_builtins

from mus.analysis.odds import rounds
from mus.analysis.odds.question import OddsQuestion
from mus.analysis.odds.rounds import hand_odds, side_odds
from mus.rules.ruleset import BASIC, PRESETS, STANDARD, resolve
from mus.web.i18n.languages import NAMES
from tests.web.pages import Visitor

RRC7 = tuple("RRC7")


def ask(local, **query):
    return local.send("GET", f"/odds?{urlencode(query)}", token=None)


def test_anyone_gets_the_five_rounds_and_null_where_the_hand_is_not_in(local):
    odds = ask(local, hand="RRC7", seat=0, preset="standard").json
    assert odds == to_builtins(hand_odds(OddsQuestion(RRC7), STANDARD))
    assert list(odds) == ["grande", "chica", "pares", "juego", "punto"]
    assert [it for it in odds if odds[it] is None] == ["punto"]
    low = ask(local, hand="1456").json
    assert [it for it in low if low[it] is None] == ["pares", "juego"]
    assert low == to_builtins(hand_odds(OddsQuestion(tuple("1456")), BASIC))


def test_every_further_parameter_reaches_the_count(local):
    options = {"kings": 4, "four_of_a_kind_top": True, "real_31": True}
    declared = {"pares": "yes,-,no,yes", "juego": "-,yes,yes,-"}
    told = {"hand": "dos reyes, caballo y as", "partner": "5566", "seen": "4 4 C", "seat": 1}
    odds = ask(local, preset="standard", **told, **declared, **options).json
    question = OddsQuestion(
        tuple("RRC1"),
        1,
        tuple("5566"),
        tuple("44C"),
        (True, None, False, True),
        (None, True, True, None),
    )
    rules = resolve(options, STANDARD)
    assert odds.pop("side") == to_builtins(side_odds(question, rules))
    assert odds == to_builtins(hand_odds(question, rules))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({}, "hand"),
        ({"hand": "RRC"}, "four cards, not 3"),
        ({"hand": "RRC9"}, "rrc9 is not a card"),
        ({"hand": "R" * 201}, "hand"),
        ({"hand": "RRC7", "seat": 4}, "seat"),
        ({"hand": "RRC7", "preset": "poker"}, "preset"),
        ({"hand": "RRC7", "kings": 6}, "kings"),
        ({"hand": "RRC7", "pares": "yes"}, "four seats"),
        ({"hand": "RRC7", "pares": "no,-,-,-"}, "does not fit these cards"),
        ({"hand": "RRRR", "partner": "R456", "preset": "basque"}, "one R too many"),
        ({"hand": "RRC7", "seen": "R" * 200}, "at most 24"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(local, query, cause):
    reply = ask(local, **query)
    assert reply.status in (400, 422)
    assert cause in reply.json["detail"]


def test_a_crowd_is_counted_for_one_at_a_time(local, monkeypatch):
    inside, overlaps = threading.Lock(), []

    def watched(question, rules):
        if not inside.acquire(blocking=False):
            overlaps.append(question)
            return hand_odds(question, rules)
        threading.Event().wait(0.005)
        inside.release()
        return hand_odds(question, rules)

    monkeypatch.setattr(rounds, "hand_odds", watched)
    with ThreadPoolExecutor(7) as crowd:
        replies = list(crowd.map(lambda last: ask(local, hand=f"RRC{last}"), "1234567"))
    assert [reply.status for reply in replies] == [200] * 7
    assert not overlaps


def test_numpy_is_not_loaded_until_somebody_asks():
    script = "import sys, mus.app.matches.odds; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def press(visitor, button=None, **typed):
    """Send the page's form as a browser does: its fields, and the button that was pressed."""
    query = visitor.page.forms["odds"] | typed
    if button:
        assert button in offered(visitor)
        query |= dict([button])
    return visitor.open(f"/odds?{urlencode(query, doseq=True)}")


def offered(visitor):
    buttons = (it for tag, it in visitor.page.tags if tag == "button" and "disabled" not in it)
    return [(it["name"], it["value"]) for it in buttons if "name" in it]


def meters(visitor):
    return [float(it["value"]) for tag, it in visitor.page.tags if tag == "meter"]


def figures(*columns):
    rows = zip(*(to_builtins(each).values() for each in columns), strict=True)
    return [chance for row in rows for chance in row if chance is not None]


def test_four_taps_give_the_odds_and_four_more_those_of_the_side(app):
    visitor = Visitor(app).open("/odds")
    for rank in "RRC5":
        assert not meters(visitor)
        press(visitor, ("add", rank))
    press(press(visitor, ("remove_hand", "3")), ("add", "7"))
    assert meters(visitor) == figures(hand_odds(OddsQuestion(RRC7), STANDARD))
    for rank in "CCC":
        press(visitor, ("add", rank))
    assert ("add", "C") not in offered(visitor)
    press(visitor, ("add", "1"))
    question = OddsQuestion(RRC7, partner=tuple("CCC1"))
    assert meters(visitor) == figures(hand_odds(question, STANDARD), side_odds(question, STANDARD))
    assert not meters(press(visitor, ("clear", "yes")))
    assert visitor.page.forms["odds"]["hand"] == visitor.page.forms["odds"]["partner"] == [""]


def test_declarations_are_of_the_opponents_in_their_order_of_speaking(app):
    told = {"pares_first": "yes", "pares_last": "no", "juego_partner": "no"}
    visitor = press(Visitor(app).open("/odds"), hand="RRC7", seat="2", preset="basque", **told)
    question = OddsQuestion(RRC7, 2, pares=(None, True, None, False), juego=(False, *[None] * 3))
    assert meters(visitor) == figures(hand_odds(question, PRESETS["basque"]))


@pytest.mark.parametrize("language", NAMES)
def test_the_example_under_the_field_can_be_typed_in_each_language(app, language):
    visitor = Visitor(app).open(f"/odds?lang={language}")
    quoted = visitor.text.partition("12 12 11 7")[2].translate(str.maketrans("“”«»", '""""'))
    press(visitor, hand=quoted.split('"')[1])
    assert meters(visitor) == figures(hand_odds(OddsQuestion(RRC7), STANDARD))


def test_a_chance_is_written_as_certain_only_if_it_is(app):
    assert "Juego100%" in Visitor(app).open("/odds?hand=RRC1").text
    nearly = Visitor(app).open("/odds?hand=RRRR&seat=1").text
    assert "Grande>99.9%" in nearly


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hand": "<b>RR"}, "<b>rr is not a card"),
        ({"hand": "RRC77"}, "four cards, not 5"),
        ({"hand": "CCCC", "seen": "C"}, "one caballo too many"),
        ({"hand": "RRC7", "seat": "9"}, "from 0 to 3"),
    ],
)
def test_a_mistake_is_told_above_the_form_which_keeps_what_was_typed(app, typed, cause):
    visitor = press(Visitor(app).open("/odds"), **typed)
    assert visitor.status in (400, 422)
    assert cause in visitor.text
    assert visitor.page.forms["odds"]["hand"] == [typed["hand"]]
