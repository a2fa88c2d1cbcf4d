"""Confirming a result, and what a table may still do once its match is over."""

import pytest

STONES = [[40, 3], [40, 4]]
WIN = {"type": "win_game", "side": 0}
TALLY = {"type": "start", "mode": "tally"}


@pytest.mark.parametrize("turn", [1, -1])
def test_a_result_keeps_its_stones_whichever_pair_gave_them(local, turn):
    cup = local.tournament(2)
    match = cup.matches()[0]
    bodies = [{"stones": STONES}, {"games": [2, 0]}][::turn]
    for pair, body in zip(match["pairs"], bodies, strict=True):
        local.put(f"/matches/{match['id']}/result", body, token=cup.token_of(pair))
    assert cup.matches()[0]["finished_games"] == STONES


def test_repeating_a_result_without_its_stones_changes_nothing_unless_a_reason_is_given(local):
    cup = local.tournament(2)
    match = cup.matches()[0]
    entered = local.result(match["id"], None, stones=STONES)
    repeated = local.result(match["id"], token=cup.token_of(match["pairs"][0]))
    assert (repeated["seq"], repeated["finished_games"]) == (entered["seq"], STONES)
    assert local.result(match["id"], reason="the stones were guessed")["finished_games"] == []


@pytest.mark.parametrize("next_match", [[TALLY], [TALLY, WIN, WIN]])
def test_a_table_cannot_undo_its_last_match_once_the_next_has_begun_there(local, next_match):
    cup = local.tournament(4, tables=1)
    table = cup.token("table", table=1)
    first, second = (match["id"] for match in cup.matches())
    local.play(first, TALLY, WIN, WIN, token=table)
    local.work()
    local.play(second, *next_match, token=table)
    local.work()
    undo = local.send("POST", f"/matches/{first}/commands", {"type": "undo"}, token=table)
    assert undo.problem == (403, "result_stands")


def test_a_match_ruled_on_while_it_waits_still_gets_the_next_free_table(local):
    cup = local.tournament(4, tables=1)
    first, waiting = (match["id"] for match in cup.matches())
    local.play(waiting, {"type": "rule", "award": "game", "side": 0, "reason": "late"})
    local.result(first)
    assert local.fresh(f"/matches/{waiting}")["table"] == 1


def test_the_list_of_matches_has_the_vacas_in_play_and_afterwards(local):
    cup = local.tournament(2, rules={"vacas_to_win": 2})
    match = cup.matches()[0]["id"]
    local.play(match, TALLY, WIN, WIN)
    assert cup.matches()[0]["vacas"] == [1, 0]
    local.result(match, None, vacas=[[2, 0], [1, 2], [2, 1]])
    assert cup.matches()[0]["vacas"] == [2, 1]
