"""Store each finished stage's table and the final ranking, and again whenever they change."""

from mus.tournament.events import StageRanked, StageReopened, TournamentRanked
from mus.tournament.final import FinalPlace
from mus.tournament.formats import format_of
from mus.tournament.handlers.decision import Decision
from mus.tournament.standings.ranking import ranking_of, stage_tables


def rank_stage(decision: Decision, stage: int) -> None:
    """Store or drop the stage's final table. A running or unchanged stage is not ranked."""
    stored = decision.state.final_tables.get(stage)
    if stored is None and (decision.state.drawn[stage].undecided or _left_out(decision)):
        return
    if stored is not None and not _may_rank_otherwise(decision, stage):
        return
    play = decision.play(stage)
    if format_of(play).is_over(play):
        groups = format_of(play).standings(play)
        table = tuple(tuple(row.final() for row in group) for group in groups)
        if table != stored:
            decision.emit(StageRanked(stage, table))
    elif stored is not None:
        decision.emit(StageReopened(stage))


def rank_tournament(decision: Decision) -> None:
    """Store the final ranking of a tournament that is over, unless it is unchanged."""
    state = decision.state
    if state.history_version == 1:
        return  # Only in a replay: storing a stage's table raises the version.
    ranked = ranking_of(state.drawn[1].method)(state, stage_tables(state))
    places = tuple(FinalPlace(*place) for place in ranked)
    if places != state.ranking:
        decision.emit(TournamentRanked(places))


def _left_out(decision: Decision) -> bool:
    """Whether this is the replay of a command from before tables were stored."""
    old = decision.replaying and decision.state.history_version == 1
    return old and not isinstance(decision.recorded_next, StageRanked)


def _may_rank_otherwise(decision: Decision, stage: int) -> bool:
    return decision.may_have_changed(stage) or decision.before.stages is not decision.state.stages
