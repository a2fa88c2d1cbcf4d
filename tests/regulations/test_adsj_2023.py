"""ADSJ, 2023: a league on set weekdays, a point for each game, ties by the score between them."""

from datetime import UTC, datetime

from mus.app.projections.alarms import call_due_matches
from tests.regulations.tables import by_sheet, ended, enter, final, table
from tests.support.calendars import schedule

# Mondays and Wednesdays at 18:30, less a holiday. Summer time ends on 31 October 2027.
EVENINGS = [(10, 25, 16), (10, 27, 16), (11, 3, 17)]
STAGE = {
    "format": "round_robin",
    "rank_by": ["points", "head_to_head_games"],
    "points": {"win": 0, "game": 1},
}
# Pair 1 wins one match but 3 + 2 + 2 = 7 games. Pairs 2 and 3 win two matches and 6 games each,
# and pair 3 beat pair 2. Pair 4 has 3 + 1 + 1 = 5.
SHEET = {
    (1, 3): (3, 0),
    (2, 1): (3, 2),
    (4, 1): (3, 2),
    (3, 2): (3, 0),
    (2, 4): (3, 1),
    (3, 4): (3, 1),
}


def test_the_pair_with_seven_games_is_champion_ahead_of_two_with_six(local, clock):
    def called_at(*moment):
        local.work()
        clock.advance(seconds=(datetime(2027, *moment, tzinfo=UTC) - clock.now()).total_seconds())
        call_due_matches(local.service)
        return [match for match in cup.matches(status="scheduled") if match["table"]]

    cup = local.tournament(4, stages=[STAGE], rules={"games_to_win": 3}, tables=2)
    called_at(10, 1)
    schedule(cup, "2027-10-25T18:30", ["mon", "wed"], skip=["2027-11-01"])
    for round_, evening in enumerate(EVENINGS, 1):
        assert called_at(*evening, 29) == []
        called = called_at(*evening, 30)
        assert [(match["round"], match["table"]) for match in called] == [(round_, 1), (round_, 2)]
        enter(cup, called, by_sheet(SHEET, "games"))

    standings = ended(cup)
    assert table(standings, "points", "won", "decided_by") == [
        (1, 7, 1, "points"),
        (3, 6, 2, "head_to_head_games"),
        (2, 6, 2, "head_to_head_games"),
        (4, 5, 1, "points"),
    ]
    assert final(standings) == [(1, 1), (2, 3), (3, 2), (4, 4)]
