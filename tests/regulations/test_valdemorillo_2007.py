"""Valdemorillo, 2007: four ceros, with a B group at two ceros for those who go out."""

import random
from collections import Counter

from tests.regulations.tables import ended, final, number, table

PAIRS, LIVES = 9, {1: 4, 2: 2}
STAGES = [
    {"format": "ceros", "name": "Grupo A", "lives": 4},
    {"format": "ceros", "name": "Grupo B", "lives": 2, "from": {"stage": 1, "take": "rest"}},
]


def ranks(went_out):
    """The one left is first, and the others rank by how late they went out."""
    return {
        pair: 2 + sum(other > round_ for other in went_out.values())
        for pair, round_ in went_out.items()
    }


def test_those_who_go_out_play_a_b_group_alongside_with_fresh_lives(local):
    cup, dice = local.tournament(PAIRS, stages=STAGES), random.Random(2007)
    losses, went_out, alongside = Counter(), {1: {}, 2: {}}, False
    while scheduled := cup.matches(status="scheduled"):
        alongside |= {match["stage"] for match in scheduled} == {1, 2}
        playing = [number(name) for match in scheduled for name in match["names"]]
        assert len(playing) == len(set(playing))
        for match in scheduled:
            stage, pairs = match["stage"], list(map(number, match["names"]))
            assert all((pair in went_out[1]) == (stage == 2) for pair in pairs)
            assert not went_out[2].keys() & set(pairs)
            loser = dice.choice(pairs)
            local.result(match["id"], [0 if pair == loser else 2 for pair in pairs])
            losses[stage, loser] += 1
            if losses[stage, loser] == LIVES[stage]:
                went_out[stage][loser] = match["round"]

    [champion] = set(range(1, PAIRS + 1)) - went_out[1].keys()
    [best_of_b] = went_out[1].keys() - went_out[2].keys()
    expected = {1: ranks(went_out[1]) | {champion: 1}, 2: ranks(went_out[2]) | {best_of_b: 1}}
    standings = ended(cup)
    assert alongside
    assert [stage["name"] for stage in standings["stages"]] == ["Grupo A", "Grupo B"]
    for stage, own in expected.items():
        rows = [(pair, rank, losses[stage, pair]) for pair, rank in own.items()]
        assert sorted(table(standings, "rank", "lost", stage=stage)) == sorted(rows)
        podium = standings["stages"][stage - 1]["podium"]
        top = {pair: rank for pair, rank in own.items() if rank <= 3}
        assert {number(place["name"]): place["rank"] for place in podium} == top
    behind = [(rank + 1, pair) for pair, rank in expected[2].items()]
    assert sorted(final(standings)) == sorted([(1, champion), *behind])
