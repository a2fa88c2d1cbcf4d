"""Changing a result, also while later matches start and settle."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from mus.audit.verifier import verify

START = {"type": "start", "mode": "tally"}
WIN = [{"type": "win_game", "side": 0}] * 2
FLIP = {"games": [0, 2], "reason": "the sheet was upside down"}


@pytest.fixture
def cup(local):
    return local.tournament(4, tables=2)


def up_to_the_final(local, cup):
    semifinals = cup.matches()
    for match in semifinals:
        local.result(match["id"])
    return semifinals[0], cup.matches(status="scheduled")[0]


def correct(local, match, **more):
    return local.send("PUT", f"/matches/{match['id']}/result", FLIP | more, token=local.admin)


def assert_the_new_winner_starts_afresh(local, cup, semifinal, final):
    assert local.fresh(f"/matches/{final['id']}")["status"] == "void"
    (replay,) = cup.matches(status="scheduled")
    assert replay["id"] != final["id"]
    assert semifinal["pairs"][1] in replay["pairs"]
    assert cup.read("/standings")["final"] == []
    verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines())


def test_a_change_needs_the_organiser_and_a_reason(local, cup):
    semifinal, _ = up_to_the_final(local, cup)
    path, table = f"/matches/{semifinal['id']}/result", cup.token("table", table=semifinal["table"])
    assert local.send("PUT", path, FLIP, token=table).problem == (403, "result_stands")
    unexplained = local.send("PUT", path, {"games": [0, 2]}, token=cup.organiser)
    assert unexplained.problem == (422, "reason_needed")


def test_entering_the_same_result_again_changes_nothing(local, cup):
    semifinal, _ = up_to_the_final(local, cup)
    before = cup.events()
    assert local.result(semifinal["id"])["status"] == "settled"
    assert cup.events() == before


def test_a_wrong_score_with_the_right_winner_touches_no_later_match(local, cup):
    semifinal, final = up_to_the_final(local, cup)
    local.play(final["id"], START)
    assert correct(local, semifinal, games=[2, 1]).status == 200
    assert [(m["status"], m["games"]) for m in cup.matches()] == [
        ("settled", [2, 1]),
        ("settled", [2, 0]),
        ("playing", [0, 0]),
    ]


def test_a_wrong_winner_shows_what_depends_on_it_and_voids_only_that(local, cup):
    semifinal, final = up_to_the_final(local, cup)
    local.result(final["id"])
    local.work()
    refused = correct(local, semifinal)
    assert (refused.problem, refused.json["matches"]) == ((409, "would_void"), [final["id"]])
    assert local.get(f"/matches/{semifinal['id']}")["winner"] == 0
    assert correct(local, semifinal, void=[final["id"]]).status == 200
    assert_the_new_winner_starts_afresh(local, cup, semifinal, final)
    history = local.items(f"/matches/{semifinal['id']}/events")
    assert [e["outcome"]["winner"] for e in history if e["type"] == "result_entered"] == [0, 1]


def test_keep_draw_lets_the_later_match_stand(local, cup):
    semifinal, final = up_to_the_final(local, cup)
    local.play(final["id"], START)
    assert correct(local, semifinal, keep_draw=True).json["winner"] == 1
    local.play(final["id"], *WIN)
    assert cup.read("/standings")["final"][0]["pair"] == final["pairs"][0]


def test_a_ruling_that_changes_the_winner_is_a_correction_too(local, cup):
    semifinal, final = up_to_the_final(local, cup)
    local.play(final["id"], START)
    ruling = {"type": "rule", "award": "match", "side": 1, "reason": "marked cards"}
    path = f"/matches/{semifinal['id']}/commands"
    assert local.send("POST", path, ruling, token=local.admin).problem == (409, "would_void")
    local.play(semifinal["id"], ruling | {"void": [final["id"]]})
    assert_the_new_winner_starts_afresh(local, cup, semifinal, final)


def test_a_later_match_that_ended_but_is_not_yet_settled_is_voided_for_good(local, cup):
    semifinal, final = up_to_the_final(local, cup)
    local.play(final["id"], START)
    local.play(final["id"], *WIN)
    assert correct(local, semifinal, void=[final["id"]]).status == 200
    assert_the_new_winner_starts_afresh(local, cup, semifinal, final)


def at_once(*actions):
    barrier = Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda act: (barrier.wait(), act())[1], actions))


def test_of_a_correction_and_the_start_of_the_next_match_exactly_one_wins(local):
    for _ in range(6):
        cup = local.tournament(4)
        semifinal, final = up_to_the_final(local, cup)
        path = f"/matches/{final['id']}/commands"
        corrected, started = at_once(
            lambda: correct(local, semifinal),  # noqa: B023
            lambda: local.send("POST", path, START, token=local.admin),  # noqa: B023
        )
        assert sorted((corrected.status, started.status)) == [200, 409]
        if corrected.status == 200:
            assert_the_new_winner_starts_afresh(local, cup, semifinal, final)


def test_a_correction_racing_the_settling_of_the_next_match_leaves_it_void(local):
    for _ in range(6):
        cup = local.tournament(4)
        semifinal, final = up_to_the_final(local, cup)
        local.result(final["id"])
        corrected, _ = at_once(
            lambda: correct(local, semifinal, void=[final["id"]]),  # noqa: B023
            local.work,
        )
        assert corrected.status == 200
        assert_the_new_winner_starts_afresh(local, cup, semifinal, final)


class TestUndoingTheLastMove:
    @pytest.fixture
    def undo(self, local, cup):
        match = cup.matches()[0]
        local.play(match["id"], START, *WIN)
        local.result(cup.matches()[1]["id"])
        local.work()
        table, path = cup.token("table", table=match["table"]), f"/matches/{match['id']}/commands"
        return lambda token=table, **more: local.send(
            "POST", path, {"type": "undo", **more}, token=token
        )

    def test_the_table_may_for_two_minutes(self, local, cup, undo):
        resumed = undo().json
        assert (resumed["status"], resumed["games"]) == ("playing", [1, 0])
        assert [match["status"] for match in cup.matches()] == ["playing", "settled", "void"]
        local.play(resumed["id"], *[{"type": "win_game", "side": 1}] * 2)
        assert resumed["pairs"][1] in cup.matches(status="scheduled")[0]["pairs"]

    def test_later_it_takes_the_organiser_and_a_reason(self, cup, undo, clock):
        clock.advance(minutes=2, seconds=1)
        assert undo().problem == (403, "result_stands")
        assert undo(cup.organiser).problem == (422, "reason_needed")
        assert undo(cup.organiser, reason="miscounted").status == 200

    def test_the_table_may_not_once_a_later_match_has_begun(self, local, cup, undo):
        final = cup.matches(status="scheduled")[0]["id"]
        local.play(final, START)
        assert undo().problem == undo(void=[final]).problem == (403, "result_stands")
