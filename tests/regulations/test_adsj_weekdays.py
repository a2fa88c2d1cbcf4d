"""ADSJ, 2023: a league on set weekdays. Each evening's matches are called when it begins."""

from datetime import UTC, datetime

from mus.app.projections.alarms import call_due_matches
from tests.support.calendars import LEAGUE, schedule, verified

# Mondays and Wednesdays at 18:30, less a holiday. Summer time ends on 31 October 2027.
EVENINGS = [(10, 25, 16), (10, 27, 16), (11, 3, 17), (11, 8, 17), (11, 10, 17)]


def test_each_round_is_called_on_its_evening_and_not_before(local, clock):
    def called_at(*moment):
        local.work()
        clock.advance(seconds=(datetime(2027, *moment, tzinfo=UTC) - clock.now()).total_seconds())
        call_due_matches(local.service)
        return [match for match in cup.matches(status="scheduled") if match["table"]]

    cup = local.tournament(6, stages=LEAGUE, tables=3)
    called_at(10, 1)
    schedule(cup, "2027-10-25T18:30", ["mon", "wed"], skip=["2027-11-01"])
    entered = [pair["id"] for pair in cup.pairs]
    for number, evening in enumerate(EVENINGS, 1):
        assert called_at(*evening, 29) == []
        called = called_at(*evening, 30)
        assert [(m["round"], m["table"]) for m in called] == [
            (number, table) for table in (1, 2, 3)
        ]
        for match in called:
            first, second = map(entered.index, match["pairs"])
            local.result(match["id"], (2, 0) if first > second else (0, 2))

    rows = cup.read("/standings")["stages"][0]["groups"][0]["rows"]
    assert [(row["pair"], row["games_won"]) for row in rows] == [
        (entered[place], 2 * place) for place in (5, 4, 3, 2, 1, 0)
    ]
    assert verified(cup).champions == ["Pair 6"]
