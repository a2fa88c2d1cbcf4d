"""A bracket as windows that can be read across a room: three rounds wide, four matches tall."""

from collections import defaultdict

from mus.rules.text import Json
from mus.web.common.tournament_page import TournamentPage

WIDE = 3
TALL = 4

_TO_COME = ("scheduled", "playing", "undecided")


def bracket_windows(picture: TournamentPage, stage: Json) -> list[Json]:
    trees: dict[str, dict[int, list[Json]]] = defaultdict(lambda: defaultdict(list))
    for each in stage["rounds"]:
        for slot in each["slots"]:
            if not (slot["conditional"] and slot["match"] is None):
                tree = "winners" if slot["section"] == "final" else slot["section"]
                trees[tree][each["round"]].append(_dressed(picture, stage, each["round"], slot))
    third_place = [slot for slots in trees.pop("third_place", {}).values() for slot in slots]
    windows = [window for tree in trees.values() for window in _windows(list(tree.values()))]
    for window in windows:
        has_final = window["columns"][-1][0]["level"] == "final"
        window["third_place"] = third_place[0] if third_place and has_final else None
    return windows


def _dressed(picture: TournamentPage, stage: Json, number: int, slot: Json) -> Json:
    match = picture.matches.get(slot["match"])
    title = picture.round_title(stage["stage"], number, slot["slot"])
    return slot | {"title": title, "score": match and match["score"]}


def _windows(rounds: list[list[Json]]) -> list[Json]:
    """From the earliest round with something left to play."""
    unplayed = (n for n, slots in enumerate(rounds) if any(s["status"] in _TO_COME for s in slots))
    first = max(0, min(next(unplayed, len(rounds)), len(rounds) - WIDE))
    shown = rounds[first : first + WIDE]
    parts = -(-len(shown[0]) // TALL)
    windows = ([_share(slots, part, parts) for slots in shown] for part in range(parts))
    return [{"columns": columns} for columns in windows if _has_anyone(columns)]


def _share(slots: list[Json], part: int, parts: int) -> list[Json]:
    start = part * len(slots) // parts
    return slots[start : max(start + 1, (part + 1) * len(slots) // parts)]


def _has_anyone(columns: list[list[Json]]) -> bool:
    return any(side["pair"] for slots in columns for slot in slots for side in slot["sides"])
