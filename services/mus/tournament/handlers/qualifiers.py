"""Keep a later stage's pairs in step with the outcome of the stage that feeds it.

When the source's outcome changes, the newcomer takes exactly the place of the pair it displaces,
so every other match stands. While the outcome is open again, the places in doubt are vacant.
"""

from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import astuple, replace

from mus.tournament.draw import UNDECIDED, Entrant, Occupant, is_pair
from mus.tournament.events import DrawKept, QualifiersChanged
from mus.tournament.formats import format_of
from mus.tournament.formats.base import Qualification
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import admit, draw_stage
from mus.tournament.play import StagePlay
from mus.tournament.standings.rows import annulled
from mus.tournament.state import Tournament

Likeness = Callable[[Entrant], Hashable]


def open_stage(decision: Decision, stage: int) -> bool:
    """Draw a later stage, if it is known who is in it."""
    if opening := opening_of(decision.state, stage):
        draw_stage(decision, stage, *opening)
    return opening is not None


def opening_of(state: Tournament, stage: int) -> tuple[list[Entrant], tuple[str, ...]] | None:
    """A later stage's entrants and the pairs that it passes over, once they are known."""
    source = state.source_of(stage)
    if source not in state.drawn or not format_of(play := StagePlay.of(state, source)).is_cut(play):
        return None
    return _not_elsewhere(state, stage, _due(state, stage, _cut(play))), play.departed


def follow_source(decision: Decision, stage: int) -> None:
    play = decision.play(stage)
    draw = play.draw
    cut = _cut(decision.play(decision.state.source_of(stage)))
    due = _due(decision.state, stage, cut)
    successors = _successors(draw.entrants, due, _likenesses(play, cut.complete))
    if len(due) == len(draw.entrants) and _same_pairs(draw.entrants, successors):
        if draw.kept_for is not None:
            decision.emit(QualifiersChanged(stage, (), draw.entrants))
        return
    outcome = _as_it_matters(decision.state, stage, cut)
    keeping = decision.keeping or draw.kept_for == outcome
    if keeping:
        successors = _filling_only(play, due, cut.complete)
    _hand_over(decision, play, successors, cut.complete)
    if keeping and decision.state.drawn[stage].draw.kept_for != outcome:
        decision.emit(DrawKept(stage, outcome))
    elif not keeping and cut.complete:
        _make_room(decision, stage, due)


def _cut(source: StagePlay) -> Qualification:
    return format_of(source).cut(source, annulled(source).union(source.departed))


def _due(state: Tournament, stage: int, cut: Qualification) -> Sequence[Entrant]:
    return cut.rest if state.stages[stage - 1].take == "rest" else cut.qualifiers


def _as_it_matters(state: Tournament, stage: int, cut: Qualification) -> tuple[Entrant, ...]:
    """Who is due in this stage and the one alongside: both draws are kept, or neither."""
    dues = (_due(state, each, cut) for each in state.followers(state.source_of(stage)))
    return tuple(entrant for due in dues for entrant in sorted(due, key=astuple))


def _not_elsewhere(state: Tournament, stage: int, due: Sequence[Entrant]) -> list[Entrant]:
    """The due pairs that are not yet placed. A kept draw alongside may hold one of them."""
    stages = state.followers(state.source_of(stage))
    placed = {pair for other in stages for pair in state.drawn[other].draw.pairs}
    return [entrant for entrant in due if entrant.pair not in placed]


def _likenesses(play: StagePlay, complete: bool) -> list[Likeness]:
    """What makes a pair the successor to a place, from the best claim down."""

    def pair(entrant: Entrant) -> Hashable:
        return entrant.pair

    def place(entrant: Entrant) -> Hashable:
        return entrant.group, entrant.place

    places_matter = format_of(play).follows_results or len(play.draw.groups) > 1
    likenesses: list[Likeness] = [lambda entrant: entrant, place, pair]
    if not places_matter:
        likenesses = [pair, place]
    return [*likenesses, lambda _: None] if complete else likenesses


def _successors(
    holders: Sequence[Entrant], due: Sequence[Entrant], likenesses: Sequence[Likeness]
) -> dict[Entrant, Entrant]:
    successors: dict[Entrant, Entrant] = {}
    for likeness in likenesses:
        taken = set(successors.values())
        waiting: dict[Hashable, list[Entrant]] = {}
        for entrant in reversed([each for each in due if each not in taken]):
            waiting.setdefault(likeness(entrant), []).append(entrant)
        for holder in holders:
            if holder not in successors and waiting.get(likeness(holder)):
                successors[holder] = waiting[likeness(holder)].pop()
    return successors


def _same_pairs(holders: Sequence[Entrant], successors: dict[Entrant, Entrant]) -> bool:
    return all(each in successors and successors[each].pair == each.pair for each in holders)


def _filling_only(
    play: StagePlay, due: Sequence[Entrant], complete: bool
) -> dict[Entrant, Entrant]:
    """Successors that keep every pair and fill only vacancies, so that the stage can end."""
    free = _not_elsewhere(play.state, play.number, due)
    staying = {holder: holder for holder in play.draw.entrants if is_pair(holder.pair)}
    vacancies = [holder for holder in play.draw.entrants if holder not in staying]
    return staying | _successors(vacancies, free, _likenesses(play, complete))


def _hand_over(
    decision: Decision, play: StagePlay, successors: dict[Entrant, Entrant], complete: bool
) -> None:
    """Give each place to its successor. Without one it is a bye, or a vacancy while in doubt."""
    moves: list[tuple[str, Occupant]] = []
    entrants: list[Entrant] = []
    for index, holder in enumerate(play.draw.entrants, 1):
        vacancy = None if complete else replace(holder, pair=f"{UNDECIDED}{index}")
        successor = successors.get(holder, vacancy)
        entrants += [successor] if successor else []
        if successor is None or successor.pair != holder.pair:
            moves.append((holder.pair, successor.pair if successor else None))
    if moves:
        decision.emit(QualifiersChanged(play.number, tuple(moves), tuple(entrants)))


def _make_room(decision: Decision, stage: int, due: Sequence[Entrant]) -> None:
    """Admit due pairs that have no place. With byes, a knockout's rest varies in number."""
    placed = set(decision.play(stage).draw.pairs)
    left_out = [
        each for each in due if each.pair not in placed and not admit(decision, stage, each)
    ]
    play = decision.play(stage)
    if left_out and not any(fixture.begun for fixture in play.fixtures):
        draw_stage(decision, stage, due, play.draw.passed_over)
