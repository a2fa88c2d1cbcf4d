"""Create, amend, start and advance a tournament."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import asdict, replace

from mus.rules.refusal import Conflict
from mus.rules.ruleset import resolve
from mus.rules.versions import version_of
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament import limits
from mus.tournament.formats import FORMATS, format_of
from mus.tournament.handlers.by_hand import draw_by_hand
from mus.tournament.handlers.corrections import Change, sparing_play
from mus.tournament.handlers.decision import BrokenConstraint, Decision
from mus.tournament.handlers.draws import draw_first_stage
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import clear_removed_tables
from mus.tournament.plan import check_enough, check_size, check_stages
from mus.tournament.stage import Stage
from mus.tournament.standings.ties import in_doubt

_NO_SUCH_HALL = "no release allows that number of tables"


def create(command: c.Create, history: Sequence[e.Event]) -> e.TournamentCreated:
    recorded = history[0] if history and isinstance(history[0], e.TournamentCreated) else None
    version = recorded.history_version if recorded else e.HISTORY_VERSION
    version_of("the history", dict.fromkeys(range(1, e.HISTORY_VERSION + 1)), version)
    rules = resolve(command.rules or {})
    check_stages(command.stages, rules, limits.CEILING if recorded else limits.today())
    if recorded and not 0 <= command.tables <= limits.CEILING.tables:
        raise BrokenConstraint(0, _NO_SUCH_HALL)
    settings = asdict(command)
    settings.update(rules=rules, history_version=version)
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
        _check_new_stages(decision, changes["stages"])
    _voiding_no_play(decision, partial(_amend, decision, e.TournamentAmended(**changes)))


def _amend(decision: Decision, event: e.TournamentAmended) -> None:
    decision.emit(event)
    check_stages(decision.state.stages, decision.state.rules, decision.limits)
    decision.require(0 <= decision.state.tables <= limits.CEILING.tables, _NO_SUCH_HALL)
    if event.stages and not decision.replaying:
        check_size(decision.state.stages, decision.before.field_size)
    clear_removed_tables(decision)
    reconcile(decision)


def start(decision: Decision, command: c.StartTournament) -> None:
    state = decision.state
    if state.status != "open":
        raise Conflict("already_started", "the tournament has already started")
    check_enough(state.pair_count)
    if not decision.replaying:
        check_size(state.stages, state.pair_count)
    secret = _secret_of_redraw(decision, command.seed)
    decision.emit(e.TournamentStarted(secret, command.by_hand, command.called_number))
    if command.by_hand:
        draw_by_hand(decision, command.by_hand)
    else:
        draw_first_stage(decision)
    reconcile(decision)


def advance(decision: Decision, command: c.Advance) -> None:
    if decision.state.status == "open":
        raise Conflict("not_started", "the tournament has not started")
    if decision.state.status == "finished":
        raise Conflict("tournament_finished", "the tournament is finished")
    _voiding_no_play(decision, partial(_advance, decision, command))
    if not any(isinstance(event, e.StageDrawn | e.RoundDrawn) for event in decision.events):
        plays = map(decision.play, decision.state.drawn)
        if any(in_doubt(format_of(play).ties(play)) for play in plays):
            raise Conflict("tie_undecided", "nothing can be drawn until a tie is decided")
        raise Conflict("round_unfinished", "nothing can be drawn until more matches are settled")


def _advance(decision: Decision, command: c.Advance) -> None:
    secret = _secret_of_redraw(decision, command.seed)
    if secret is None and command.called_number is not None:
        # Whoever knows the seed could try numbers until one gave the draw that they want.
        raise Conflict(
            "seed_already_known", "a number can be mixed only into the first draw or a redraw"
        )
    decision.emit(e.TournamentAdvanced(secret, command.by_hand, command.called_number))
    if command.by_hand:
        draw_by_hand(decision, command.by_hand)
    reconcile(decision, advancing=not command.by_hand)


def _voiding_no_play(decision: Decision, change: Change) -> None:
    """A round of walkovers can end a reopened stage, and so change who is in a kept draw.

    A history of version 1 voided the matches played there.
    """
    if decision.before.history_version == 1:
        change()
    else:
        sparing_play(decision, change)


def _secret_of_redraw(decision: Decision, fresh: str | None) -> str | None:
    """A redraw's secret comes with the command that makes it, so no export holds it sooner."""
    if not decision.state.awaits_redraw:
        return None
    if fresh is None or len(bytes.fromhex(fresh)) != 32:
        raise ValueError("a redraw needs a fresh seed of 32 bytes")
    return fresh


def note_erasure(decision: Decision, command: c.NoteErasure) -> None:
    decision.emit(e.TextsErased(command.texts))


def _check_new_stages(decision: Decision, stages: Sequence[Stage]) -> None:
    for number in sorted(decision.state.drawn):
        if number > len(stages) or not _is_as_drawn(decision, number, stages[number - 1]):
            raise Conflict(
                "already_drawn", "stage {stage} is drawn, so it cannot change", stage=number
            )


def _is_as_drawn(decision: Decision, number: int, new: Stage) -> bool:
    """Whether `new` describes the drawn stage, whatever its name.

    Its qualifiers may change until the cut is made, unless they have shaped its bracket.
    """
    state = decision.state
    old, options = state.stages[number - 1], state.drawn[number].method.options
    if bool(new.carry) != bool(old.carry):
        return False
    new = replace(new.timed_as(old), name=old.name, carry=old.carry)
    if not state.followers(number) and not FORMATS[old.format].follows_results:
        new = replace(new, qualifiers=old.qualifiers, qualifiers_total=old.qualifiers_total)
    # An option that was set may be left out only if it is the default: today's, unless replaying.
    usual = {} if decision.replaying else FORMATS[old.format].options
    defaults = replace(options, **{k: v for k, v in usual.items() if getattr(old, k) is not None})
    return new.with_defaults(defaults) == old.with_defaults(options)
