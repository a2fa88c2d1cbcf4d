"""All that follows from a change: the one place where matches are scheduled and voided."""

from mus.rules.results import walkover
from mus.tournament import events as e
from mus.tournament.draft import Draft
from mus.tournament.drawing import draw_round
from mus.tournament.formats import format_of
from mus.tournament.play import Play
from mus.tournament.seating import fill_tables
from mus.tournament.state import Tournament
from mus.tournament.succession import follow_source, open_stage


def carry_on(draft: Draft, *, advancing: bool = False) -> None:
    """Bring matches, tables and status into line with the draws and the results."""
    if draft.state.status == "open":
        return
    for stage in range(1, len(draft.state.stages) + 1):
        _carry_on_in(draft, stage, advancing)
    fill_tables(draft)
    over = is_over(draft.state)
    if over != (draft.state.status == "finished"):
        draft.emit(e.TournamentFinished() if over else e.TournamentReopened())


def is_over(state: Tournament) -> bool:
    if len(state.drawn) < len(state.stages) or any(s.undecided for s in state.drawn.values()):
        return False
    plays = (Play.of(state, stage) for stage in state.drawn)
    return all(format_of(play).is_over(play) for play in plays)


def _carry_on_in(draft: Draft, stage: int, advancing: bool) -> None:
    automatic = draft.state.auto_advance
    if stage not in draft.state.drawn:
        if not ((automatic or advancing) and open_stage(draft, stage)):
            return
        advancing = False
    elif stage > 1 and _may_have_changed(draft, draft.state.source_of(stage)):
        follow_source(draft, stage)
    _fill_slots(draft, stage)
    while (automatic or advancing) and draft.play(stage).idle and draw_round(draft, stage):
        advancing = False
        _fill_slots(draft, stage)


def _may_have_changed(draft: Draft, stage: int) -> bool:
    before, now = draft.before, draft.state
    return before.drawn.get(stage) is not now.drawn[stage] or before.withdrawn is not now.withdrawn


def _fill_slots(draft: Draft, stage: int) -> None:
    """A league's slots do not hang on its results, so a result there costs no laying out."""
    play = draft.play(stage)
    follows_results = format_of(play).follows_results
    before = draft.before.drawn.get(stage)
    redrawn = before is None or before.draw is not play.draw
    if redrawn or (follows_results and _may_have_changed(draft, stage)):
        _match_slots(draft, stage)
    while _forfeit(draft, stage) and follows_results:
        _match_slots(draft, stage)


def _match_slots(draft: Draft, stage: int) -> None:
    play = draft.play(stage)
    slots = format_of(play).slots(play)
    for fixture in play.outside(slots):
        draft.emit(e.FixtureVoided(fixture.id, draft.reason))
    filled = draft.state.drawn[stage].matches
    for slot in slots:
        if slot.key not in filled and slot.pairs:
            place = (stage, slot.key, slot.group, slot.round, slot.level)
            draft.emit(e.FixtureScheduled(draft.state.fixtures.next_id, *place, slot.pairs))


def _forfeit(draft: Draft, stage: int) -> bool:
    """Walk over the stage's live matches of pairs that have left; say if there were any."""
    state = draft.state
    turns = {turn for pair in state.withdrawn for turn in state.hall.turns.get(pair, ())}
    fixtures = [f for turn in sorted(turns) if (f := state.fixtures[turn.match]).stage == stage]
    for fixture in fixtures:
        absent = tuple(side for side in (0, 1) if state.pairs[fixture.pairs[side]].withdrawn)
        draft.emit(e.FixtureForfeited(fixture.id, walkover(fixture.rules, absent)))
    return bool(fixtures)
