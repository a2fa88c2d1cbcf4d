"""What print-outs say. tests/web/layout/test_print.py tests how they lie on paper."""

import re

import pytest


def test_a_table_card_gives_the_stage_s_own_length(local, admin):
    cup = local.tournament(4, tables=1, stages=[{"format": "swiss", "rules": {"games_to_win": 1}}])
    text = admin.open(f"/t/{cup.id}/print/tables").text
    assert re.findall(r"first to (\d)", text) == ["1"]


def test_a_table_card_names_each_stage_and_round_that_is_played_differently(local, admin):
    groups = {"format": "round_robin", "groups": 2, "qualifiers": 2, "rules": {"games_to_win": 1}}
    knockout = {"format": "single_elimination", "final_rules": {"games_to_win": 3}}
    cup = local.tournament(6, tables=1, stages=[groups, knockout])
    text = admin.open(f"/t/{cup.id}/print/tables").text
    lengths = re.findall(r"(Groups|Knockout|Knockout · Final): .*?first to (\d)", text)
    assert lengths == [("Groups", "1"), ("Knockout", "2"), ("Knockout · Final", "3")]


@pytest.mark.parametrize(
    ("stage", "resting"),
    [
        ({"format": "round_robin"}, 1),
        ({"format": "round_robin", "groups": 3}, 3),
        ({"format": "swiss"}, 1),
        ({"format": "ceros"}, 1),
        ({"format": "single_elimination"}, 7),
        ({"format": "double_elimination"}, 7),
    ],
)
def test_a_round_s_draw_names_every_pair_once_and_says_who_rests(local, admin, stage, resting):
    cup = local.tournament(9, stages=[stage])
    local.work()
    text = admin.open(f"/t/{cup.id}/print/draw?stage=1&round=1").text
    assert sorted(re.findall(r"Pair (\d)", text)) == list("123456789")
    label = "Not playing this round:" if stage["format"] == "round_robin" else "With a bye:"
    assert len(re.findall(r"Pair \d", text.partition(label)[2])) == resting


def test_a_round_s_draw_says_who_waits_for_an_opponent(local, admin):
    cup = local.tournament(5)
    local.work()
    text = admin.open(f"/t/{cup.id}/print/draw?stage=1&round=2").text
    assert len(re.findall(r"Pair \d", text.partition("Waiting for an opponent:")[2])) == 1
