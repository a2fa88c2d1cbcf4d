"""Every place comes with the rules that were tried for it, and every pair with its fate."""

from msgspec import convert
from msgspec.structs import replace

from mus.tournament import commands as c
from mus.tournament.standings.reasons import Reasons
from tests.tournament.night import CEROS, DOUBLE, KNOCKOUT, LEAGUE, SWISS, Night, numbers

CONSOLATION = KNOCKOUT | {"from": {"stage": 1, "take": "rest"}}
WIDE, NARROW = ((40, 0), (40, 5)), ((40, 39), (40, 38))


def chain(row):
    return [
        (step.rule, step.why or step.verdict) for step in convert(row.get("reasons", ()), Reasons)
    ]


def column(night, key, default=None, **where):
    return {pair: row.get(key, default) for pair, row in night.rows(**where).items()}


def circle_with_one_result_bare():
    night = Night(4, LEAGUE)
    for winner, loser, stones in (1, 2, WIDE), (2, 3, NARROW), (3, 1, NARROW), (1, 4, WIDE):
        night.beat(winner, loser, stones=stones)
    night.beat(2, 4, stones=NARROW)
    night.beat(3, 4)
    return night


def test_lots_say_what_was_level_and_that_stones_were_skipped():
    night = circle_with_one_result_bare()
    assert night.state.final_tables
    for pair in 1, 2, 3:
        assert chain(night.rows()[pair]) == [
            ("wins", "narrowed"),
            ("head_to_head", "level"),
            ("game_difference", "level"),
            ("games_won", "level"),
            ("stone_difference", "stones_missing"),
            ("lots", "decided"),
        ]
    assert chain(night.rows()[4]) == [("wins", "decided")]
    assert column(night, "stones_complete", True) == {1: True, 2: True, 3: False, 4: False}


def test_swiss_says_that_stones_are_no_tiebreak():
    night = Night(4, SWISS | {"rounds": 1})
    night.beat(1, 3, stones=WIDE)
    night.beat(2, 4, stones=NARROW)
    assert chain(night.rows()[1])[-2:] == [("stone_difference", "not_in_use"), ("lots", "decided")]


def test_four_level_pairs_show_both_rounds_of_head_to_head():
    night = Night(6, LEAGUE)
    among_them = (1, 2), (1, 3), (2, 3), (2, 4), (3, 4), (4, 1)
    others = (1, 5), (6, 1), (2, 5), (6, 2), (3, 5), (3, 6), (4, 5), (4, 6), (5, 6)
    for result in among_them + others:
        night.beat(*result)
    steps = {p: [(s["figure"], s["among"]) for s in night.rows()[p]["reasons"]] for p in (1, 2, 4)}
    assert steps == {
        1: [(3, 6), (2, 4), (1, 2)],
        2: [(3, 6), (2, 4), (0, 2)],
        4: [(3, 6), (1, 4), (0, 2)],
    }


def test_head_to_head_says_that_the_pairs_have_not_met():
    night = Night(4, LEAGUE)
    night.beat(1, 2)
    night.beat(3, 4, (2, 1))
    assert chain(night.rows()[1])[1:] == [
        ("head_to_head", "not_all_met"),
        ("game_difference", "decided"),
    ]


def test_a_stored_table_that_today_would_rank_otherwise_gives_only_its_own_rule():
    night = circle_with_one_result_bare()
    (rows,) = night.state.final_tables[1]
    stored = tuple(replace(row, decided_by="buchholz", measure=9) for row in rows)
    night.state = replace(night.state, final_tables=night.state.final_tables.set(1, (stored,)))
    assert [chain(row) for row in night.rows().values()] == [[("buchholz", "decided")]] * 4


def test_equal_places_of_different_groups_are_explained():
    night = Night(7, LEAGUE | {"groups": 2, "qualifiers_total": 3}, KNOCKOUT).play_out()
    standings = night.standings()
    (seconds,) = standings["stages"][0]["between_groups"]
    assert (seconds["place"], seconds["qualifying"]) == (2, 1)
    figures = [(s["figure"], s["matches"]) for row in seconds["rows"] for s in row["reasons"]]
    assert figures == [(2, 3), (1, 2)]
    assert seconds["rows"][0]["pair"] in night.draw(2).pairs
    decided = [("wins_per_match", "decided")]
    assert [chain(row) for row in standings["final"][3:]] == [[], decided, decided, []]


def test_the_cut_between_groups_may_come_down_to_lots():
    night = Night(6, LEAGUE | {"groups": 2, "qualifiers_total": 3}, KNOCKOUT).play_out()
    (seconds,) = night.standings()["stages"][0]["between_groups"]
    assert chain(seconds["rows"][0]) == [
        ("wins_per_match", "level"),
        ("game_difference_per_match", "level"),
        ("lots", "decided"),
    ]


def test_a_row_leaves_out_what_says_nothing():
    night = Night(2, LEAGUE)
    night.beat(1, 2, stones=WIDE)
    row = night.rows()[1]
    assert list(row)[-4:] == ["place", "fate", "points", "reasons"]
    assert row["reasons"] == [{"rule": "wins", "among": 2, "figure": 1}]


def test_nobody_has_a_place_or_a_reason_before_the_first_result():
    for plan in LEAGUE, SWISS, KNOCKOUT, CEROS:
        rows = Night(5, plan).rows().values()
        assert {(r["place"], r["fate"], "reasons" in r) for r in rows} == {(None, "in", False)}


def test_a_bye_is_pending_until_its_round_ends():
    night = Night(7, SWISS)
    assert [night.rows()[7].get(key, 0) for key in ("byes", "byes_pending")] == [0, 1]
    night.play_out(round=1)
    assert [night.rows()[7].get(key, 0) for key in ("byes", "byes_pending")] == [1, 0]


def test_only_pairs_that_are_out_have_a_place_in_a_running_elimination():
    night = Night(4, DOUBLE).play_out(round=1)
    night.beat(3, 4)
    night.do(c.Withdraw("t-p3"))
    assert column(night, "fate") == {1: "in", 2: "in", 3: "withdrawn", 4: "out"}
    assert column(night, "place") == {1: None, 2: None, 3: None, 4: 4}


def test_two_absent_pairs_went_out_by_absence():
    night = Night(4)
    night.absent(1, 4, 1, 4)
    assert [night.rows()[pair]["last_round"]["how"] for pair in (1, 4)] == ["absent"] * 2
    night.play_out()
    assert column(night, "fate") == {2: "winner", 3: "out", 1: "out", 4: "out"}


def test_the_true_winner_under_a_kept_draw_did_not_lose():
    night = Night(4).play_out()
    night.beat(4, 1, keep_draw=True)
    assert night.rows()[4]["last_round"]["how"] == "draw_kept"
    assert column(night, "draw_kept", False) == {1: True, 2: False, 3: False, 4: True}


def test_a_pair_is_not_out_while_a_later_stage_may_take_it():
    night = Night(8, KNOCKOUT, CONSOLATION)
    night.beat(1, 8)
    assert night.rows()[8]["fate"] == "through"
    night = Night(5, CEROS | {"lives": 1, "qualifiers": 4}, KNOCKOUT)
    winner, loser = numbers(night.live()[0])
    night.beat(winner, loser)
    assert night.rows()[loser]["fate"] == "waiting"


def test_a_finished_group_knows_its_fates_while_another_plays():
    night = Night(6, LEAGUE | {"groups": 2, "qualifiers": 1}, KNOCKOUT).play_out(group=1)
    assert list(column(night, "fate").values()) == ["through", "out", "out"]
    assert set(column(night, "fate", group=2).values()) == {"in"}
