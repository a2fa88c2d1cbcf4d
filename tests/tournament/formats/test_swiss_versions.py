"""Version 2 of Swiss ranks fairly in the middle of a round; version 1 stays as it was."""

import pytest

from mus.tournament.formats import FORMATS, VERSIONS
from mus.tournament.replay import first_fault
from tests.tournament.night import SWISS, Night


@pytest.fixture
def old_and_new(monkeypatch):
    """Seven pairs twice over: 1 meets 4, 2 meets 5, 3 meets 6, and 7 has the bye."""
    with monkeypatch.context() as patch:
        patch.setitem(FORMATS, "swiss", VERSIONS["swiss"][1])
        old = Night(7, SWISS)
    return old, Night(7, SWISS)


def test_a_bye_counts_when_its_round_ends(old_and_new):
    old, new = old_and_new
    assert (old.rows()[7]["won"], new.rows()[7]["won"], new.rows()[7]["byes"]) == (1, 0, 0)
    new.play_out(round=1)
    assert (new.rows()[7]["won"], new.rows()[7]["byes"]) == (1, 1)


def test_the_leader_after_round_one_has_not_lost_its_only_match(old_and_new):
    old, new = (list(night.play_out(round=1).rows().values()) for night in old_and_new)
    assert old[0]["lost"] == 1
    assert [(row["won"], row["lost"]) for row in new] == [(1, 0)] * 4 + [(0, 1)] * 3


def test_buchholz_lifts_no_loser_over_pairs_still_playing(old_and_new):
    old, new = old_and_new
    old.beat(1, 4)
    new.beat(1, 4)
    assert (old.rows()[4]["rank"], old.rows()[4]["decided_by"]) == (3, "buchholz")
    row = new.rows()[4]
    assert (row["rank"], row["decided_by"], row["measure"]) == (7, "losses", 1)


def test_both_versions_end_alike_and_verify(old_and_new):
    old, new = (night.play_out() for night in old_and_new)
    assert old.standings() == new.standings()
    assert first_fault(old.events) is None and first_fault(new.events) is None
