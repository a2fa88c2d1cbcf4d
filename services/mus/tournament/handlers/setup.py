"""Setting a tournament up and moving it along."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from mus.rules.refusal import Conflict
from mus.rules.ruleset import resolve
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.formats import FORMATS
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import draw_stage, first_entrants
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import clear_removed_tables
from mus.tournament.plan import check_size, check_stages, check_start
from mus.tournament.stage import Stage
from mus.tournament.state import Tournament


def create(command: c.Create) -> e.TournamentCreated:
    rules = resolve(command.rules or {})
    check_stages(command.stages, rules)
    settings = asdict(command)
    settings["rules"] = rules
    return e.TournamentCreated(**settings)


def amend(decision: Decision, command: c.Amend) -> None:
    state = decision.state
    given = asdict(command)
    given["rules"] = None if command.rules is None else resolve(command.rules)
    changes = {key: new for key, new in given.items() if new not in (None, getattr(state, key))}
    if not changes:
        return
    if state.status != "open" and changes.keys() & {"rules", "draw"}:
        raise Conflict("already_drawn", "the rules and the kind of draw are fixed at the start")
    if "stages" in changes:
        _check_new_stages(state, changes["stages"])
    decision.emit(e.TournamentAmended(**changes))
    check_stages(decision.state.stages, decision.state.rules)
    if "stages" in changes:
        check_size(decision.state.stages, state.field_size)
    clear_removed_tables(decision)
    reconcile(decision)


def start(decision: Decision, command: c.StartTournament) -> None:
    state = decision.state
    if state.status != "open":
        raise Conflict("already_started", "the tournament has already started")
    check_start(state.stages, state.pair_count)
    decision.emit(e.TournamentStarted())
    draw_stage(decision, 1, first_entrants(state))
    reconcile(decision)


def advance(decision: Decision, command: c.Advance) -> None:
    if decision.state.status == "open":
        raise Conflict("not_started", "the tournament has not started")
    if decision.state.status == "finished":
        raise Conflict("tournament_finished", "the tournament is finished")
    decision.emit(e.TournamentAdvanced())
    reconcile(decision, advancing=True)
    if not any(isinstance(event, e.StageDrawn | e.RoundDrawn) for event in decision.events):
        raise Conflict("round_unfinished", "nothing can be drawn until more matches are settled")


def note_erasure(decision: Decision, command: c.NoteErasure) -> None:
    decision.emit(e.TextsErased(command.texts))


def _check_new_stages(state: Tournament, stages: Sequence[Stage]) -> None:
    for number in sorted(state.drawn):
        cut_is_made = bool(state.followers(number))
        drawn = _fixed(state.stages[number - 1], cut_is_made)
        if number > len(stages) or _fixed(stages[number - 1], cut_is_made) != drawn:
            raise Conflict(
                "already_drawn", "stage {stage} is drawn, so it cannot change", stage=number
            )


def _fixed(stage: Stage, cut_is_made: bool) -> Stage:
    """How many go on from a drawn stage is open until a stage is drawn from them."""
    defaults = FORMATS[stage.format].options if stage.format in FORMATS else {}
    stage = replace(stage, **{k: v for k, v in defaults.items() if getattr(stage, k) is None})
    return stage if cut_is_made else replace(stage, qualifiers=None, qualifiers_total=None)
