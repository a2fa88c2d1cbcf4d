"""The dates of a stage's rounds, also of those that are not drawn yet."""

from msgspec import Struct

from mus.tournament.diary import round_date
from mus.tournament.plan import reckon
from mus.tournament.state import Tournament


class RoundDate(Struct, frozen=True):
    round: int
    scheduled_at: str


class StageDates(Struct, frozen=True):
    stage: int
    rounds: list[RoundDate]


def stage_dates(state: Tournament, stage: int) -> StageDates:
    """As many rounds as are planned or drawn. Any more would get their dates just the same."""
    planned = [size.rounds for _, size in reckon(state.stages, max(state.field_size, 2))]
    drawn = (number for of_stage, number in state.rounds if of_stage == stage)
    numbers = range(1, max((1, *planned[stage - 1 : stage], *drawn)) + 1)
    dated = ((number, round_date(state, stage, number)) for number in numbers)
    return StageDates(stage, [RoundDate(number, date) for number, date in dated if date])
