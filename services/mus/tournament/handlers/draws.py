"""Make draws: of a stage, of a round, and of a place for a pair that comes late."""

from collections.abc import Sequence

from msgspec.structs import replace

from mus.tournament.draw import Entrant
from mus.tournament.events import PairAdmitted, RoundDrawn, StageDrawn
from mus.tournament.formats import format_of, format_version
from mus.tournament.formats.base import Format, Groups
from mus.tournament.formats.chosen_groups import with_chosen_groups
from mus.tournament.formats.drawing import draw_of, pairing_for, seeds_of
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.methods import method_for, omits_method, rules_for
from mus.tournament.intake import with_carried
from mus.tournament.method import Method
from mus.tournament.plan import check_match_count
from mus.tournament.state import Tournament


def draw_first_stage(decision: Decision) -> None:
    state, method = decision.state, method_for(decision, 1)
    _format(method).check(method.options, state.pair_count)
    draw_stage(decision, 1, draw_of(method).first_entrants(state))


def draw_stage(
    decision: Decision, number: int, entrants: Sequence[Entrant], passed_over: tuple[str, ...] = ()
) -> None:
    place_stage(decision, number, entrants, passed_over)
    draw_round(decision, number)


def place_stage(
    decision: Decision,
    number: int,
    entrants: Sequence[Entrant],
    passed_over: tuple[str, ...],
    groups: Groups | None = None,
) -> None:
    """Store the stage's draw, without any round: these `groups`, or else the format's own."""
    state, method = decision.state, method_for(decision, number)
    entrants = with_carried(state, number, entrants)
    stage = state.stages[number - 1].with_defaults(method.options)
    if decision.replaying and entrants:
        # A replay does not size the plan, which would take today's defaults for later stages.
        elsewhere = sum(len(each.matches) for n, each in state.drawn.items() if n != number)
        matches = _format(method).size(stage, len(entrants)).matches
        check_match_count(elsewhere + matches, decision.limits)
    if groups is None:
        seeds = seeds_of(state, number, _format(method), stage, entrants)
        groups = _format(method).arrange(stage, seeds)
        if number == 1:
            groups = _as_entered(state, entrants, groups)
    rules, stored = rules_for(decision, number), None if omits_method(decision, number) else method
    decision.emit(StageDrawn(number, rules, entrants, groups, passed_over, stored))


def _as_entered(state: Tournament, entrants: Sequence[Entrant], groups: Groups) -> Groups:
    """Honour the groups that pairs were entered for, if the stage has several."""
    order = [entrant.pair for entrant in entrants]
    chosen = {pair: group for pair in order if (group := state.pairs[pair].group)}
    return with_chosen_groups(groups, order, chosen) if chosen and len(groups) > 1 else groups


def _format(method: Method) -> Format:
    return format_version(method.options.format, method.format_version)


def draw_round(decision: Decision, stage: int) -> bool:
    """Draw the stage's next round, if it is to have one."""
    play = decision.play(stage)
    field = format_of(play).next_field(play)
    if field is None:
        return False
    pairing = pairing_for(play, field)
    drawn = pairing.draw()
    recorded = decision.recorded_next
    if isinstance(recorded, RoundDrawn) and pairing.allows(recorded.draw, drawn):
        drawn = recorded.draw
    drawn = replace(drawn, more_to_come=field.more_to_come)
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
