"""Making draws: of a stage, of a round, and of a place for a pair that comes late."""

from collections.abc import Sequence

from msgspec.structs import replace

from mus.tournament.draft import Draft
from mus.tournament.draw import Entrant
from mus.tournament.events import PairAdmitted, RoundDrawn, StageDrawn
from mus.tournament.formats import FORMATS, format_of
from mus.tournament.formats.base import Seed
from mus.tournament.formats.pairing import Pairing
from mus.tournament.plan import stage_rules
from mus.tournament.state import Tournament


def first_entrants(state: Tournament) -> list[Entrant]:
    pairs = [pair for pair in state.pairs.values() if not pair.withdrawn]
    if state.draw == "seeded":
        pairs.sort(key=lambda pair: (pair.seed is None, pair.seed or 0))
    else:
        pairs = state.chance("draw").shuffled(pairs)
    return [Entrant(pair.id) for pair in pairs]


def draw_stage(
    draft: Draft, number: int, entrants: Sequence[Entrant], passed_over: tuple[str, ...] = ()
) -> None:
    state = draft.state
    stage = state.stages[number - 1]
    seeds = [Seed(entrant, state.pairs[entrant.pair].club) for entrant in entrants]
    groups = FORMATS[stage.format].arrange(stage, seeds)
    rules = stage_rules(stage, state.rules)
    draft.emit(StageDrawn(number, rules, tuple(entrants), groups, passed_over))
    draw_round(draft, number)


def draw_round(draft: Draft, stage: int) -> bool:
    """Draw the stage's next round, if it is to have one."""
    play = draft.play(stage)
    field = format_of(play).next_field(play)
    if field is None:
        return False
    pairing = Pairing(play, field)
    drawn = pairing.draw()
    recorded = draft.recorded_next
    if isinstance(recorded, RoundDrawn) and pairing.allows(recorded.draw, drawn):
        drawn = recorded.draw
    draft.emit(RoundDrawn(stage, len(play.draw.rounds) + 1, drawn))
    return True


def admit(draft: Draft, stage: int, entrant: Entrant, group: int | None = None) -> bool:
    """Give the pair the best opening that disturbs no match begun, if there is one."""
    play = draft.play(stage)
    format_ = format_of(play)
    for opening in format_.openings(play):
        if group in (None, opening[0]):
            trial = replace(play, draw=play.draw.admitting(entrant, *opening))
            if not any(fixture.begun for fixture in trial.outside(format_.slots(trial))):
                draft.emit(PairAdmitted(stage, entrant, *opening))
                return True
    return False
