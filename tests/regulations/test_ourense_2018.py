"""Ourense, 2018: 80 pairs play eight rounds, going out on losses, and then semi-finals.

A match is the best of five in 50 minutes, with the time left on a screen.
"""

from collections import Counter, defaultdict
from random import Random

from tests.regulations.tables import enter, final, number, play, table

PAIRS = range(1, 81)
STAGES = [
    {"format": "ceros", "lives": 3, "rounds": 8, "qualifiers": 4, "minutes": 50},
    {"format": "single_elimination"},
]
# Score sheets with the winner's stones first, and the games that count. Time cuts three short.
SHEETS = [
    ([(40, 0), (40, 10), (40, 20)], (3, 0)),
    ([(40, 0), (39, 40), (40, 20), (40, 33)], (3, 1)),
    ([(40, 30), (20, 40), (40, 35), (10, 40), (25, 18)], (2, 2)),
    ([(40, 5), (15, 40), (40, 30), (2, 39)], (2, 1)),
    ([(40, 1), (8, 8)], (1, 0)),
]
COLUMNS = ("won", "lost", "games_won", "games_lost", "stones_won", "stones_lost")


class Scorer:
    """Gives each match to a side by chance, and adds up each pair's figures."""

    def __init__(self):
        self.dice, self.totals, self.went_out = Random(2018), defaultdict(Counter), {}

    def __call__(self, match, *pairs):
        (winner, loser), (sheet, games) = self.dice.sample(pairs, 2), self.dice.choice(SHEETS)
        stones = [sum(side) for side in zip(*sheet, strict=True)]
        for pair, turn in (winner, 1), (loser, -1):
            figures = (*(1, 0)[::turn], *games[::turn], *stones[::turn])
            self.totals[pair].update(dict(zip(COLUMNS, figures, strict=True)))
        if self.totals[loser]["lost"] == 3:
            self.went_out[loser] = match["round"]
        return {"stones": [game if winner == pairs[0] else game[::-1] for game in sheet]}

    def record(self, pair):
        own = self.totals[pair]
        return own["lost"], -own["won"], own["games_lost"] - own["games_won"]


def test_after_eight_timed_rounds_the_four_best_records_play_semi_finals(local, clock):
    clock.stop()
    cup = local.tournament(len(PAIRS), stages=STAGES, rules={"games_to_win": 3}, tables=40)
    scorer = Scorer()
    for round_ in range(1, 9):
        matches, left = cup.matches(status="scheduled"), set(PAIRS) - scorer.went_out.keys()
        assert [match["round"] for match in matches] == [round_] * (len(left) // 2)
        assert {number(name) for match in matches for name in match["names"]} <= left
        local.post(f"{cup.path}/clock", {"action": "start"})
        clock.advance(minutes=38)
        on_screen = local.get(f"{cup.path}/scoreboard.json")
        assert [row["time_left"] for row in on_screen if row["clock"]] == ["12:00"] * len(matches)
        clock.advance(minutes=12)
        enter(cup, matches, scorer)

    left = sorted(set(PAIRS) - scorer.went_out.keys(), key=scorer.record)
    four = [number(name) for match in cup.matches(status="scheduled") for name in match["names"]]
    # Lots may have to split the fourth from the fifth.
    assert sorted(map(scorer.record, four)) == list(map(scorer.record, left[:4]))

    standings = play(cup, lambda _, *pairs: {"games": [3 * (p == min(pairs)) for p in pairs]})
    expected = [(pair, *(scorer.totals[pair][name] for name in COLUMNS)) for pair in PAIRS]
    assert sorted(table(standings, *COLUMNS)) == expected
    ranks = {pair: rank for rank, pair in final(standings)}
    assert (ranks[min(four)], sorted(map(ranks.get, four))) == (1, [1, 2, 3, 3])
    reach = {pair: 12 - scorer.totals[pair]["lost"] for pair in left} | scorer.went_out
    others = set(PAIRS) - set(four)
    for pair in others:
        assert ranks[pair] == 5 + sum(reach[other] > reach[pair] for other in others)
