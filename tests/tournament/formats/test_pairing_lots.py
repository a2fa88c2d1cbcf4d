"""The seed chooses among later rounds that meet the aims equally well."""

import hmac

import pytest
from msgspec.structs import replace

from mus.tournament.events import RoundDrawn
from mus.tournament.formats import drawing, pairing
from mus.tournament.replay import first_fault
from tests.tournament.night import CEROS, SWISS, Night, number

TIERS = {"format": "tiers", "tiers": 2, "cycles": 1, "rounds": 2}


def second_round(plan, pairs=16, seed=1):
    return Night(pairs, plan, seed=seed).play_out(round=1)


def index_of_second_round(night):
    return max(at for at, event in enumerate(night.events) if isinstance(event, RoundDrawn))


def traded(pairings):
    (a, b), (c, d), *rest = pairings
    return (a, d), (c, b), *rest


def sides_changed(pairings):
    return pairings[0][::-1], *pairings[1:]


def reordered(pairings):
    return pairings[1], pairings[0], *pairings[2:]


def picking(pick):
    """A dishonest server's `_match`."""
    honest = pairing.Pairing._match

    def match(self, order, neighbours):
        drawn = honest(self, order, neighbours)
        return replace(drawn, pairings=pick(drawn.pairings))

    return match


def hand_picked(monkeypatch, plan, pick):
    with monkeypatch.context() as patch:
        patch.setattr(pairing.Pairing, "_match", picking(pick))
        return second_round(plan)


@pytest.mark.parametrize("plan", [SWISS, CEROS, TIERS])
@pytest.mark.parametrize("pick", [traded, sides_changed, reordered])
def test_a_round_picked_among_equals_passes_only_in_version_1(monkeypatch, plan, pick):
    night = hand_picked(monkeypatch, plan, pick)
    assert first_fault(night.events).index == index_of_second_round(night)
    assert first_fault(second_round(plan).events) is None
    with monkeypatch.context() as patch:
        patch.delitem(drawing.DRAWS, 2)
        old = hand_picked(monkeypatch, plan, pick)
    assert first_fault(old.events) is None


def every_matching(pairs):
    if not pairs:
        yield []
    for other in pairs[1:]:
        for rest in every_matching([pair for pair in pairs[1:] if pair != other]):
            yield [(pairs[0], other), *rest]


@pytest.mark.parametrize("seed", range(6))
def test_the_round_has_the_least_sum_of_the_documented_lots(seed):
    def lots(matching):
        labels = (f"pairing:1:2:{a}:{b}:0".encode() for a, b in matching)
        digests = (hmac.digest(seed.to_bytes(32), label, "sha256") for label in labels)
        return sum(int.from_bytes(digest[:8]) % 2**32 for digest in digests)

    # 1 to 6 have won and 13 had the bye, so one of those seven rests: a pairing with 0.
    round_ = second_round(CEROS, 13, seed).draw().rounds[1]
    drawn = {tuple(sorted(map(number, sides))) for sides in round_.pairings}
    unbeaten = (m for m in every_matching([0, 1, 2, 3, 4, 5, 6, 13]) if (0, 13) not in m)
    best = {*min(unbeaten, key=lots), *min(every_matching([7, 8, 9, 10, 11, 12]), key=lots)}
    assert drawn | {(0, number(round_.bye))} == best


def test_a_field_too_large_to_weigh_whole_is_drawn_among_neighbours(monkeypatch):
    monkeypatch.setattr(pairing, "_WHOLE_FIELD", 8)
    monkeypatch.setattr(pairing, "_NEIGHBOURS", 2)
    night = Night(21, SWISS | {"rounds": 6}).play_out()
    assert [round_.rematches for round_ in night.draw().rounds] == [0] * 6
    assert first_fault(night.events) is None
