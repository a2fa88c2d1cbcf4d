"""A command may say which game and deal it was meant for, and an undo what it takes back."""

import pytest

from tests.support.api import WORKED_DEAL
from tests.support.sharing import local

__all__ = ["local"]

MOVED_ON = (409, "moved_on")
WIN = {"type": "win_game", "side": 0}


def stones(side, stones, **guards):
    return {"type": "stones", "side": side, "stones": stones, **guards}


def send(api, match, command):
    return api.send("POST", f"/matches/{match}/commands", command, token=api.admin)


def test_a_command_for_another_game_is_refused(local):
    match = local.friendly("tally")["id"]
    state = local.play(match, WIN | {"game": 1})
    assert state["last_game"] == {"number": 1, "winner": 0, "stones": [40, 0]}
    for game in (1, 3):
        late = send(local, match, WIN | {"game": game})
        assert (late.problem, late.json["seen"], late.json["game"]) == (MOVED_ON, game, 2)
    assert local.play(match, stones(1, 3, game=2))["stones"] == [0, 3]
    local.play(match, WIN)
    assert send(local, match, stones(1, 3, game=2)).problem == MOVED_ON


def test_games_and_deals_are_counted_over_the_whole_match(local):
    match = local.friendly("scribed", games_to_win=1, vacas_to_win=2)["id"]
    local.play(match, *(command | {"game": 1, "deal": 1} for command in WORKED_DEAL))
    assert send(local, match, {"type": "deal", "deal": 1}).problem == MOVED_ON
    local.play(match, {"type": "rule", "award": "game", "side": 1, "reason": "Late"})
    state = local.play(match, {"type": "deal", "game": 2, "deal": 2})
    assert (state["guards"]["game"], state["guards"]["deal"], state["deal"]["number"]) == (2, 2, 2)


def test_an_undo_takes_back_only_the_move_that_it_names(local):
    match = local.friendly("tally")["id"]
    local.play(match, stones(0, 5), stones(1, 3))
    events = local.items(f"/matches/{match}/events")
    first, second = (event["seq"] for event in events if event["type"] == "stones_tallied")
    assert send(local, match, {"type": "undo", "undoes": first}).problem == MOVED_ON
    state = local.play(match, {"type": "undo", "undoes": second})
    assert (state["stones"], state["guards"]["undoes"]) == ([5, 0], first)
    assert send(local, match, {"type": "undo", "undoes": second}).problem == MOVED_ON


def test_a_signal_changes_no_guard_and_goes_with_the_move_before_it(local):
    match = local.friendly("scribed")["id"]
    guards = local.play(match, {"type": "deal"}, {"type": "mus", "seat": 0})["guards"]
    assert local.play(match, {"type": "signal", "seat": 1, "gesture": "wink"})["guards"] == guards
    assert local.play(match, {"type": "undo", **guards})["deal"]["to_act"] == [0]


def test_an_array_with_a_stale_command_changes_nothing(local):
    match = local.friendly("tally")["id"]
    both = [stones(0, 40, game=1), stones(0, 2, game=1)]
    assert send(local, match, both).problem == MOVED_ON
    assert local.get(f"/matches/{match}")["games"] == [0, 0]


@pytest.mark.parametrize("guard", [{"game": 0}, {"deal": "1"}, {"game": True}, {"undoes": 3}])
def test_a_guard_that_makes_no_sense_is_invalid(local, guard):
    match = local.friendly("tally")["id"]
    assert send(local, match, WIN | guard).problem == (422, "invalid")
