"""A draw's seed is committed to beforehand, and the hall may mix a number into it."""

from hashlib import sha256

import pytest

from mus.rules.chance import Chance
from tests.audit.forging import framed

SWISS = [{"format": "swiss", "rounds": 3}]


def seeds(cup):
    return cup.api.get(f"{cup.path}/seeds")


def all_that_can_be_read(cup):
    parts = ("", "/seeds", "/events", "/export", "/audit", "/bracket", "/standings", "/matches")
    cup.api.work()
    replies = [cup.api.send("GET", cup.path + part, token=cup.organiser) for part in parts]
    return b"".join(reply.data for reply in replies).decode()


def test_the_draw_reveals_the_secret_that_was_committed_to(local):
    cup = local.tournament(4, start=False, draw="random")
    signed, before = seeds(cup)["next"], all_that_can_be_read(cup)
    fields = (cup.id, 1, signed["commitment"], signed["key_id"])
    assert signed["signature"] == local.service.keys.signer.sign(
        framed("mus-commitment-1", *fields)
    )
    seed = local.post(f"{cup.path}/start")["seed"]
    assert sha256(bytes.fromhex(seed)).hexdigest() == signed["commitment"]
    revealed = {"commitment": signed["commitment"], "secret": seed, "seed": seed}
    assert seeds(cup) == {"next": None, "revealed": [revealed | {"called_number": None}]}
    assert seed not in before


@pytest.mark.parametrize("number", [0, 4711])
def test_a_called_number_is_mixed_into_the_seed_that_orders_the_pairs(local, number):
    cup = local.tournament(8, start=False, draw="random", stages=SWISS)
    seed = local.post(f"{cup.path}/start", {"called_number": number})["seed"]
    [revealed] = seeds(cup)["revealed"]
    assert revealed["called_number"] == number
    assert seed == sha256(bytes.fromhex(revealed["secret"]) + b"%d" % number).hexdigest()
    order = Chance(bytes.fromhex(seed), "draw").shuffled(pair["id"] for pair in cup.pairs)
    assert [match["pairs"] for match in cup.matches()] == [order[at::4] for at in range(4)]


def test_a_redraws_secret_is_committed_to_and_shown_nowhere_sooner(local):
    cup = local.tournament(4, draw="random", stages=SWISS)
    for match in cup.matches():
        local.result(match["id"])
    for number, route in (2, "advance"), (3, "start"):
        local.work()
        for _ in range(number - 1):
            local.post(f"{cup.path}/undraw", {"reason": "Wrong", "void": begun(cup)})
        signed, before = seeds(cup)["next"], all_that_can_be_read(cup)
        drawn = local.post(f"{cup.path}/{route}", {"called_number": 77})
        *earlier, latest = seeds(cup)["revealed"]
        assert (signed["number"], signed["commitment"]) == (number, latest["commitment"])
        assert drawn["earlier_seeds"] == [each["seed"] for each in earlier]
        assert latest["secret"] not in before and latest["secret"] in all_that_can_be_read(cup)
    assert len({each["secret"] for each in seeds(cup)["revealed"]}) == 3


def begun(cup):
    """The matches played in the latest round."""
    standing = [match for match in cup.matches() if match["status"] != "void"]
    latest = max(match["round"] for match in standing)
    return [m["id"] for m in standing if m["round"] == latest and m["status"] == "settled"]


def test_no_number_is_mixed_into_a_seed_that_is_public(local):
    cup = local.tournament(4, stages=SWISS, auto_advance=False).play_out()
    reply = local.send("POST", f"{cup.path}/advance", {"called_number": 5}, token=cup.organiser)
    assert reply.problem == (409, "seed_already_known")


@pytest.mark.parametrize("number", [-1, 10**12, "seven", 1.5])
def test_a_number_that_is_none_draws_nothing(local, number):
    cup = local.tournament(2, start=False)
    reply = local.send("POST", f"{cup.path}/start", {"called_number": number}, token=cup.organiser)
    assert (reply.status, cup.read()["status"]) == (422, "open")


def test_a_seat_is_claimed_only_under_the_commitment_that_was_seen(local):
    match = local.friendly("dealt")["id"]
    first = local.get(f"/matches/{match}")["signed_commitment"]
    second = local.play(match, {"type": "start", "mode": "dealt", "mano": 1})["signed_commitment"]
    seat = f"/matches/{match}/seats/0"
    stale = local.send("POST", seat, {"commitment": first["commitment"]}, token=local.admin)
    assert stale.problem == (409, "commitment_changed")
    local.post(seat, {"commitment": second["commitment"]})
    for other in 1, 2, 3:
        local.post(f"/matches/{match}/seats/{other}")
    assert local.get(f"/matches/{match}")["signed_commitment"] is None
