"""Making draws: of a stage, of a round, and of a place for a pair that comes late."""

from collections.abc import Sequence

from msgspec.structs import replace

from mus.tournament.draw import Entrant
from mus.tournament.events import PairAdmitted, RoundDrawn, StageDrawn
from mus.tournament.formats import FORMATS, format_of
from mus.tournament.formats.base import Seed
from mus.tournament.formats.pairing import Pairing
from mus.tournament.handlers.decision import Decision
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
    decision: Decision, number: int, entrants: Sequence[Entrant], passed_over: tuple[str, ...] = ()
) -> None:
    state = decision.state
    stage = state.stages[number - 1]
    seeds = [Seed(entrant, state.pairs[entrant.pair].club) for entrant in entrants]
    groups = FORMATS[stage.format].arrange(stage, seeds)
    rules = stage_rules(stage, state.rules)
    decision.emit(StageDrawn(number, rules, tuple(entrants), groups, passed_over))
    draw_round(decision, number)


def draw_round(decision: Decision, stage: int) -> bool:
    """Draw the stage's next round, if it is to have one."""
    play = decision.play(stage)
    field = format_of(play).next_field(play)
    if field is None:
        return False
    pairing = Pairing(play, field)
    drawn = pairing.draw()
    recorded = decision.recorded_next
    if isinstance(recorded, RoundDrawn) and pairing.allows(recorded.draw, drawn):
        drawn = recorded.draw
    decision.emit(RoundDrawn(stage, len(play.draw.rounds) + 1, drawn))
    return True


def admit(decision: Decision, stage: int, entrant: Entrant, group: int | None = None) -> bool:
    """Give the pair the best opening that disturbs no match begun, if there is one."""
    play = decision.play(stage)
    format_ = format_of(play)
    for opening in format_.openings(play):
        if group in (None, opening[0]):
            trial = replace(play, draw=play.draw.admitting(entrant, *opening))
            if not any(fixture.begun for fixture in trial.outside(format_.slots(trial))):
                decision.emit(PairAdmitted(stage, entrant, *opening))
                return True
    return False
