"""Ourense, 2018: 80 pairs play eight rounds, going out on losses, and then semi-finals."""

import random
from collections import Counter

from mus.tournament.replay import first_fault
from tests.tournament.night import CEROS, KNOCKOUT, Night, number

STAGES = [CEROS | {"lives": 3, "rounds": 8, "qualifiers": 4}, KNOCKOUT]


def test_after_eight_rounds_the_four_best_records_play_semi_finals():
    night, dice = Night(80, *STAGES, rules={"games_to_win": 3}), random.Random(2018)
    won, lost, games = Counter(), Counter(), Counter()
    for round_ in range(1, 9):
        meetings = night.meetings("scheduled", stage=1, round=round_)
        left = [pair for pair in range(1, 81) if lost[pair] < 3]
        assert len(meetings) == len(left) // 2
        assert {pair for meeting in meetings for pair in meeting} <= set(left)
        for meeting in meetings:
            (winner, loser), margin = dice.sample(meeting, 2), dice.randint(1, 3)
            night.beat(winner, loser, (3, 3 - margin))
            won[winner] += 1
            lost[loser] += 1
            games.update({winner: margin, loser: -margin})

    def record(pair):
        return lost[pair], -won[pair], -games[pair]

    left = sorted((pair for pair in range(1, 81) if lost[pair] < 3), key=record)
    assert len(left) > 4 and not night.live(stage=1)
    assert record(left[3]) != record(left[4])
    assert set(map(number, night.draw(2).pairs)) == set(left[:4])
    assert {pair: row["lost"] for pair, row in night.rows().items()} == {
        pair: lost[pair] for pair in range(1, 81)
    }

    final = night.play_out().final()
    assert sorted(final) == list(range(1, 81))
    assert sorted(final[pair] for pair in left[:4]) == [1, 2, 3, 3]
    assert final[min(left[:4])] == 1
    for pair in left[4:]:
        assert final[pair] == 5 + sum(lost[other] < lost[pair] for other in left[4:])
    assert first_fault(night.events) is None
