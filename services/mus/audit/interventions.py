"""Which events are interventions, and which of those came after a receipt and bear on it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import UNSET, Struct

from mus.audit.bundle import ActorLine
from mus.audit.chain import Record
from mus.audit.findings import FindingFacts, findings
from mus.audit.histories import CheckedMatch, TournamentStep
from mus.audit.receipts import Witnessed
from mus.audit.timeline import Timeline
from mus.rules import events as m
from mus.rules.state import relieved
from mus.rules.terms import SIDES
from mus.rules.text import Json, Reader, TextRef
from mus.rules.views.events import plain
from mus.rules.views.texts import spelt_out
from mus.tournament import events as e
from mus.tournament.pair import Pair
from mus.tournament.views import event_view, pair_name

INTERVENTIONS = (
    e.PairWithdrawn,
    e.PairReinstated,
    e.PairRemoved,
    e.PairRestored,
    e.PlayerReplaced,
    e.PairsSwapped,
    e.TieDecided,
    e.TieReopened,
    e.FixturePlaced,
    e.StageDated,
    e.ClockSet,
    e.ClockPutBack,
    e.AttendanceNoted,
    e.FixtureFinished,
    e.ResultUpheld,
    e.FixtureResumed,
    e.FixtureCorrected,
    e.FixtureReplaced,
    e.FixtureVoided,
    e.AdvancementKept,
    e.DrawKept,
    e.DrawTakenBack,
    e.DrawnByHand,
    e.HatOpened,
    e.BallPutBack,
    e.HatPutAway,
    e.TournamentAdvanced,
    e.TextsErased,
)
INTERVENTIONS_ONCE_STARTED = (
    e.TournamentStarted,
    e.TournamentAmended,
    e.PairEntered,
    e.PairAmended,
)
REFEREES_FINDINGS = ("ruling", "seat_reopened", "undo", "switched_to_tally", "ruling_taken_back")
STAFF_ROLES = ("admin", "secretary", "organiser", "scorer")

_OF_A_FIXTURE = (*REFEREES_FINDINGS, "result_over_unfinished_log")
_OF_A_FRIENDLY = (*_OF_A_FIXTURE, "correction", "voided")
"""A fixture's corrections and voidings are told by its tournament."""

_ROUTINE = ("fixture_finished", "undo", "switched_to_tally", "result_over_unfinished_log")
"""Part of keeping the score, unless the staff does it."""

_ONWARD = (
    "fixture_finished",
    "result_over_unfinished_log",
    "tournament_advanced",
    "fixture_placed",
    "stage_dated",
    "clock_set",
    "attendance_noted",
    "hat_opened",
)
"""These move an evening on. A phone holds receipts from all of it, so most follow one of those."""


def is_intervention(event: e.Event, started: bool) -> bool:
    if isinstance(event, e.FixtureFinished) and event.by_play:
        return False
    if isinstance(event, e.TournamentStarted | e.TournamentAdvanced) and event.by_hand:
        return False  # The `DrawnByHand` that follows tells of it.
    once_started = started and isinstance(event, INTERVENTIONS_ONCE_STARTED)
    return once_started or isinstance(event, INTERVENTIONS)


class ReportedActor(Struct, frozen=True):
    id: str
    role: str
    label: str | None


class ReportedPair(Struct, frozen=True):
    id: str
    name: str
    """As it was just before."""


class ReportedIntervention(Struct, frozen=True):
    kind: str
    """A tournament event's type, or a finding's kind."""

    stream: str
    seq: int
    at: str
    by: ReportedActor
    match: str | None
    pairs: tuple[ReportedPair, ...]
    """Those that it bears on."""

    facts: Json
    """The event's or the finding's own fields."""

    sides: tuple[str, ...] = ()
    """The names of the two sides of its match."""

    player: str | None = None
    """The name of the player who was replaced, or whose seat was freed."""


class _Noted(NamedTuple):
    kind: str
    record: Record
    seq: int
    sealed: int
    """The first version of the tournament that vouches for it."""

    match: str | None
    pairs: tuple[Pair, ...]
    facts: Callable[[Reader], Json]
    on_all: bool = False
    undoes: int | None = None
    sides: Sequence[Sequence[TextRef]] = ()
    """For each side of its match, the names that it goes by."""

    player: TextRef | None = None

    def is_since(self, moment: Witnessed) -> bool:
        """Whether it bears on what the receipt is for, and is not known to have come before."""
        if self.record.stream == moment.stream:
            return self.seq > moment.seq
        own = self.on_all or self.match == moment.stream or not moment.pairs
        bears = own or any(pair.id in moment.pairs for pair in self.pairs)
        return bears and self.sealed > moment.reached

    def takes_back(self, moment: Witnessed) -> bool:
        own = self.record.stream == moment.stream
        return own and self.undoes is not None and self.undoes <= moment.seq < self.seq


class InterventionLog:
    """Notes interventions as streams are read. Names and roles come only at an export's end."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._noted: list[_Noted] = []
        self._started_at = 0
        """The version at which the first round was last drawn."""

        self._is_starting = False
        """Whether the latest draw asked for is the first, which a `DrawnByHand` then ends."""

        self._pairs: Mapping[str, Pair] = {}

    def follow(self, step: TournamentStep) -> None:
        if is_intervention(step.event, self._started_at > 0):
            self._noted.append(self._of_tournament(step))
        if isinstance(step.event, e.TournamentStarted | e.TournamentAdvanced):
            self._is_starting = isinstance(step.event, e.TournamentStarted)
        if self._is_starting and isinstance(step.event, e.TournamentStarted | e.DrawnByHand):
            self._started_at = step.record.version
        self._pairs = step.after.pairs

    def _of_tournament(self, step: TournamentStep) -> _Noted:
        record, event, known = step.record, step.event, step.before.pairs
        pairs = {each: known.get(each) or step.after.pairs[each] for each in self._pairs_in(step)}
        match = getattr(event, "match", None)
        fixture = step.after.fixtures.get(match) if match else None
        return _Noted(
            kind=record.type,
            record=record,
            seq=record.version,
            sealed=record.version,
            match=match,
            pairs=tuple(pairs[each] for each in sorted(pairs)),
            facts=partial(event_facts, event),
            on_all=_bears_on_all(event),
            sides=[_goes_by(pairs[each]) for each in fixture.pairs] if fixture else (),
            player=_who_left(event, known),
        )

    def follow_match(self, match: CheckedMatch) -> None:
        kinds = _OF_A_FIXTURE if match.states[0].pairs else _OF_A_FRIENDLY
        for found in findings(match.events, opened=False, known_states=match.states):
            if found.kind in kinds:
                facts, state = found.facts, match.states[found.index]
                players = relieved(state.players, state.reliefs)
                noted = self._of_match(
                    found.kind, match, found.index, partial(_finding_facts, facts)
                )
                undoes = (facts.about or None) if found.kind == "undo" else None
                player = None if facts.seat is UNSET else players[facts.seat].name
                self._noted.append(noted._replace(undoes=undoes, player=player))
        for index, event in enumerate(match.events):
            if isinstance(event, m.NamesErased):
                erased = partial(event_facts, e.TextsErased(event.texts))
                self._noted.append(self._of_match("texts_erased", match, index, erased))

    def _of_match(
        self, kind: str, match: CheckedMatch, index: int, facts: Callable[[Reader], Json]
    ) -> _Noted:
        state = match.states[index]
        pairs = tuple(self._pairs[each] for each in state.pairs or ())
        seated = [[player.name for player in state.players[side::2]] for side in SIDES]
        place = state.seq, self._timeline.sealed(match, index)
        sides = [*map(_goes_by, pairs)] or seated
        return _Noted(kind, match.records[index], *place, match.stream, pairs, facts, sides=sides)

    def told(
        self, actors: Mapping[str, ActorLine], read: Reader, moments: Collection[Witnessed]
    ) -> Iterator[tuple[ReportedIntervention, bool]]:
        """Each intervention in the tournament's order, and whether it is since a receipt."""
        covered: dict[str | None, int] = defaultdict(int)
        for moment in moments:
            covered[moment.stream] = max(covered[moment.stream], moment.reached)
        for each in sorted(self._noted, key=lambda it: (it.sealed, it.record.stream, it.seq)):
            record, actor = each.record, actors[each.record.actor]
            routine = each.kind in _ROUTINE and actor.role not in STAFF_ROLES
            if routine and not any(map(each.takes_back, moments)):
                continue
            by = ReportedActor(actor.id, actor.role, actor.label and read(actor.label))
            pairs = tuple(ReportedPair(pair.id, pair_name(pair, read)) for pair in each.pairs)
            heading = each.kind, record.stream, each.seq, record.at
            sides = tuple(" / ".join(map(read, names)) for names in each.sides)
            facts, player = each.facts(read), each.player and read(each.player)
            told = ReportedIntervention(*heading, by, each.match, pairs, facts, sides, player)
            yield told, any(map(each.is_since, self._held_against(each, moments, covered)))

    def _held_against(
        self, noted: _Noted, moments: Collection[Witnessed], covered: Mapping[str | None, int]
    ) -> Iterable[Witnessed]:
        """The receipts that it could be news to, given how far each stream's receipts reach."""
        stream = noted.record.stream
        of_tournament = covered[stream.partition("-")[0]]
        if noted.kind in _ONWARD and noted.sealed <= max(of_tournament, covered[noted.match]):
            return (it for it in moments if it.pairs and it.stream == stream)
        if noted.sealed <= min(of_tournament, self._started_at):
            # A false start changes nothing, but for whoever had already played in it.
            return (it for it in moments if it.pairs)
        return moments

    def _pairs_in(self, step: TournamentStep) -> set[str]:
        """The pairs that the event names: by their ids, their matches or their erased texts."""
        state, named = step.after, set(_strings(plain(step.event)))
        pairs = {each for each in named if each in state.pairs}
        pairs.update(*(state.fixtures[each].pairs for each in named if each in state.fixtures))
        erased = step.event.texts if isinstance(step.event, e.TextsErased) else ()
        return pairs | self._timeline.pairs_named(erased)


def _goes_by(pair: Pair) -> list[TextRef]:
    return [pair.name] if pair.name else [player.name for player in pair.players]


def _who_left(event: e.Event, pairs: Mapping[str, Pair]) -> TextRef | None:
    if not isinstance(event, e.PlayerReplaced):
        return None
    return next((it.name for it in pairs[event.pair].players if it.id == event.player), None)


def _bears_on_all(event: e.Event) -> bool:
    if isinstance(event, e.TournamentAmended):
        return any((event.name, event.stages, event.rules))
    return isinstance(event, e.DrawTakenBack | e.DrawnByHand | e.DrawKept)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def event_facts(event: e.Event, read: Reader) -> Json:
    return {key: value for key, value in event_view(event, read).items() if key != "type"}


def _finding_facts(facts: FindingFacts, read: Reader) -> Json:
    return dict(plain(spelt_out(facts, read)))
