"""The matches and rounds that a list of stages would take."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from mus.rules.refusal import Refusal
from mus.rules.ruleset import BASIC, Ruleset
from mus.tournament.duration import stage_minutes, table_minutes
from mus.tournament.formats import with_usual_options
from mus.tournament.formats.base import Size
from mus.tournament.formats.lives import lives_of
from mus.tournament.links import Link, is_rolling, links_to
from mus.tournament.plan import check_stages, check_start, reckon
from mus.tournament.stage import Stage


class StagePlan(Struct, frozen=True):
    stage: int
    format: str
    pairs: int
    groups: tuple[int, ...]
    matches: int
    most_matches: int
    rounds: int
    qualifiers: int
    minutes: int
    """An estimate, if it had the tables to itself."""


class PlanProblem(Struct, frozen=True):
    code: str
    detail: str


class PlanView(Struct, frozen=True):
    pairs: int
    matches: int
    most_matches: int
    rounds: int
    stages: tuple[StagePlan, ...]
    problem: PlanProblem | None
    """Why it could not start with this many pairs."""

    tables: int
    minutes: int
    """An estimate of the playing time on those tables, with no breaks."""


def plan_view(
    stages: Sequence[Stage], pair_count: int, rules: Ruleset = BASIC, tables: int = 0
) -> PlanView:
    """Count what the stages take. Refuse them only if no number of pairs would fit."""
    check_stages(stages, rules)
    reckoned = reckon(stages, pair_count)
    planned = tuple(
        _stage_plan(n, stages[n - 1], *each, rules, tables) for n, each in enumerate(reckoned, 1)
    )
    at_tables = sum(table_minutes(stages[n], size, rules) for n, (_, size) in enumerate(reckoned))
    in_turn = round(_minutes_in_turn(stages, planned))
    return PlanView(
        pairs=pair_count,
        matches=sum(each.matches for each in planned),
        most_matches=sum(each.most_matches for each in planned),
        rounds=max(_last_rounds(stages, planned)),
        stages=planned,
        problem=_problem(stages, pair_count),
        tables=tables,
        minutes=max(in_turn, ceil(at_tables / tables) if tables else 0),
    )


def _stage_plan(
    number: int, stage: Stage, pairs: int, size: Size, rules: Ruleset, tables: int
) -> StagePlan:
    return StagePlan(
        stage=number,
        format=stage.format,
        pairs=pairs,
        groups=size.groups,
        matches=size.matches,
        most_matches=size.matches + size.extra_matches,
        rounds=size.rounds,
        qualifiers=size.qualifiers,
        minutes=ceil(stage_minutes(stage, size, rules, tables)),
    )


def _minutes_in_turn(stages: Sequence[Stage], planned: Sequence[StagePlan]) -> float:
    """The longest chain of stages. Each adds the rounds by which it outlasts its source."""
    last, ends = _last_rounds(stages, planned), [0.0]
    for each in planned:
        sources = [link.source for link in links_to(stages, each.stage)] or [0]
        a_round = each.minutes / (each.rounds or 1)
        added = {n: min(each.rounds, last[each.stage] - last[n]) * a_round for n in sources}
        ends.append(max(ends[n] + minutes for n, minutes in added.items()))
    return max(ends)


def _last_rounds(stages: Sequence[Stage], planned: Sequence[StagePlan]) -> list[int]:
    """The round of the whole plan in which each stage ends. Those side by side share rounds."""
    ends = [0]
    for each in planned:
        links = links_to(stages, each.stage)
        ends.append(max((_end(stages, link, planned, ends) for link in links), default=each.rounds))
    return ends


def _end(stages: Sequence[Stage], link: Link, planned: Sequence[StagePlan], ends: list[int]) -> int:
    """The round in which the link's target ends, as far as this source holds it up."""
    source, own = planned[link.source - 1].rounds, planned[link.target - 1].rounds
    start = ends[link.source] - source
    fed = start + min(source, link.until_round or source)
    if not (own and link.dropouts and is_rolling(stages, link.target)):
        return fed + own
    lives, own_lives = (
        lives_of(with_usual_options(stages[n - 1])) for n in (link.source, link.target)
    )
    return max(start + lives + own, fed + own_lives)


def _problem(stages: Sequence[Stage], pairs: int) -> PlanProblem | None:
    try:
        check_start(stages, pairs)
    except Refusal as refusal:
        return PlanProblem(refusal.code, refusal.detail)
    return None
