"""Plays a tournament through the API by a test's own results, and reads its tables."""

from mus.app.projections.rebuild import rebuild_read_models
from tests.support.calendars import verified


def number(name):
    return int(name.removeprefix("Pair "))


def play(cup, result_of):
    """Enter `result_of(match, first, second)` until no match is left. Pairs go by their numbers."""
    while scheduled := cup.matches(status="scheduled"):
        enter(cup, scheduled, result_of)
    return ended(cup)


def enter(cup, matches, result_of):
    for match in matches:
        body = result_of(match, *map(number, match["names"]))
        cup.api.put(f"/matches/{match['id']}/result", body)


def play_round(cup, games=(2, 0)):
    """The pair that entered first wins each match that is waiting."""
    order = [pair["id"] for pair in cup.pairs]
    for match in cup.matches(status="scheduled"):
        first, second = map(order.index, match["pairs"])
        cup.api.result(match["id"], games if first < second else games[::-1])


def ended(cup):
    """The standings of a finished tournament. Its export verifies, and a rebuild gives the same."""
    standings = cup.read("/standings", reasons="true")
    assert standings["status"] == "finished"
    assert verified(cup).champions == [
        row["name"] for row in standings["final"] if row["rank"] == 1
    ]
    assert not any(each.fault for each in list(rebuild_read_models(cup.api.service)))
    assert cup.read("/standings", reasons="true") == standings
    return standings


def by_sheet(sheet, kind):
    """The results of a sheet that gives each score from the side of the pair named first."""

    def turned(score):
        return [turned(game) for game in score] if isinstance(score, list) else score[::-1]

    def result_of(_match, first, second):
        own = sheet.get((first, second))
        return {kind: own or turned(sheet[second, first])}

    return result_of


def table(standings, *columns, stage=1, group=1):
    rows = standings["stages"][stage - 1]["groups"][group - 1]["rows"]
    return [(number(row["name"]), *(row[column] for column in columns)) for row in rows]


def final(standings):
    return [(row["rank"], number(row["name"])) for row in standings["final"]]
