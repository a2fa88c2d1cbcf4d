"""What stored histories refer to by name, or are checked against, stays as it was released.

released.json holds each release's values. `make release-fixtures` adds one, and none is edited.
"""

import re
from pathlib import Path

import pytest

from mus.rules import ruleset, terms
from mus.tournament import limits
from mus.tournament.formats import format_of
from mus.tournament.play import StagePlay
from tests.upgrades import names
from tests.upgrades.freezing import RELEASES
from tests.upgrades.frozen import MOMENTS, answers_of, state_of
from tests.upgrades.scripts import PLANS

RELEASED = names.released()
each_release = pytest.mark.parametrize("then", RELEASED.values(), ids=list(RELEASED))


def test_every_release_that_is_kept_is_pinned():
    assert RELEASED.keys() == {folder.name for folder in RELEASES.glob("[!.]*")}


@each_release
def test_no_released_name_or_version_is_gone(then):
    now = names.today()["names"]
    for kind, released in then["names"].items():
        assert not set(released).difference(now[kind]), kind


@each_release
def test_no_released_migration_is_edited(then):
    assert then["migrations"].items() <= names.today()["migrations"].items()


@pytest.mark.parametrize("name", PLANS)
def test_no_slot_has_another_key(name):
    for moment in MOMENTS:
        state = state_of(moment, name)
        for stage in answers_of(moment)[name]["bracket"]["stages"][: len(state.drawn)]:
            play = StagePlay.of(state, stage["stage"])
            then = [slot["slot"] for round_ in stage["rounds"] for slot in round_["slots"]]
            assert sorted(slot.key for slot in format_of(play).slots(play)) == sorted(then)


@each_release
def test_a_released_signal_table_keeps_its_gestures(then):
    for name, gestures in then["signal_tables"].items():
        assert ruleset.SIGNAL_TABLES[name] == gestures


@each_release
def test_nothing_that_a_stored_history_is_held_to_has_narrowed(then):
    for option, (least, most) in then["rule_bounds"].items():
        assert ruleset.BOUNDS[option][0] <= least and most <= ruleset.BOUNDS[option][1], option
    for name, most in then["match_limits"].items():
        assert most <= getattr(terms, name), name
    for name, most in then["tournament_limits"].items():
        assert most <= getattr(limits.CEILING, name), name


def test_the_docs_list_every_command_with_its_options():
    text = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    table = text.partition("| `mus` | options |")[2].partition("\n\n")[0]
    listed = set()
    for row in table.splitlines()[2:]:
        commands, options = (re.findall("`(.+?)`", cell) for cell in row.split("|")[1:3])
        listed |= {*commands, *(f"{command} {it}" for command in commands for it in options)}
    assert listed == set(names.today()["names"]["command_line"])
