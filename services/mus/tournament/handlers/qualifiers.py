"""Keep a later stage's pairs in step with the outcome of the stages that feed it.

When a source's outcome changes, the newcomer takes exactly the place of the pair it displaces,
so every other match stands. While the outcome is open again, the places in doubt are vacant.
"""

from collections.abc import Callable, Hashable, Sequence

from msgspec.structs import replace

from mus.tournament.draw import UNDECIDED, Entrant, Occupant, is_pair
from mus.tournament.events import DrawKept, QualifiersChanged
from mus.tournament.formats import format_of
from mus.tournament.formats.ceros import has_fed_a_round
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import admit, draw_stage
from mus.tournament.handlers.dropouts import follow_dropouts
from mus.tournament.intake import (
    intake,
    is_ready,
    origin,
    sent_on,
    share_of,
    uprooted,
    with_carried,
)
from mus.tournament.links import Link, is_rolling, links_from, links_to, sources_of
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament

Likeness = Callable[[Entrant], Hashable]


def open_stage(decision: Decision, stage: int) -> bool:
    """Draw a later stage, if it is known who is in it."""
    if opening := opening_of(decision.state, stage):
        draw_stage(decision, stage, *opening)
    return opening is not None


def opening_of(state: Tournament, stage: int) -> tuple[list[Entrant], tuple[str, ...]] | None:
    """A later stage's entrants and the pairs that it passes over, once they are known.

    A rolling stage opens with those of its first round.
    """
    links = links_to(state.stages, stage)
    if not all(_lets_open(state, link) for link in links):
        return None
    due, source = intake(state, stage), links[0].source
    if not due.complete and len(due.entrants) < 2:
        return None
    sole = not any(link.dropouts or link.source != source for link in links)
    passed_over = StagePlay.of(state, source).departed if sole else state.withdrawn
    return _not_elsewhere(state, stage, due.entrants), passed_over


def _lets_open(state: Tournament, link: Link) -> bool:
    rolling = link.dropouts and is_rolling(state.stages, link.target) and link.source in state.drawn
    return (rolling and has_fed_a_round(StagePlay.of(state, link.source))) or is_ready(state, link)


def hand_on_dropouts(decision: Decision, source: int) -> None:
    """Settle who has left for a stage alongside, which the source must know before it draws."""
    for link in links_from(decision.state.stages, source):
        if link.dropouts and link.target in decision.state.drawn:
            follow_sources(decision, link.target)


def follow_sources(decision: Decision, stage: int) -> None:
    stages = decision.state.stages
    if any(map(decision.may_have_changed, sources_of(stages, stage))):
        (follow_dropouts if is_rolling(stages, stage) else _follow_places)(decision, stage)
        _carry_again(decision, stage)


def _follow_places(decision: Decision, stage: int) -> None:
    play, coming = decision.play(stage), intake(decision.state, stage)
    draw, complete = play.draw, coming.complete
    due = _not_kept_elsewhere(decision.state, stage, coming.entrants)
    successors = _successors(draw.entrants, due, _likenesses(play, complete))
    if len(due) == len(draw.entrants) and _same_pairs(draw.entrants, successors):
        rerouted = _is_rerouted(successors)
        if draw.kept_for is not None or rerouted:
            entrants = tuple(successors[each] if rerouted else each for each in draw.entrants)
            decision.emit(QualifiersChanged(stage, (), entrants))
        return
    outcome = _as_it_matters(decision.state, stage)
    keeping = decision.keeping or (draw.kept_for == outcome and _may_stay_kept(decision, stage))
    if keeping:
        successors = _filling_only(play, due, complete)
    _hand_over(decision, play, successors, complete)
    if keeping and decision.state.drawn[stage].draw.kept_for != outcome:
        decision.emit(DrawKept(stage, outcome))
    elif not keeping and complete:
        _make_room(decision, stage, due)


def _may_stay_kept(decision: Decision, stage: int) -> bool:
    """Not with a pair that has gone another way, though a history of version 1 allowed that."""
    return decision.before.history_version == 1 or not uprooted(decision.state, stage)


def _is_rerouted(successors: dict[Entrant, Entrant]) -> bool:
    """Whether a place is now filled from another source."""
    return any(holder.stage != successor.stage for holder, successor in successors.items())


def _carry_again(decision: Decision, stage: int) -> None:
    """Bring the wins and losses that pairs carried up to date. That voids nothing."""
    draw = decision.state.drawn[stage].draw
    entrants = with_carried(decision.state, stage, draw.entrants)
    if entrants != draw.entrants:
        decision.emit(QualifiersChanged(stage, (), entrants))
        if draw.kept_for is not None:
            decision.emit(DrawKept(stage, draw.kept_for))


def _as_it_matters(state: Tournament, stage: int) -> tuple[Entrant, ...]:
    """Who is due in this stage and those alongside: all their draws are kept, or none."""
    shares = (
        share_of(state, source, each)
        for source in sources_of(state.stages, stage)
        for each in state.followers(source)
    )
    return tuple(e for each in shares for e in sorted(each.entrants, key=lambda e: e.pair))


def _not_elsewhere(state: Tournament, stage: int, due: Sequence[Entrant]) -> list[Entrant]:
    """The due pairs that are not yet placed. A kept draw alongside may hold one of them."""
    return _not_in(state, stage, due, lambda _: True)


def _not_kept_elsewhere(state: Tournament, stage: int, due: Sequence[Entrant]) -> Sequence[Entrant]:
    """The due pairs, less those of a draw alongside that stays kept while this one does not.

    A rolling stage keeps its pairs for good; and of several sources, one alone may have changed.
    """
    rolling = (n for n in state.drawn if is_rolling(state.stages, n))
    staying = {
        (origin(state, n, each), each.pair)
        for n in rolling
        for each in state.drawn[n].draw.kept_for or ()
    }
    due = [each for each in due if (origin(state, stage, each), each.pair) not in staying]

    def stands(other: int) -> bool:
        kept_for = state.drawn[other].draw.kept_for
        return other != stage and kept_for is not None and kept_for == _as_it_matters(state, other)

    return _not_in(state, stage, due, stands) if sources_of(state.stages, stage)[1:] else due


def _not_in(
    state: Tournament, stage: int, due: Sequence[Entrant], counts: Callable[[int], bool]
) -> list[Entrant]:
    placed = {
        source: sent_on(state, source, filter(counts, state.followers(source)))
        for source in sources_of(state.stages, stage)
    }
    return [each for each in due if each.pair not in placed[origin(state, stage, each)]]


def _likenesses(play: StagePlay, complete: bool) -> list[Likeness]:
    """What makes a pair the successor to a place, from the best claim down."""

    def pair(entrant: Entrant) -> Hashable:
        return entrant.pair

    def place(entrant: Entrant) -> Hashable:
        return entrant.stage, entrant.group, entrant.place

    places_matter = format_of(play).follows_results or len(play.draw.groups) > 1
    likenesses: list[Likeness] = [lambda each: (pair(each), place(each)), place, pair]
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
    here = set(play.draw.pairs)
    free = [e for e in _not_elsewhere(play.state, play.number, due) if e.pair not in here]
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
    if moves or _is_rerouted(successors):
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
