"""Plays a tournament through the API by a test's own results, and reads its tables."""


def number(name):
    return int(name.removeprefix("Pair "))


def play(cup, result_of):
    """Enter `result_of(match, first, second)` until no match is left. Pairs go by their numbers."""
    while scheduled := cup.matches(status="scheduled"):
        for match in scheduled:
            body = result_of(match, *map(number, match["names"]))
            cup.api.put(f"/matches/{match['id']}/result", body)
    return cup.read("/standings", reasons="true")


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
