"""Choosing a ranking rule at the desk, reading its table, and deciding its ties."""

import pytest

LEAGUE = {"format": "round_robin"}


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ({"1.ranking": "french"}, {"rank_by": ["wins", "games_in_defeats", "stones_in_defeats"]}),
        (
            {"1.ranking": "game_points", "1.ties": "shared", "1.tiebreaks.0": "buchholz"},
            {
                "rank_by": ["points", "head_to_head_games"],
                "points": {"win": 0, "loss": 0, "game": 1},
                "ties": "shared",
            },
        ),
        (
            {"1.ranking": "own", "1.rank_by.0": "points", "1.points.loss": 1, "1.points.win": 3},
            {"rank_by": ["points"], "points": {"win": 3, "loss": 1, "game": 0}},
        ),
    ],
)
def test_a_rule_is_saved_and_survives_saving_again(local, admin, typed, options):
    cup = local.tournament(4, start=False, stages=[LEAGUE])
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", typed).send("save_stages")
    assert cup.read()["stages"] == [LEAGUE | options]


def test_tables_show_the_points_that_they_rank_by(local, admin):
    rule = {"rank_by": ["points"], "points": {"win": 5, "game": 1}}
    cup = local.tournament(2, stages=[LEAGUE | rule]).play_out()
    for page in "standings", "print/standings":
        assert "Pair 1 1 1–0 7 2–0 Points: 7" in admin.open(f"/t/{cup.id}/{page}").text
    assert "PointsPlace" in admin.open(f"/t/{cup.id}/bracket").text
    header, first, *_ = admin.open(f"/t/{cup.id}/standings.csv").reply.text.splitlines()
    assert dict(zip(header.split(","), first.split(","), strict=True))["Points"] == "7"


def test_a_tie_is_decided_recorded_and_undone(local, admin):
    cup = local.tournament(2, stages=[LEAGUE | {"legs": 2, "ties": "organiser"}]).play_out()
    first, second = (f"place.{pair['id']}" for pair in cup.pairs)
    assert "Tie for place 1 Pair 1, Pair 2" in admin.open(f"/t/{cup.id}/desk").text
    assert "A tie waits" in admin.open(f"/t/{cup.id}").text
    admin.open(f"/t/{cup.id}/desk/ties").send("tie-1-1-1", {first: 1, second: 1}, reason="40–31")
    assert "a different place" in admin.text
    admin.send("tie-1-1-1", {first: 2, second: 1}, reason="40–31").send("confirm", confirmed="yes")
    assert "Champions Pair 2" in admin.text
    undo = next(name for name in admin.page.forms if name.startswith("undo"))
    assert "Decide the tie" in admin.send(undo).text
    records = admin.open(f"/t/{cup.id}/desk/records").text
    assert "Tie decided: 1. Pair 2, 2. Pair 1" in records
    assert "Decision on a tie taken back" in records


def test_tiers_are_set_at_the_desk_and_the_pages_show_who_moved(local, admin):
    cup = local.tournament(4, start=False)
    assert "goes down" not in admin.open(f"/t/{cup.id}/desk/format").text
    typed = {"1.format": "tiers", "1.tiers": 2, "1.cycles": 3, "1.rounds": 1}
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", typed)
    local.post(f"{cup.path}/start")
    for match in cup.matches():
        local.result(match["id"])
    local.work()
    for page, shown in {
        "standings": "Up and down after cycle 1 Pair 3 ↑ Up to tier 1 Pair 2 ↓ Down to tier 2",
        "print/standings": "Played in tier 2 Cycle 1, tier 2: 1–0 ↑",
        "desk": "Tier 2 · Cycle 2, round 1",
        "bracket": "Tier 2 · Cycle 2, round 1",
        "print/draw": "Tier 2",
        "hall?show=standings": "Came up",
    }.items():
        assert shown in admin.open(f"/t/{cup.id}/{page}").text, page
