"""What people call a stage and a round."""

from flask_babel import gettext

from mus.tournament.formats.seeding import depth
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views.fixtures import FixtureView


def format_names() -> dict[str, str]:
    return {
        "single_elimination": gettext("Knockout"),
        "double_elimination": gettext("Double elimination"),
        "round_robin": gettext("League"),
        "swiss": gettext("Swiss"),
        "ceros": gettext("Ceros"),
    }


def stage_title(tournament: Tournament, number: int) -> str:
    stage = tournament.stages[number - 1]
    if stage.take == "rest":
        return str(gettext("Consolation"))
    if _has_groups(tournament, number):
        return str(gettext("Groups"))
    return format_names()[stage.format]


def match_title(tournament: Tournament, match: Fixture | FixtureView) -> str:
    stage, parts = match.stage, []
    if tournament.stages[stage - 1].take == "rest":
        parts.append(stage_title(tournament, stage))
    if _has_groups(tournament, stage):
        parts.append(gettext("Group %(number)s", number=match.group))
    return " · ".join([*parts, round_title(tournament, stage, match.round, match.slot)])


def round_title(tournament: Tournament, stage: int, number: int, slot: str = "") -> str:
    """With a slot, the round as that slot's part of the bracket counts it."""
    format_, title = tournament.stages[stage - 1].format, None
    if format_ == "single_elimination" and stage in tournament.drawn:
        rounds = depth(len(tournament.drawn[stage].draw.groups[0]))
        title = gettext("Third place") if slot == "T" else _last_rounds().get(rounds - number)
    elif format_ == "double_elimination":
        title = _in_double_elimination(slot)
    return str(title or gettext("Round %(number)s", number=number))


def _last_rounds() -> dict[int, str]:
    return {0: gettext("Final"), 1: gettext("Semi-final"), 2: gettext("Quarter-final")}


def _in_double_elimination(slot: str) -> str | None:
    side, step = slot[:1], slot[1:].partition(".")[0]
    return {
        "W": gettext("Winners’ round %(number)s", number=step),
        "L": gettext("Losers’ round %(number)s", number=step),
        "F": gettext("Final") if step == "1" else gettext("Second final"),
    }.get(side)


def _has_groups(tournament: Tournament, number: int) -> bool:
    groups = tournament.stages[number - 1].groups
    return (len(groups) if isinstance(groups, tuple) else groups or 1) > 1
