"""Blas de Otero, 2009: two groups and crossed semi-finals. Pairs agree new dates between them."""

from datetime import timedelta

from tests.support.calendars import feed, round_dates, schedule, verified

STAGES = [{"format": "round_robin", "groups": 2, "qualifiers": 2}, {"format": "single_elimination"}]


def test_pairs_move_their_matches_and_the_knockout_has_its_dates_as_it_is_drawn(local, clock):
    def propose(match, side, date):
        token = cup.token_of(match["pairs"][side])
        return local.post(f"/matches/{match['id']}/date", {"scheduled_at": date}, token=token)

    def play(matches):
        for match in matches:
            first, second = map(entered.index, match["pairs"])
            for pair in match["pairs"]:
                games = (2, 1) if first < second else (1, 2)
                local.result(match["id"], games, token=cup.token_of(pair))

    cup = local.tournament(8, stages=STAGES)
    entered = [pair["id"] for pair in cup.pairs]
    schedule(cup)
    schedule(cup, "2999-02-02T17:00", ["sat", "sun"], stage=2)
    moved = cup.matches()[0]
    one, other = (f"{clock.now() + timedelta(days=days):%Y-%m-%d}T18:00:00Z" for days in (3, 4))
    assert propose(moved, 0, one)["scheduled_at"] == moved["scheduled_at"]
    assert len(propose(moved, 1, other)["proposals"]) == 2
    assert propose(moved, 0, other)["scheduled_at"] == other
    for pair in moved["pairs"]:
        event = feed(local, f"{cup.path}/pairs/{pair}")[moved["id"]]
        assert f"{event.start:%Y-%m-%dT%H:%M:%SZ}" == other

    play(cup.matches())
    semis = cup.matches(stage=2)
    # The seeds snake into groups 1, 4, 5, 8 and 2, 3, 6, 7, and the semi-finals cross.
    crossed = (sorted(entered.index(pair) + 1 for pair in match["pairs"]) for match in semis)
    assert sorted(crossed) == [[1, 3], [2, 4]]
    play(semis)
    play(cup.matches(status="scheduled"))
    assert round_dates(cup, stage=2) == ["2999-02-02T16:00:00Z", "2999-02-03T16:00:00Z"]
    final = {place["pair"]: place["rank"] for place in cup.read("/standings")["final"]}
    assert [final[pair] for pair in entered[:4]] == [1, 2, 3, 3]
    assert verified(cup).champions == ["Pair 1"]
