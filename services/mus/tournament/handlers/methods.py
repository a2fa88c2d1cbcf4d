"""Choose the method and the rules that a stage is drawn under."""

from msgspec.structs import replace

from mus.tournament.events import StageDrawn
from mus.tournament.formats import FORMATS, format_version, with_usual_options
from mus.tournament.formats.drawing import DRAWS, draw_of
from mus.tournament.handlers.decision import Decision
from mus.tournament.method import Method, first_method
from mus.tournament.plan import check_options, stage_rules
from mus.tournament.stage import Stage, StageRules
from mus.tournament.standings.ranking import RANKINGS, ranking_of
from mus.tournament.standings.tiebreaks import MEASURES, measure_of


def method_for(decision: Decision, number: int) -> Method:
    """The newest method; but a redraw keeps its own, and a replay takes the recorded one."""
    if drawn := decision.state.drawn.get(number):
        return drawn.method
    stage, recorded = decision.state.stages[number - 1], _recorded_draw(decision, number)
    if recorded is None:
        return _newest(stage)
    if recorded.method is None:
        return first_method(stage)
    # What the organiser set overrules the record, so a record that contradicts it will differ.
    options = first_method(stage.with_defaults(recorded.method.options)).options
    check_options(options, number, decision.limits)
    return _known(replace(recorded.method, options=options))


def omits_method(decision: Decision, number: int) -> bool:
    """Whether this is the replay of a draw from before methods were stored."""
    recorded = _recorded_draw(decision, number)
    return bool(recorded and recorded.method is None and decision.state.history_version == 1)


def rules_for(decision: Decision, number: int) -> StageRules:
    state = decision.state
    if drawn := state.drawn.get(number):
        return drawn.rules
    recorded = _recorded_draw(decision, number)
    return stage_rules(state.stages[number - 1], state.rules, recorded.rules if recorded else None)


def _recorded_draw(decision: Decision, number: int) -> StageDrawn | None:
    recorded = decision.recorded_next
    return recorded if isinstance(recorded, StageDrawn) and recorded.stage == number else None


def _newest(stage: Stage) -> Method:
    options = with_usual_options(stage).options_only()
    return Method(
        options,
        format_version=FORMATS[stage.format].version,
        draw_version=max(DRAWS),
        tiebreak_versions={name: max(MEASURES[name]) for name in _tiebreaks(options)},
        ranking_version=max(RANKINGS),
    )


def _known(method: Method) -> Method:
    """Raise `UnknownVersion` at the draw, rather than when the version is first needed."""
    format_version(method.options.format, method.format_version)
    draw_of(method)
    ranking_of(method)
    for name in _tiebreaks(method.options):
        measure_of(name, method)
    return method


def _tiebreaks(options: Stage) -> tuple[str, ...]:
    names = options.rank_by or options.tiebreaks
    return () if names is None else (*names, "lots")
