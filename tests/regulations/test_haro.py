"""Haro, 2018: 26 pairs, one round robin over three months; vacas, to 25."""

from collections import Counter
from datetime import date, timedelta

from tests.support.calendars import LEAGUE, feed, round_dates, schedule, verified

HOLY_WEEK = ["2027-03-23", "2027-03-25"]


def evenings():
    """Tuesdays and Thursdays at 20:00. Spain's summer time begins on 28 March 2027."""
    tuesdays = [date(2027, 2, 2) + timedelta(weeks=week) for week in range(14)]
    days = [str(day + timedelta(days=later)) for day in tuesdays for later in (0, 2)]
    return [f"{d}T{19 if d < '2027-03-28' else 18}:00:00Z" for d in days if d not in HOLY_WEEK][:25]


def test_one_request_dates_all_325_matches_and_the_league_is_played_to_its_end(local):
    rules = {"target": 25, "games_to_win": 2, "vacas_to_win": 2}
    cup = local.tournament(26, stages=LEAGUE, rules=rules)
    assert schedule(cup, "2027-02-02T20:00", ["thu", "tue"], skip=HOLY_WEEK)["warnings"] == []
    assert round_dates(cup) == evenings()
    assert (evenings()[-1][:10], len(feed(local, cup.path))) == ("2027-05-04", 325)
    own = feed(local, f"{cup.path}/pairs/{cup.pairs[6]['id']}").values()
    assert [f"{event.start:%Y-%m-%dT%H:%M:%SZ}" for event in own] == evenings()

    strength = {pair["id"]: 7 * number % 26 for number, pair in enumerate(cup.pairs)}
    wins = Counter()
    for match in cup.matches():
        winner = max(match["pairs"], key=strength.get)
        vaca = [2, 1] if winner == match["pairs"][0] else [1, 2]
        local.result(match["id"], None, vacas=[vaca, vaca])
        wins[winner] += 1

    standings, order = cup.read("/standings"), sorted(strength, key=strength.get, reverse=True)
    rows = standings["stages"][0]["groups"][0]["rows"]
    assert [(row["pair"], row["won"]) for row in rows] == [(pair, wins[pair]) for pair in order]
    assert [place["pair"] for place in standings["final"]] == order
    assert verified(cup).matches == 325
