"""Arranging a stage for the eye: a bracket as trees of columns, a group as a cross table."""

from collections import defaultdict
from itertools import zip_longest

from mus.rules.text import Json
from mus.web.common.tournament_page import TournamentPage

_TREE_OF = {"final": "winners"}


def drawn_stages(picture: TournamentPage) -> list[Json]:
    return [stage | _drawing(picture, stage) for stage in picture.bracket["stages"]]


def _drawing(picture: TournamentPage, stage: Json) -> Json:
    if stage["format"] == "round_robin":
        return {"tables": [_cross_table(picture, stage, group) for group in stage["groups"]]}
    return {"trees": _trees(stage)} if stage["format"].endswith("_elimination") else {}


def _trees(stage: Json) -> dict[str, list[Json]]:
    trees: dict[str, dict[int, list[Json]]] = defaultdict(lambda: defaultdict(list))
    for each in stage["rounds"]:
        for slot in each["slots"]:
            if not (slot["conditional"] and slot["status"] in ("empty", "bye")):
                trees[_TREE_OF.get(slot["section"], slot["section"])][each["round"]].append(slot)
    return {name: _columns(rounds) for name, rounds in trees.items()}


def _columns(rounds: dict[int, list[Json]]) -> list[Json]:
    """Lines either join two slots into one of the next column, or run straight across."""
    following = list(rounds.values())[1:]
    return [
        {"round": number, "slots": slots, "lines": _lines(slots, after)}
        for (number, slots), after in zip_longest(rounds.items(), following)
    ]


def _lines(slots: list[Json], after: list[Json] | None) -> str:
    if after is None:
        return "last"
    return "straight" if len(after) == len(slots) else "joining"


def _cross_table(picture: TournamentPage, stage: Json, group: Json) -> Json:
    meetings = defaultdict(list)
    for member in group["pairs"]:
        for match in picture.paths.get(member["pair"], ()):
            if match["stage"] == stage["stage"]:
                side = match["pairs"].index(member["pair"])
                meetings[member["pair"], match["pairs"][1 - side]].append((match, side))
    places = {
        row["pair"]: row
        for each in picture.standings["stages"][stage["stage"] - 1 : stage["stage"]]
        for table in each["groups"]
        for row in table["rows"]
    }
    return group | {"meetings": meetings, "places": places}
