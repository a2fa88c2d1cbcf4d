"""Replacing a player and erasing one, where a match or another text has them too."""

import pytest

from mus.audit.faults import Fault
from mus.audit.verifier import verify
from tests.audit import forging

LATE = {"type": "rule", "award": "game", "side": 1, "reason": "late"}
TALLY = {"type": "start", "mode": "tally"}
STONES = {"type": "stones", "side": 0, "stones": 3}


@pytest.mark.parametrize(
    ("before", "seated"),
    [([LATE], "Miren"), ([LATE, TALLY], "Miren"), ([TALLY, STONES], "Ane 1")],
)
def test_a_substitute_takes_the_seat_until_the_first_move(local, before, seated):
    cup = local.tournament(2)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    local.play(match, *before)
    replacement = {"player": pair["players"][0]["id"], "name": "Miren"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", replacement)
    assert local.result(match, [2, 1])["players"][0]["name"] == seated
    assert cup.matches()[0]["players"][0]["name"] == seated
    assert f"players: {seated},".encode() in local.send("GET", f"/matches/{match}/record").data
    assert "text:" not in str(local.get(f"/matches/{match}/events"))
    assert verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).matches == 1


def test_a_match_that_seats_another_substitute_than_its_tournament_does_not_verify(local):
    cup = local.tournament(2)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    local.play(match, LATE)
    replacement = {"player": pair["players"][0]["id"], "name": "Miren"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", replacement)
    local.result(match, [2, 1])
    local.work()
    lines = forging.parsed(local.send("GET", f"{cup.path}/export").data)
    forging.edit(forging.find(lines, match, "player_substituted"), player=pair["players"][1]["id"])
    forging.rechain_all(lines, cup.id)
    with pytest.raises(Fault, match="seats other players"):
        verify(forging.resigned(lines, local.service.keys.signer).decode().splitlines())


def test_a_word_that_can_mean_only_the_erased_player_goes_from_reasons(local):
    cup = local.tournament(1, start=False, name="Bilbao Open")
    player = cup.enter("Ane del Bilbao", "Jon", club="Bilbao Txokoa")["players"][0]["id"]
    local.post(f"{cup.path}/start")
    for reason in ("BILBAO swore", "Ane swore", "fuera del bar"):
        local.play(cup.matches()[0]["id"], {"type": "rule", "award": "note", "reason": reason})
    preview = local.post(f"{cup.path}/players/{player}/erase", dry_run="true")
    assert sorted(preview["texts"]) == ["Ane del Bilbao", "BILBAO swore"]


def replace_first_player(local, cup, name):
    pair = local.get(f"{cup.path}/pairs/{cup.pairs[-1]['id']}")
    replacement = {"player": pair["players"][0]["id"], "name": name}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", replacement)


def test_changes_after_the_first_move_are_in_the_match_and_outlast_an_undo(local):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    local.play(match, TALLY, STONES)
    for name in "Miren", "Unai":
        replace_first_player(local, cup, name)
    local.play(match, {"type": "undo"})
    for shown in local.result(match, [2, 1]), cup.matches()[0]:
        changes = [
            (s["side"], s["player_name"], s["substitute_name"]) for s in shown["substitutions"]
        ]
        assert changes == [(1, "Ane 2", "Miren"), (1, "Miren", "Unai")]
    assert b'"Unai" plays on for "Miren".' in local.send("GET", f"/matches/{match}/record").data
    assert b"Miren for Ane 2; Unai for Miren" in local.send("GET", f"{cup.path}/results.csv").data
    assert verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).matches == 1


def test_a_substitute_is_named_only_in_later_matches(local):
    cup = local.tournament(3, start=False, stages=[{"format": "round_robin"}])
    pair = cup.enter("Iker", "Maite")
    cup.pairs = [*cup.pairs[:3], pair]
    local.post(f"{cup.path}/start")
    own = {
        m["pairs"][0 if m["pairs"][1] == pair["id"] else 1]: m for m in cup.matches(pair=pair["id"])
    }
    played, walked_over, _ = own
    local.result(own[played]["id"])
    local.post(f"{cup.path}/pairs/{walked_over}/withdraw")
    replace_first_player(local, cup, "Miren")
    names = [m["names"][m["pairs"].index(pair["id"])] for m in cup.matches(pair=pair["id"])]
    assert names == ["Iker / Maite", "Iker / Maite", "Miren / Maite"]
    sheet = local.send("GET", f"{cup.path}/results.csv").data.decode()
    assert sum("Miren" in line for line in sheet.splitlines()) == 1


def changes_in(shown):
    changes = shown.get("substitutions", ())
    return [(each["player_name"], each["substitute_name"]) for each in changes]


@pytest.mark.parametrize("settled", [False, True])
@pytest.mark.parametrize("way", ["reopen", "undo"])
def test_a_player_replaced_while_the_match_was_over_leaves_it_when_it_resumes(local, way, settled):
    cup = local.tournament(2, rules={"games_to_win": 1})
    match = cup.matches()[0]["id"]
    local.play(match, TALLY, STONES, STONES | {"stones": 37})
    if settled:
        local.work()
    for name in "Miren", "Unai":
        replace_first_player(local, cup, name)
    assert changes_in(cup.matches()[0]) == []
    if way == "reopen":
        local.post(f"/matches/{match}/reopen", {"reason": "miscounted"})
    else:
        local.play(match, {"type": "undo", "reason": "miscounted"})
    for shown in local.get(f"/matches/{match}"), cup.matches()[0]:
        assert (shown["status"], changes_in(shown)) == ("playing", [("Ane 2", "Unai")])
    local.result(match, [1, 0])
    local.work()
    assert verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).matches == 1


def test_a_reopened_match_without_play_simply_seats_the_substitute(local):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    local.result(match)
    replace_first_player(local, cup, "Miren")
    local.post(f"/matches/{match}/reopen", {"reason": "wrong table"})
    local.play(match, TALLY, STONES)
    for shown in local.get(f"/matches/{match}"), cup.matches()[0]:
        assert (shown["players"][1]["name"], changes_in(shown)) == ("Miren", [])
    local.result(match, [2, 1])
    local.work()
    assert verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).matches == 1
