"""Blas de Otero, 2009: two groups and crossed semi-finals. Pairs agree new dates between them."""

from datetime import timedelta

from tests.regulations.tables import by_sheet, final, number, play, table
from tests.support.calendars import feed, round_dates, schedule

BY_GROUP = [{"stage": 1, "group": group, "places": [1, 2]} for group in (1, 2)]
STAGES = [
    {"format": "round_robin", "groups": 2},
    {"format": "single_elimination", "third_place": True, "from": BY_GROUP},
]
# The seeds snake into groups 1, 4, 5 and 2, 3, 6. No other two pairs meet.
GROUPS = {
    (5, 1): (2, 0),
    (5, 4): (2, 1),
    (1, 4): (2, 0),
    (3, 6): (2, 0),
    (3, 2): (2, 1),
    (6, 2): (2, 0),
}
KNOCKOUT = {(6, 5): (2, 1), (3, 1): (2, 0), (6, 3): (2, 1), (1, 5): (2, 1)}


def agree_on_a_new_date(cup, match, today):
    def propose(side, date):
        token = cup.token_of(match["pairs"][side])
        return cup.api.post(f"/matches/{match['id']}/date", {"scheduled_at": date}, token=token)

    one, other = (f"{today + timedelta(days=days):%Y-%m-%d}T18:00:00Z" for days in (3, 4))
    assert propose(0, one)["scheduled_at"] == match["scheduled_at"]
    assert len(propose(1, other)["proposals"]) == 2
    assert propose(0, other)["scheduled_at"] == other
    for pair in match["pairs"]:
        event = feed(cup.api, f"{cup.path}/pairs/{pair}")[match["id"]]
        assert f"{event.start:%Y-%m-%dT%H:%M:%SZ}" == other


def test_pairs_move_a_match_and_the_semi_finals_cross_on_their_date(local, clock):
    def result_of(match, *pairs):
        return by_sheet([GROUPS, KNOCKOUT][match["stage"] - 1], "games")(match, *pairs)

    cup = local.tournament(6, stages=STAGES)
    schedule(cup)
    schedule(cup, "2999-02-02T17:00", ["sat", "sun"], stage=2)
    agree_on_a_new_date(cup, cup.matches()[0], clock.now())
    standings = play(cup, result_of)
    assert round_dates(cup, stage=2) == ["2999-02-02T16:00:00Z", "2999-02-03T16:00:00Z"]
    assert table(standings, "won", group=1) == [(5, 2), (1, 1), (4, 0)]
    assert table(standings, "won", group=2) == [(3, 2), (6, 1), (2, 0)]
    semis = [sorted(map(number, match["names"])) for match in cup.matches(stage=2, round=1)]
    assert sorted(semis) == [[1, 3], [5, 6]]
    assert final(standings)[:4] == [(1, 6), (2, 3), (3, 1), (4, 5)]
    assert {pair for _, pair in final(standings)[4:]} == {2, 4}
    for stage in standings["stages"][1], cup.read("/bracket")["stages"][1]:
        assert (stage["from"], stage["sources"]) == (BY_GROUP[0], BY_GROUP)
    assert cup.read()["stages"] == STAGES
