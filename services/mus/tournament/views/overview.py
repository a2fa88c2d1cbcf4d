from collections.abc import Sequence

from msgspec import convert, to_builtins

from mus.rules.refusal import Refusal
from mus.rules.ruleset import BASIC
from mus.rules.text import Json, Reader
from mus.rules.views.events import plain
from mus.tournament.formats import format_of
from mus.tournament.formats.base import Size
from mus.tournament.plan import check_stages, check_start, reckon
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament


def tournament_view(state: Tournament, read: Reader) -> Json:
    matches = sum(len(stage.matches) for stage in state.drawn.values())
    return {
        "id": state.id,
        "name": read(state.name),
        "status": state.status,
        "seq": state.seq,
        "private": state.private,
        "stages": plain(state.stages),
        "stages_drawn": sorted(state.drawn),
        "rules": to_builtins(state.rules),
        "tables": state.tables,
        "draw": state.draw,
        # Before the draw, the seed would let anyone choose their place by when they enter.
        "seed": state.seed if state.drawn else None,
        "auto_advance": state.auto_advance,
        "pair_count": state.pair_count,
        "match_count": matches,
        "matches_decided": matches - sum(stage.undecided for stage in state.drawn.values()),
    }


def stage_heading(state: Tournament, number: int) -> Json:
    stage = state.stages[number - 1]
    source = stage.source_number(number)
    return {
        "stage": number,
        "format": stage.format,
        "from": {"stage": source, "take": stage.take} if source else None,
        "status": _stage_status(state, number),
    }


def _stage_status(state: Tournament, number: int) -> str:
    if number not in state.drawn:
        return "waiting"
    play = StagePlay.of(state, number)
    return "finished" if format_of(play).is_over(play) else "running"


def plan_view(stages: Sequence[Stage | Json], pair_count: int) -> Json:
    """Refuses stages that are wrong in themselves; those unfit for the pairs get a `problem`."""
    plan = [stage if isinstance(stage, Stage) else convert(stage, Stage) for stage in stages]
    check_stages(plan, BASIC)
    reckoned = reckon(plan, pair_count)
    sizes = [size for _, size in reckoned]
    return {
        "pairs": pair_count,
        "matches": sum(size.matches for size in sizes),
        "most_matches": sum(size.matches + size.extra_matches for size in sizes),
        "rounds": _rounds_in_all(plan, sizes),
        "stages": [_stage_plan(n, plan[n - 1], *each) for n, each in enumerate(reckoned, 1)],
        "problem": _problem(plan, pair_count),
    }


def _stage_plan(number: int, stage: Stage, pairs: int, size: Size) -> Json:
    return {
        "stage": number,
        "format": stage.format,
        "pairs": pairs,
        "groups": list(size.groups),
        "matches": size.matches,
        "most_matches": size.matches + size.extra_matches,
        "rounds": size.rounds,
        "qualifiers": size.qualifiers,
    }


def _rounds_in_all(plan: Sequence[Stage], sizes: Sequence[Size]) -> int:
    """Stages alongside each other share their rounds."""
    ends = [0]
    for number, (stage, size) in enumerate(zip(plan, sizes, strict=True), 1):
        ends.append(ends[stage.source_number(number)] + size.rounds)
    return max(ends)


def _problem(plan: Sequence[Stage], pairs: int) -> Json | None:
    try:
        check_start(plan, pairs)
    except Refusal as refusal:
        return {"code": refusal.code, "detail": refusal.detail}
    return None
