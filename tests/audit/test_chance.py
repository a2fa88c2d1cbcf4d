"""An operator who holds the key tries to choose a shuffle, a draw or a round."""

import json
from hashlib import sha256
from itertools import count

import pytest
from msgspec import convert
from msgspec.json import encode

from mus.app.matches import seats
from mus.audit.bundle import EventLine, Results
from mus.audit.encoding import TOURNAMENT_CODEC
from mus.rules.shuffle import commitment_to, deal_cards
from mus.rules.state import Dealer
from mus.tournament.decider import evolve
from mus.tournament.formats import drawing, pairing
from tests.audit import forging
from tests.tournament.formats.test_pairing_lots import picking, traded

ENTROPY = ("one", "two", "three", "four")
STORED = tuple(sha256(text.encode()).hexdigest() for text in ENTROPY)
SWISS = [{"format": "swiss", "rounds": 2}]


def limits(report):
    return {limit["code"] for limit in report["limits"]}


def dealt_match(local):
    match = local.friendly("dealt")["id"]
    return match, local.get(f"/matches/{match}")["signed_commitment"]


def sit_down(local, match, signed):
    """Four phones take their seats. Gives the file that each saves."""
    for seat, entropy in enumerate(ENTROPY):
        local.post(f"/matches/{match}/seats/{seat}", {"entropy": entropy})
    given = [{"signed": signed, "seat": s, "entropy": e} for s, e in enumerate(ENTROPY)]
    return [{"commitments": [signed], "contributions": [each]} for each in given]


def finished(local, check, match):
    local.result(match)
    return check.lines(f"/matches/{match}")


def pick_the_secret_last(lines, match):
    """Knowing all the entropy, try secrets until mano has four kings, and rewrite the deal."""
    for secret in (f"{tries:064x}" for tries in count()):
        hands, stock = deal_cards(Dealer("", secret, STORED), 1, 0)
        if all(card[0] in "R3" for card in hands[0]):
            break
    started = forging.find(lines, match, "match_started")
    forging.edit(started, secret=secret, commitment=commitment_to(secret))
    forging.edit(forging.find(lines, match, "cards_dealt"), hands=hands, stock=stock)
    forging.rechain(lines, match)
    *_, last, settled = forging.events_of(lines, match)
    forging.edit(settled, final_hash=last["hash"])
    forging.rechain(lines, match)


def test_a_secret_picked_last_is_caught_by_any_phone(local, check):
    match, signed = dealt_match(local)
    phones = sit_down(local, match, signed)
    assert check.fault(check.lines(f"/matches/{match}"), *phones) == "commitment_not_checkable"
    lines = finished(local, check, match)
    honest = check.report(lines, *phones)
    assert (honest["commitments"], honest["contributions"]) == (1, 4)
    assert "no_contribution" not in limits(honest)

    pick_the_secret_last(lines, match)
    assert "no_contribution" in limits(check.report(lines))
    assert {check.fault(lines, phone) for phone in phones} == {"commitment_contradicted"}


def test_starting_again_once_the_entropy_is_known_is_caught(local, check):
    match, signed = dealt_match(local)
    local.play(match, {"type": "start", "mode": "dealt", "mano": 1})
    phones = sit_down(local, match, signed)
    lines = finished(local, check, match)
    assert check.fault(lines, signed) is None, "a phone that only looked accuses nobody"
    assert check.fault(lines, phones[0]) == "commitment_contradicted"


def test_entropy_that_the_operator_replaced_is_caught_by_that_phone(local, check, monkeypatch):
    own = dict(zip(ENTROPY, STORED, strict=True)) | {"four": "ab" * 32}
    monkeypatch.setattr(seats, "stored_entropy", own.get)
    match, signed = dealt_match(local)
    *others, last = sit_down(local, match, signed)
    lines = finished(local, check, match)
    assert check.report(lines, *others)["contributions"] == 3
    assert check.fault(lines, last) == "entropy_replaced"


def test_entropy_that_dealt_no_card_is_not_counted(local, check):
    match, signed = dealt_match(local)
    local.post(f"/matches/{match}/seats/0", {"entropy": "freed"})
    local.ok("DELETE", f"/matches/{match}/seats/0")
    sit_down(local, match, signed)
    freed = {"signed": signed, "seat": 0, "entropy": "freed"}
    too_slow = {"signed": signed, "seat": 1, "entropy": "slow", "seated": False}
    report = check.report(finished(local, check, match), freed, too_slow)
    unused = [it["params"]["seat"] for it in report["limits"] if it["code"] == "entropy_unused"]
    assert (report["contributions"], unused) == (0, [0, 1])


def test_a_commitment_that_the_server_did_not_sign_accuses_nobody(local, check):
    match, signed = dealt_match(local)
    lines = finished(local, check, match)
    assert check.fault(lines, signed | {"commitment": "0" * 64}) == "commitment_not_signed"


@pytest.mark.parametrize("redraw", [False, True])
def test_a_seed_changed_after_it_was_sealed_is_caught(local, check, redraw):
    # A seeded draw owes nothing to its seed, so the forger has only the seed to rewrite.
    cup = local.tournament(4, start=redraw)
    if redraw:
        local.post(f"{cup.path}/undraw", {"reason": "Wrong"})
    sealed = local.get(f"{cup.path}/seeds")
    assert check.fault(check.lines(cup.path), sealed) == "commitment_not_checkable"
    local.post(f"{cup.path}/start")
    lines = check.lines(cup.path)
    assert check.report(lines, sealed)["seeds"][-1]["kept"]

    holder = "tournament_started" if redraw else "tournament_created"
    event = [each for each in forging.events_of(lines, cup.id) if each["type"] == holder][-1]
    forging.edit(event, seed="ab" * 32)
    forging.rechain(lines, cup.id)
    lines[-2] = results_of(lines, cup.id)
    assert "no_commitment" in limits(check.report(lines))
    assert check.fault(lines, sealed) == "commitment_contradicted"


def results_of(lines, tournament):
    state = None
    for line in forging.events_of(lines, tournament):
        state = evolve(state, TOURNAMENT_CODEC.decode(convert(line, EventLine).record()))
    return json.loads(encode(Results.of(state)))


def test_the_report_tells_each_kind_of_draw_and_holds_it_to_its_number(local, check):
    cup = local.tournament(16, start=False, draw="random")
    ids = [pair["id"] for pair in cup.pairs]
    by_hand = {"pairings": [ids[at : at + 2] for at in range(0, 16, 2)]}
    for body in {}, by_hand:
        local.post(f"{cup.path}/start", body)
        local.post(f"{cup.path}/undraw", {"reason": "Again"})
    local.post(f"{cup.path}/start", {"called_number": 4711})
    lines = check.lines(cup.path)
    seeds = check.report(lines)["seeds"]
    assert [seed["kind"] for seed in seeds] == ["sealed", "by_hand", "called_number"]
    said = "seed 3, drawn by lot with a number from the hall; number called: 4711; commitment "
    assert said + seeds[2]["commitment"] in check.text(lines).stdout

    started = [e for e in forging.events_of(lines, cup.id) if e["type"] == "tournament_started"]
    forging.edit(started[-1], called_number=4712)
    forging.rechain(lines, cup.id)
    assert "the rules give StageDrawn" in check.report(lines)["fault"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_round_picked_among_equals_fails_or_is_reported(local, check, monkeypatch, version):
    with monkeypatch.context() as patch:
        patch.setattr(pairing.Pairing, "_match", picking(traded))
        if version == 1:
            patch.delitem(drawing.DRAWS, 2)
        cup = local.tournament(8, stages=SWISS)
        for match in cup.matches():
            local.result(match["id"])
        lines = check.lines(cup.path)
    report = check.report(lines)
    if version == 1:
        assert "no_pairing_lots" in limits(report)
    else:
        assert "the rules give RoundDrawn with another draw" in report["fault"]
