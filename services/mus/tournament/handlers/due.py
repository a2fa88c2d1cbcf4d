"""Find the draws that wait for the organiser."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.rules.refusal import Refusal
from mus.tournament.draw import Entrant, Occupant
from mus.tournament.formats import format_of, stage_format
from mus.tournament.formats.drawing import listed_entrants
from mus.tournament.formats.rounds import RoundByRound
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import place_stage
from mus.tournament.handlers.qualifiers import opening_of
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


class DueDraw(Struct, frozen=True):
    stage: int
    round: int | None
    """None for the stage itself, which includes a first round."""

    pairs: list[str]
    """Those to be drawn, strongest first."""

    pools: tuple[tuple[Occupant, ...], ...] = ()
    """If pairs meet only within pools, as in tiers: the members of each."""

    entrants: Sequence[Entrant] = ()
    """Of a new stage. Some may miss its first round, having withdrawn or no life left."""

    passed_over: tuple[str, ...] = ()


def due_draws(state: Tournament) -> list[DueDraw]:
    """Each draw that could be made now, of two pairs or more. No pair is in two of them."""
    found = (due_draw(state, stage) for stage in range(1, len(state.stages) + 1))
    return [due for due in found if due]


def due_draw(state: Tournament, stage: int) -> DueDraw | None:
    if not 1 <= stage <= len(state.stages):
        return None
    due = _next_round(state, stage) if stage in state.drawn else _whole_stage(state, stage)
    return due if due and len(due.pairs) > 1 else None


def _next_round(state: Tournament, stage: int) -> DueDraw | None:
    play = StagePlay.of(state, stage)
    field = format_of(play).next_field(play) if play.idle else None
    if field is None:
        return None
    return DueDraw(stage, len(play.draw.rounds) + 1, list(field.scores), field.pools)


def _whole_stage(state: Tournament, stage: int) -> DueDraw | None:
    opening = (listed_entrants(state), ()) if stage == 1 else opening_of(state, stage)
    if opening is None or len(opening[0]) < 2:
        return None
    entrants, passed_over = opening
    format_ = stage_format(state, stage)
    if format_.follows_results and len(entrants) <= (state.stages[stage - 1].qualifiers or 1):
        return None  # All go through without a match.
    if not isinstance(format_, RoundByRound):
        return DueDraw(stage, None, [each.pair for each in entrants], (), entrants, passed_over)
    trial = Decision(state)
    try:
        place_stage(trial, stage, entrants, passed_over)
    except Refusal:
        return None  # Pages ask what is due. Whoever tries to draw is told the cause.
    first = _next_round(trial.state, stage)
    if first is None:
        return None
    return replace(first, round=None, entrants=entrants, passed_over=passed_over)
