"""A tournament with a witness. Its file is put together here as the pages' scripts do it."""

from random import Random

import msgspec

from mus.audit.evidence import FORMAT, VERSION, receipt_text
from mus.audit.signing import Receipt
from mus.cli import bots

ENTROPY = "5f0c1d7e9a3b48c2a6d4e8f01b2c3d4e"


def witnessed(local):
    """Give the tournament, the file of the phone at seat 0, and its printed standings' code."""
    cup = local.tournament(2, start=False, draw="random", rules={"games_to_win": 1, "target": 10})
    of_the_draw = cup.read("/seeds")["next"]
    local.post(f"{cup.path}/start", {"called_number": 17})
    match = cup.matches()[0]["id"]
    signed = local.play(match, {"type": "start", "mode": "dealt"})["signed_commitment"]
    claim = {"entropy": ENTROPY, "commitment": signed["commitment"]}
    claims = [local.post(f"/matches/{match}/seats/{n}", None if n else claim) for n in range(4)]
    _play_out(local, match, [each["token"] for each in claims])
    local.work()
    answer = signed_since(local, cup.id, {cup.id: 0, match: 0})
    evidence = _file_of(answer) | {
        "commitments": [of_the_draw, signed],
        "contributions": [{"signed": signed, "seat": 0, "entropy": ENTROPY, "seated": True}],
    }
    receipt = msgspec.convert(cup.read("/audit")["receipt"], Receipt)
    return cup.id, evidence, receipt_text(receipt, bytes.fromhex(answer["public_key"]))


def signed_since(local, scope, held):
    return local.app.test_client().get(f"/evidence/{scope}.json", query_string=held).json


def _play_out(local, match, seats):
    chance, view = Random(1), local.get(f"/matches/{match}")
    while view["deal"]:
        token = seats[view["deal"]["to_act"][0]]
        move = bots.choose_move(local.get(f"/matches/{match}", token=token), chance)
        view = local.play(match, move, token=token)


def _file_of(answer):
    streams = answer["streams"]
    last = (each["receipts"][-1] for each in streams)
    return {
        "format": FORMAT,
        "version": VERSION,
        "scope": answer["scope"],
        "public_key": answer["public_key"],
        "receipts": [receipt for each in streams for receipt in each["receipts"]],
        "statements": [statement for each in streams for statement in each["statements"]],
        "latest": {each["match"]: {"seq": each["seq"], "hash": each["hash"]} for each in last},
        "warnings": [],
    }
