"""Find the draws that wait for the organiser."""

from msgspec import Struct

from mus.tournament.draw import Entrant
from mus.tournament.formats import format_of, stage_format, with_usual_options
from mus.tournament.formats.drawing import listed_entrants
from mus.tournament.handlers.qualifiers import opening_of
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


class DueDraw(Struct, frozen=True):
    stage: int
    round: int | None
    """None for the stage itself, which includes a first round."""

    entrants: tuple[Entrant, ...]
    passed_over: tuple[str, ...] = ()

    @property
    def pairs(self) -> list[str]:
        return [entrant.pair for entrant in self.entrants]


def due_draws(state: Tournament) -> list[DueDraw]:
    """Each draw that could be made now, of two pairs or more. No pair is in two of them."""
    found = (due_draw(state, stage) for stage in range(1, len(state.stages) + 1))
    return [due for due in found if due]


def due_draw(state: Tournament, stage: int) -> DueDraw | None:
    if not 1 <= stage <= len(state.stages):
        return None
    due = _next_round(state, stage) if stage in state.drawn else _whole_stage(state, stage)
    return due if due and len(due.entrants) > 1 else None


def _next_round(state: Tournament, stage: int) -> DueDraw | None:
    play = StagePlay.of(state, stage)
    field = format_of(play).next_field(play) if play.idle else None
    if field is None:
        return None
    return DueDraw(stage, len(play.draw.rounds) + 1, tuple(map(Entrant, field.scores)))


def _whole_stage(state: Tournament, stage: int) -> DueDraw | None:
    opening = (listed_entrants(state), ()) if stage == 1 else opening_of(state, stage)
    if opening is None or len(opening[0]) < 2:
        return None
    entrants, passed_over = opening
    size = stage_format(state, stage).size(
        with_usual_options(state.stages[stage - 1]), len(entrants)
    )
    return DueDraw(stage, None, tuple(entrants), passed_over) if size.matches else None
