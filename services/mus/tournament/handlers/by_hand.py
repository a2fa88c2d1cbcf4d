"""Take a draw that was made by hand, in place of one by lot."""

from msgspec.structs import replace

from mus.rules.refusal import Conflict, Refusal
from mus.tournament import events as e
from mus.tournament.draw import Round, is_pair
from mus.tournament.formats import format_of, format_version
from mus.tournament.formats.base import Format, Groups
from mus.tournament.formats.hand_draws import (
    check_each_once,
    checked_groups,
    checked_pairings,
    empty_places,
    shape_of,
)
from mus.tournament.formats.pairing import rematches_in
from mus.tournament.formats.pools import pooled_round, present_by_pool
from mus.tournament.formats.rounds import RoundByRound
from mus.tournament.hand import HandDraw
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import draw_first_stage, place_stage
from mus.tournament.handlers.due import DueDraw, due_draws
from mus.tournament.handlers.methods import method_for
from mus.tournament.plan import check_match_count
from mus.tournament.play import StagePlay
from mus.tournament.stage import Stage


def draw_by_hand(decision: Decision, hand: HandDraw) -> None:
    """Make the one draw that is due for these pairs."""
    named = set(hand.pairs)
    waiting = due_draws(decision.state)
    if not waiting:
        raise nothing_due(decision)
    due = max(waiting, key=lambda each: len(named.intersection(each.pairs)))
    check_each_once(decision.state, hand, due.pairs)
    if due.round is None:
        _draw_stage(decision, due, hand)
    if isinstance(format_of(decision.play(due.stage)), RoundByRound):
        _draw_round(decision, due.stage, hand)
    decision.emit(e.DrawnByHand(due.stage, due.round))


def nothing_due(decision: Decision) -> Conflict:
    if not decision.state.drawn:
        draw_first_stage(Decision(decision.state))  # A trial, which refuses if the pairs misfit.
    if decision.state.auto_advance and not decision.before.awaits_redraw:
        return Conflict(
            "round_unfinished",
            "no draw is waiting: switch auto_advance off, or take the latest draw back",
        )
    return Conflict("round_unfinished", "nothing can be drawn until more matches are settled")


def _draw_stage(decision: Decision, due: DueDraw, hand: HandDraw) -> None:
    method = method_for(decision, due.stage)
    format_ = format_version(method.options.format, method.format_version)
    stage = decision.state.stages[due.stage - 1].with_defaults(method.options)
    if due.stage == 1:
        format_.check(method.options, len(due.entrants))
    groups = None
    if not isinstance(format_, RoundByRound):
        groups = _groups(decision, format_, stage, due, hand)
    place_stage(decision, due.stage, due.entrants, due.passed_over, groups)


def _groups(
    decision: Decision, format_: Format, stage: Stage, due: DueDraw, hand: HandDraw
) -> Groups:
    places = empty_places(format_, stage, due.pairs)
    if shape_of(format_) == "pairings":
        return (tuple(line for sides in checked_pairings(hand, places) for line in sides),)
    groups = checked_groups(hand, places, stage)
    # Uneven groups make more matches than the plan counted.
    size = format_.size(replace(stage, groups=tuple(map(len, groups))), len(due.entrants))
    elsewhere = sum(len(each.matches) for each in decision.state.drawn.values())
    check_match_count(elsewhere + size.matches, decision.limits)
    return groups


def _draw_round(decision: Decision, stage: int, hand: HandDraw) -> None:
    play = decision.play(stage)
    field = format_of(play).next_field(play)
    if field is None:
        raise nothing_due(decision)
    if field.pools:
        parts = [_round(play, _within(hand, pool), pool) for pool in present_by_pool(field)]
        drawn = pooled_round(field, parts)
    else:
        drawn = replace(_round(play, hand, list(field.scores)), missed=field.missed)
    drawn = replace(drawn, more_to_come=field.more_to_come)
    decision.emit(e.RoundDrawn(stage, len(play.draw.rounds) + 1, drawn))


def _round(play: StagePlay, hand: HandDraw, pairs: list[str]) -> Round:
    rows = checked_pairings(hand, empty_places(format_of(play), play.stage, pairs))
    pairings = tuple(sides for sides in rows if None not in sides)
    bye = next((first for first, second in rows if second is None), None)
    return Round(pairings, bye, rematches=rematches_in(play.draw.rounds, pairings))


def _within(hand: HandDraw, pool: list[str]) -> HandDraw:
    """The part of a draw that concerns one tier."""
    members = {None, *pool}
    own = [row for row in hand.pairings or () if members.intersection(row) - {None} or not any(row)]
    if not all(members.issuperset(row) for row in own):
        raise Refusal("draw_does_not_fit", "pairs of different tiers cannot meet")
    return replace(hand, pairings=tuple(own))


def still_fits(play: StagePlay) -> bool:
    """Whether the latest round has just the pairs that would be in it if it were drawn now."""
    *earlier, latest = play.draw.rounds
    before = replace(play, draw=replace(play.draw, rounds=tuple(earlier)))
    field = format_of(before).next_field(before)
    drawn = set(filter(is_pair, latest.drawn)).difference(play.departed)
    if field is None or list(map(set, field.pools)) != list(map(set, latest.pools)):
        return False
    return field.scores.keys() - set(latest.missed) == drawn
