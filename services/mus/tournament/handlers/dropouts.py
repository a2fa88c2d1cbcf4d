"""Keep a rolling stage's pairs in step with those who have gone out of the ceros that feeds it."""

from collections.abc import Sequence
from itertools import zip_longest

from mus.tournament.draw import Entrant, is_pair
from mus.tournament.events import DrawKept, PairAdmitted, QualifiersChanged
from mus.tournament.handlers.decision import Decision
from mus.tournament.intake import intake, origin, sent_on, uprooted
from mus.tournament.links import dropouts_to
from mus.tournament.state import Tournament


def follow_dropouts(decision: Decision, stage: int) -> None:
    """Let in those who have gone out, and give up those who turn out not to have.

    If the draw is kept, such a pair stays here and plays no more in its source.
    """
    due = intake(decision.state, stage)
    _reroute(decision, stage, due.entrants)
    state, draw = decision.state, decision.state.drawn[stage].draw
    gone = uprooted(state, stage)
    pairs = {entrant.pair for entrant in due.entrants}
    in_doubt = due.open_sources - {link.source for link in dropouts_to(state.stages, stage)}
    strays = [
        each
        for each in draw.entrants
        if is_pair(each.pair) and each.pair not in pairs
        if origin(state, stage, each) not in in_doubt or each.pair in gone
    ]
    kept_before = {each.pair for each in draw.kept_for or ()} - gone
    kept = tuple(each for each in strays if decision.keeping or each.pair in kept_before)
    leaving = [each for each in strays if each not in kept]
    coming = _newcomers(decision, stage, due.entrants)
    if leaving or (draw.kept_for and not kept):
        _replace(decision, stage, dict(zip_longest(leaving, coming[: len(leaving)])))
    if kept and kept != decision.state.drawn[stage].draw.kept_for:
        decision.emit(DrawKept(stage, kept))
    if due.open_sources or stage not in state.final_tables:
        for entrant in coming[len(leaving) :] if _has_rounds_left(state, stage) else ():
            decision.emit(PairAdmitted(stage, entrant, 1, None, fresh=True))


def _reroute(decision: Decision, stage: int, due: Sequence[Entrant]) -> None:
    """Note the new source of each pair that is still due, but by another way."""
    draw, anew = decision.state.drawn[stage].draw, {each.pair: each for each in due}
    successors = (anew.get(each.pair, each) for each in draw.entrants)
    entrants = tuple(
        old if old.stage == new.stage else new
        for old, new in zip(draw.entrants, successors, strict=True)
    )
    if entrants != draw.entrants:
        decision.emit(QualifiersChanged(stage, (), entrants))
        if draw.kept_for is not None:
            decision.emit(DrawKept(stage, draw.kept_for))


def _newcomers(decision: Decision, stage: int, due: Sequence[Entrant]) -> list[Entrant]:
    """The due pairs that are not here yet, nor held by a draw alongside that is kept."""
    state, here = decision.state, set(decision.state.drawn[stage].draw.pairs)
    held: set[tuple[int, str]] = set()
    for source in {origin(state, stage, each) for each in due}:
        others = state.followers(source)
        kept = (n for n in others if decision.keeping or state.drawn[n].draw.kept_for is not None)
        held.update((source, pair) for pair in sent_on(state, source, kept))
    return [e for e in due if e.pair not in here and (origin(state, stage, e), e.pair) not in held]


def _replace(decision: Decision, stage: int, successors: dict[Entrant, Entrant | None]) -> None:
    """Give each leaving pair's places to its successor. Without one they are byes."""
    holders = decision.state.drawn[stage].draw.entrants
    entrants = tuple(filter(None, (successors.get(each, each) for each in holders)))
    moves = tuple((old.pair, new.pair if new else None) for old, new in successors.items())
    decision.emit(QualifiersChanged(stage, moves, entrants))


def _has_rounds_left(state: Tournament, stage: int) -> bool:
    drawn = state.drawn[stage]
    return len(drawn.draw.rounds) != drawn.method.options.rounds
