"""Replacing a player and erasing one, where a match or another text has them too."""

import pytest

from mus.audit.reading import Fault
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
