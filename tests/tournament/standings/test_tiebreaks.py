from mus.rules.chance import Chance
from mus.tournament import commands as c
from tests.tournament.night import LEAGUE, SWISS, Night, win

EVEN = ((40, 30), (40, 30))


def league(pairs, *results, **options):
    night = Night(pairs, LEAGUE | options)
    for result in results:
        night.beat(*result)
    return night


def places(night):
    return [(pair, row["decided_by"]) for pair, row in night.rows().items()]


def test_wins_come_first():
    assert places(league(3).play_out()) == [(1, "wins"), (2, "wins"), (3, "wins")]


def test_head_to_head_beats_a_better_game_difference():
    night = league(4, (2, 1, (2, 1)), (1, 3), (1, 4), (2, 3, (2, 1)), (4, 2), (3, 4))
    assert places(night) == [(pair, "head_to_head") for pair in (2, 1, 3, 4)]


def test_head_to_head_is_skipped_unless_the_tied_have_all_met():
    night = league(5, (1, 2, (2, 1)), (2, 4), (3, 5))
    assert places(night)[:3] == [(3, "game_difference"), (1, "head_to_head"), (2, "head_to_head")]


def test_game_difference_splits_a_circle_and_shows_its_figures():
    night = league(3, (1, 2), (2, 3, (2, 1)), (3, 1, (2, 1)))
    assert places(night) == [(pair, "game_difference") for pair in (1, 3, 2)]
    assert [(r["measure"], r["among"]) for r in night.rows().values()] == [(1, 3), (0, 3), (-1, 3)]


def test_games_won_follows_game_difference():
    night = league(4, (1, 4, (1, 0)), (2, 3, (2, 1)))
    assert places(night) == [(pair, "games_won") for pair in (2, 1, 3, 4)]


def test_stone_difference_follows_games_won():
    wide, narrow = ((40, 0), (40, 0)), ((40, 39), (40, 39))
    night = league(3, (1, 2, (2, 0), narrow), (2, 3, (2, 0), wide), (3, 1, (2, 0), EVEN))
    assert places(night) == [(pair, "stone_difference") for pair in (2, 1, 3)]
    assert (night.rows()[2]["stones_won"], night.rows()[2]["stones_lost"]) == (158, 80)


def test_stone_difference_is_skipped_unless_every_match_of_the_tied_has_its_stones():
    night = league(3, (1, 2, (2, 0), ((40, 0), (40, 0))), (2, 3, (2, 0), EVEN), (3, 1))
    assert {row["decided_by"] for row in night.rows().values()} == {"lots"}


def test_a_walkover_adds_no_stones_and_leaves_stone_difference_on():
    night = league(4, (2, 3, (2, 0), EVEN))
    night.absent(1, 4, 4)
    assert places(night) == [(pair, "stone_difference") for pair in (2, 1, 4, 3)]
    assert [night.rows()[1][key] for key in ("games_won", "games_lost", "stones_won")] == [2, 0, 0]


def test_buchholz_adds_the_wins_of_all_opponents():
    night = league(5, (3, 1), (3, 2), (1, 5), (4, 5), tiebreaks=["buchholz"])
    assert places(night)[1:3] == [(1, "buchholz"), (4, "buchholz")]
    assert night.rows()[1]["measure"] == 2


def test_sonneborn_berger_adds_the_wins_of_beaten_opponents_only():
    night = league(5, (3, 1), (3, 2), (1, 5), (4, 3), tiebreaks=["sonneborn_berger"])
    assert places(night)[1:3] == [(4, "sonneborn_berger"), (1, "sonneborn_berger")]
    assert [night.rows()[pair]["measure"] for pair in (4, 1)] == [2, 0]


def test_a_bye_counts_as_beating_a_pair_with_ones_own_score():
    for rule in ("buchholz", "sonneborn_berger"):
        night = Night(3, SWISS | {"rounds": 1, "tiebreaks": [rule]}).play_out()
        assert places(night) == [(3, rule), (1, rule), (2, "wins")]
        assert night.rows()[3]["measure"] == 1


def test_swiss_starts_with_buchholz():
    assert places(Night(3, SWISS | {"rounds": 1}).play_out())[0] == (3, "buchholz")


def test_lots_are_drawn_from_the_stored_seed():
    night = league(6)
    seed = bytes.fromhex(night.state.seed)
    drawn = sorted(range(1, 7), key=lambda n: -Chance(seed, f"lots:1:{n}").below(2**64))
    assert places(night) == [(pair, "lots") for pair in drawn]
    assert places(Night(6, LEAGUE, seed=2)) != places(night)


def test_a_set_still_tied_starts_again_from_the_top():
    night = league(4, (1, 2), (2, 3), (3, 1), (1, 4), (2, 4, (2, 1)), (3, 4, (2, 1)))
    assert places(night) == [
        (1, "game_difference"),
        (2, "head_to_head"),
        (3, "head_to_head"),
        (4, "wins"),
    ]


def test_the_organiser_chooses_the_order():
    results = (2, 1, (2, 1)), (1, 3), (1, 4), (2, 3, (2, 1)), (4, 2), (3, 4)
    night = league(4, *results, tiebreaks=["game_difference", "head_to_head"])
    assert places(night)[:2] == [(1, "game_difference"), (2, "game_difference")]


def test_a_result_counts_only_once_it_is_settled():
    night = league(2)
    night.do(c.ConcludeFixture("t-m1", win(0)))
    assert night.rows()[1]["played"] == 0
