"""Work out what follows from a change. Only here are matches scheduled and voided."""

from mus.rules.results import walkover
from mus.tournament import events as e
from mus.tournament.formats import format_of
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import draw_round
from mus.tournament.handlers.qualifiers import follow_sources, hand_on_dropouts, open_stage
from mus.tournament.handlers.rankings import rank_stage, rank_tournament
from mus.tournament.handlers.tables import fill_tables
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


def reconcile(decision: Decision, *, advancing: bool = False) -> None:
    """Bring matches, tables, rankings and status into line with the draws and the results."""
    if decision.state.status == "open":
        return
    for stage in range(1, len(decision.state.stages) + 1):
        _reconcile_stage(decision, stage, advancing)
    fill_tables(decision)
    over = is_over(decision.state)
    if over:
        rank_tournament(decision)
    if over != (decision.state.status == "finished"):
        decision.emit(e.TournamentFinished() if over else e.TournamentReopened())


def is_over(state: Tournament) -> bool:
    if len(state.drawn) < len(state.stages) or any(s.undecided for s in state.drawn.values()):
        return False
    plays = (StagePlay.of(state, stage) for stage in sorted(state.drawn))
    return all(format_of(play).is_over(play) for play in plays)


def _reconcile_stage(decision: Decision, stage: int, advancing: bool) -> None:
    automatic = decision.state.auto_advance and not decision.state.awaits_redraw
    if stage not in decision.state.drawn:
        if not ((automatic or advancing) and open_stage(decision, stage)):
            return
        advancing = False
    else:
        follow_sources(decision, stage)
    _fill_slots(decision, stage)
    hand_on_dropouts(decision, stage)
    while (automatic or advancing) and decision.play(stage).idle and draw_round(decision, stage):
        advancing = False
        _fill_slots(decision, stage)
        hand_on_dropouts(decision, stage)
    rank_stage(decision, stage)


def _fill_slots(decision: Decision, stage: int) -> None:
    """Schedule, void and walk over matches. A result in a league needs no new layout."""
    play = decision.play(stage)
    follows_results = format_of(play).follows_results
    before = decision.before.drawn.get(stage)
    redrawn = before is None or before.draw is not play.draw
    if redrawn or (follows_results and decision.may_have_changed(stage)):
        _match_slots(decision, stage)
    while _forfeit(decision, stage) and follows_results:
        _match_slots(decision, stage)


def _match_slots(decision: Decision, stage: int) -> None:
    play = decision.play(stage)
    slots = format_of(play).slots(play)
    for fixture in play.outside(slots):
        decision.emit(e.FixtureVoided(fixture.id, decision.reason))
    filled = decision.state.drawn[stage].matches
    for slot in slots:
        if slot.key not in filled and slot.pairs:
            place = (stage, slot.key, slot.group, slot.round, slot.level)
            decision.emit(e.FixtureScheduled(decision.state.fixtures.next_id, *place, slot.pairs))


def _forfeit(decision: Decision, stage: int) -> bool:
    """Walk over the stage's live matches of pairs that have left; say if there were any."""
    state = decision.state
    turns = {turn for pair in state.withdrawn for turn in state.hall.turns.get(pair, ())}
    fixtures = [f for turn in sorted(turns) if (f := state.fixtures[turn.match]).stage == stage]
    for fixture in fixtures:
        absent = tuple(side for side in (0, 1) if state.pairs[fixture.pairs[side]].withdrawn)
        decision.emit(e.FixtureForfeited(fixture.id, walkover(fixture.rules, absent)))
    return bool(fixtures)
