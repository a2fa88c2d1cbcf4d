"""Asociación Madrileña: three rounds sort the field into four tiers, which trade pairs five times.

Then each tier plays three ceros for its own prizes. First to four games, and the winner reports.
"""

from collections import Counter, defaultdict
from random import Random

from tests.regulations.tables import ended, final, number, table

STAGES = [
    {"format": "swiss", "rounds": 3, "qualifiers": 16},
    {"format": "tiers", "tiers": 4, "cycles": 5, "rounds": 2},
    *({"format": "ceros", "lives": 3, "from": {"stage": 2, "group": n}} for n in (1, 2, 3, 4)),
]


def play_by_winners_reports(cup):
    """Give each match to a side by chance, and list (winner, loser) by stage and round."""
    dice, log = Random(7), defaultdict(list)
    while scheduled := cup.matches(status="scheduled"):
        for match in scheduled:
            side, pairs = dice.randrange(2), list(map(number, match["names"]))
            games = [4, dice.randrange(4)][:: -1 if side else 1]
            cup.api.result(match["id"], games, token=cup.token_of(match["pairs"][side]))
            log[match["stage"], match["round"]].append((pairs[side], pairs[1 - side]))
    return log


def after_cycle(tiers, results):
    """In a tier of four, one pair wins both rounds and one loses both."""
    assert all(any({*match} <= tier for tier in tiers) for match in results)
    wins, traded = Counter(winner for winner, _ in results), [set(tier) for tier in tiers]
    for upper in range(3):
        (down,) = (pair for pair in tiers[upper] if wins[pair] == 0)
        (up,) = (pair for pair in tiers[upper + 1] if wins[pair] == 2)
        traded[upper] ^= {down, up}
        traded[upper + 1] ^= {down, up}
    return traded


def ceros_ranks(tier, rounds):
    """Rank by the round of the third loss. Pairs that went out together share a place."""
    lost = {p: [n for n, results in rounds for _, loser in results if loser == p] for p in tier}
    lasted = {pair: own[2] if own[2:] else 99 for pair, own in lost.items()}
    return {pair: 1 + sum(other > own for other in lasted.values()) for pair, own in lasted.items()}


def test_one_tournament_takes_sixteen_pairs_through_the_tiers_to_four_prizes(local):
    cup = local.tournament(16, stages=STAGES, rules={"games_to_win": 4}, reporting="either")
    log = play_by_winners_reports(cup)
    standings = ended(cup)

    wins = Counter(winner for round_ in (1, 2, 3) for winner, _ in log[1, round_])
    order = [pair for (pair,) in table(standings)]
    assert [wins[pair] for pair in order] == [3] * 2 + [2] * 6 + [1] * 6 + [0] * 2

    tiers = [set(order[top : top + 4]) for top in (0, 4, 8, 12)]
    for first in 1, 3, 5, 7, 9:
        tiers = after_cycle(tiers, log[2, first] + log[2, first + 1])
    assert [{p for (p,) in table(standings, stage=2, group=n)} for n in (1, 2, 3, 4)] == tiers

    expected = []
    for above, tier in enumerate(tiers):
        rounds = [(n, results) for (stage, n), results in log.items() if stage == 3 + above]
        ranks = ceros_ranks(tier, rounds)
        assert dict(table(standings, "rank", stage=3 + above)) == ranks
        expected += ((4 * above + rank, pair) for pair, rank in ranks.items())
    assert sorted(final(standings)) == sorted(expected)
