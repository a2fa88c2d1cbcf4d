from random import Random

import msgspec
import pytest
from marshmallow import ValidationError

from mus.cli import bots
from mus.rules import events as ev
from mus.rules.commands import Command
from mus.rules.ruleset import PRESETS
from mus.schemas.commands import CommandSchema, ResultSchema
from mus.schemas.rules import RulesSchema
from tests.rules.table import Table

SCRIBES = {
    "cards known": bots.scribe_match,
    "cards unknown": lambda rules, rng: bots.scribe_match(rules, rng, cards_known=False),
    "tally": bots.tally_match,
}


def faults(schema, body):
    with pytest.raises(ValidationError) as caught:
        schema.load(body)
    return caught.value.messages


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("scribe", SCRIBES)
def test_a_scribe_bots_commands_pass_the_schema_and_finish_the_match(scribe, preset):
    table, schema = Table(preset=preset, mus_corrido=True), CommandSchema()
    for command in SCRIBES[scribe](table.view()["rules"], Random(3)):
        table.send(schema.load(command))
    same_play = bots.play_match(table.view()["rules"], Random(3))
    assert table.state.outcome == same_play[-1].outcome


def test_bots_discard_signal_look_and_bet():
    kinds = {type(event) for event in bots.play_match({}, Random(1))}
    assert {ev.Discarded, ev.SignalMade, ev.Looked, ev.BetRaised, ev.BetDeclined} <= kinds


@pytest.mark.parametrize(("hand", "call"), [("RRRC", "bet"), ("1456", "pass")])
def test_a_bot_bets_by_the_strength_of_its_hand(hand, call):
    view = Table().view() | {
        "hand": list(hand),
        "deal": {"phase": "grande"},
        "legal": [{"type": "pass"}, {"type": "bet", "min": 2, "max": 9}],
    }
    assert bots.choose_move(view, Random(1))["type"] == call
    assert bots.choose(view | {"legal": []}, Random(1)) is None


def test_a_command_loads_with_its_cards_in_one_spelling():
    loaded = CommandSchema().load({"type": "discard", "seq": 4, "cards": ["k♠", "10"]})
    assert loaded == {"type": "discard", "seq": 4, "cards": ["Re", "S"]}
    assert msgspec.convert(loaded, Command).cards == ("Re", "S")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"type": "pass", "stones": 2}, {"stones": ["Not a field of pass."]}),
        ({"type": "bet"}, {"stones": ["Needed for bet."]}),
        ({"type": "start", "mode": "dealt", "secret": "00"}, {"secret": ["Not a field of start."]}),
        ({"type": "discard", "cards": ["9o"]}, {"cards": {0: ["'9o' is not a card."]}}),
    ],
)
def test_a_wrong_field_is_named(body, expected):
    assert faults(CommandSchema(), body) == expected


@pytest.mark.parametrize(
    "body",
    [
        {"type": "settle"},
        {"type": "claim_seat", "seat": 0},
        {"type": ["bet"]},
        {"type": "bet", "stones": True},
        {"type": "bet", "stones": 2.0},
        {"type": "pass", "seat": 4},
        {"type": "deal", "hands": [None] * 3},
        [],
        None,
    ],
)
def test_internal_and_ill_typed_commands_are_refused(body):
    assert faults(CommandSchema(), body)


def test_rules_load_only_the_keys_given():
    assert RulesSchema().load({"signals": {"31": "nod"}}) == {"signals": {"31": "nod"}}
    wrong = {"kings": 6, "target": 0, "bonuses": 1, "signals": {"31": 1}}
    assert faults(RulesSchema(), wrong).keys() == wrong.keys()


@pytest.mark.parametrize("body", [{}, {"games": [2, 0], "absent": [1]}, {"games": [2]}])
def test_a_result_has_exactly_one_whole_form(body):
    assert faults(ResultSchema(), body)
