"""What stored histories refer to by name, or are checked against, stays as it was released.

released.json holds the values of release 1.0.0. A release may add to it, and never takes away.
"""

import json
from pathlib import Path
from typing import get_args

import pytest

from mus.association import events as association_events
from mus.audit.encoding import type_name
from mus.rules import commands as match_commands
from mus.rules import events as match_events
from mus.rules import ruleset, terms
from mus.tournament import commands, events, limits
from mus.tournament.formats import FORMATS, format_of
from mus.tournament.play import StagePlay
from mus.tournament.standings.tiebreaks import TIEBREAKS
from tests.upgrades.frozen import MOMENTS, answers_of, state_of
from tests.upgrades.scripts import PLANS

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())
NAMES = {
    "match_events": [*map(type_name, match_events.EVENT_TYPES)],
    "tournament_events": [*map(type_name, events.EVENT_TYPES)],
    "association_events": [*map(type_name, association_events.EVENT_TYPES)],
    "match_commands": [*map(match_commands.name_of, get_args(match_commands.Command))],
    "tournament_commands": [*map(type_name, get_args(commands.Command))],
    "formats": FORMATS,
    "tiebreaks": TIEBREAKS,
    "presets": ruleset.PRESETS,
    "meanings": ruleset.MEANINGS,
}


@pytest.mark.parametrize("kind", RELEASED["names"])
def test_no_released_name_is_gone(kind):
    assert not set(RELEASED["names"][kind]).difference(NAMES[kind])


@pytest.mark.parametrize("name", PLANS)
def test_no_slot_has_another_key(name):
    for moment in MOMENTS:
        state = state_of(moment, name)
        for stage in answers_of(moment)[name]["bracket"]["stages"][: len(state.drawn)]:
            play = StagePlay.of(state, stage["stage"])
            then = [slot["slot"] for round_ in stage["rounds"] for slot in round_["slots"]]
            assert sorted(slot.key for slot in format_of(play).slots(play)) == sorted(then)


def test_a_released_signal_table_keeps_its_gestures():
    for name, gestures in RELEASED["signal_tables"].items():
        assert ruleset.SIGNAL_TABLES[name] == gestures


def test_nothing_that_a_stored_history_is_held_to_has_narrowed():
    for option, (least, most) in RELEASED["rule_bounds"].items():
        assert ruleset.BOUNDS[option][0] <= least and most <= ruleset.BOUNDS[option][1], option
    for name, most in RELEASED["match_limits"].items():
        assert most <= getattr(terms, name), name
    for name, most in RELEASED["tournament_limits"].items():
        assert most <= getattr(limits.CEILING, name), name
