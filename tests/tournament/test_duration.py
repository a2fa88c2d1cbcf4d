import pytest

from mus.rules.ruleset import BASIC
from mus.tournament.stage import Source, Stage
from mus.tournament.views.plan import plan_view

KNOCKOUT = Stage("single_elimination", minutes=60)
CONSOLATION = Stage("single_elimination", Source(take="rest"), minutes=60)


@pytest.mark.parametrize(
    ("stages", "pairs", "tables", "minutes"),
    [
        ([KNOCKOUT], 16, 8, 4 * 60),
        ([KNOCKOUT], 16, 0, 4 * 60),
        ([KNOCKOUT], 16, 4, (2 + 1 + 1 + 1) * 60),
        ([KNOCKOUT], 16, 1, 15 * 60),
        ([KNOCKOUT, CONSOLATION], 16, 1, (15 + 7) * 60),
        ([Stage("swiss", rounds=4, minutes=50)], 14, 6, 4 * 2 * 50),
        ([Stage("round_robin", minutes=30)], 6, 2, 8 * 30),
        # The first to two takes 2.5 games of 15 minutes, and the first to three 4.125.
        ([Stage("single_elimination")], 4, 2, 75),
        ([Stage("single_elimination", final_rules={"games_to_win": 3})], 4, 2, 100),
        ([Stage("round_robin", rules={"games_to_win": 1, "target": 24})], 4, 2, 3 * 9),
    ],
)
def test_a_plan_says_how_long_it_will_take(stages, pairs, tables, minutes):
    assert plan_view(stages, pairs, BASIC, tables).minutes == minutes
