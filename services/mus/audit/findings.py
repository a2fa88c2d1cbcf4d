"""Find what is worth pointing out in a match: signals, false declarations and interventions."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mus.rules import events as ev
from mus.rules.cards import Cards
from mus.rules.outcome import Outcome, Score
from mus.rules.review import judged_signals, states, undone_indexes
from mus.rules.state import Match
from mus.rules.terms import Award, Round
from mus.rules.text import TextRef
from mus.rules.views.score import score_of_match

KINDS = (
    "untrue_signal",
    "caught_signal",
    "false_declaration",
    "unverified_payment",
    "undo",
    "ruling",
    "correction",
    "result_over_unfinished_log",
    "switched_to_tally",
    "seat_reopened",
    "voided",
    "ruling_taken_back",
)


class LoggedScore(Struct, frozen=True):
    """Where the recorded play stood when a result was entered over it."""

    stones: Score
    games: Score
    """The same as `vaca_games`."""

    score: Score
    total_games: Score
    vaca_games: Score


class FindingFacts(Struct, frozen=True, kw_only=True):
    """Each kind of finding sets only the fields that bear on it."""

    deal: int | UnsetType = UNSET
    seat: int | UnsetType = UNSET
    gesture: str | UnsetType = UNSET
    meaning: str | UnsetType = UNSET
    hand: Cards | UnsetType | None = UNSET
    caught_by: tuple[int, ...] | UnsetType = UNSET
    award: Award | UnsetType = UNSET
    side: int | UnsetType | None = UNSET
    stones: int | UnsetType | None = UNSET
    round: Round | UnsetType | None = UNSET
    declared: bool | UnsetType = UNSET
    about: int | UnsetType | None = UNSET
    log: LoggedScore | UnsetType = UNSET
    previous: Outcome | UnsetType = UNSET
    outcome: Outcome | UnsetType | None = UNSET
    reason: TextRef | UnsetType | None = UNSET
    undone: bool | UnsetType = UNSET


class Finding(Struct, frozen=True):
    index: int
    """Of the event that it is about."""

    seq: int
    kind: str
    facts: FindingFacts


def findings(
    events: Sequence[ev.Event], *, opened: bool, known_states: Iterable[Match] = ()
) -> list[Finding]:
    """All findings, in order. Signals tell of live cards, so they wait until it is `opened`."""
    after_each = known_states or (state for _, _, state in states(events))
    found = list(_of_the_record(events, after_each, opened=opened))
    if opened:
        found += _of_signals(events)
    return sorted(found, key=lambda finding: finding.index)


def _of_signals(events: Sequence[ev.Event]) -> Iterator[Finding]:
    for judged in judged_signals(events):
        facts = FindingFacts(
            deal=judged.deal,
            seat=judged.signal.seat,
            gesture=judged.signal.gesture,
            meaning=judged.meaning,
            hand=judged.hand,
        )
        if judged.true is False:
            yield Finding(judged.index, judged.seq, "untrue_signal", facts)
        if judged.caught_by:
            caught = replace(facts, caught_by=judged.caught_by)
            yield Finding(judged.index, judged.seq, "caught_signal", caught)


def _of_the_record(
    events: Sequence[ev.Event], after_each: Iterable[Match], *, opened: bool
) -> Iterator[Finding]:
    undone, before = undone_indexes(events), None
    for index, (event, state) in enumerate(zip(events, after_each, strict=True)):
        if before and (opened or ev.is_public(event)):
            for kind, facts in _notable(event, before, state, undone=index in undone):
                yield Finding(index, state.seq, kind, facts)
        before = state


def _notable(
    event: ev.Event, before: Match, after: Match, *, undone: bool
) -> Iterator[tuple[str, FindingFacts]]:
    reason = getattr(event, "reason", None)
    match event:
        case ev.DeclarationContradicted(seat, round, declared):
            facts = FindingFacts(seat=seat, round=round, declared=declared)
            yield "false_declaration", replace(facts, deal=after.deals, undone=undone)
        case ev.StonesPaid(verified=False):
            facts = FindingFacts(side=event.side, stones=event.stones, round=event.round)
            yield "unverified_payment", replace(facts, deal=after.deals, undone=undone)
        case ev.Undone(about):
            yield "undo", FindingFacts(about=about, reason=reason)
        case ev.SignalUndone():
            yield "undo", FindingFacts(about=None, reason=reason)
        case ev.RulingMade(award, side, stones, about):
            facts = FindingFacts(award=award, side=side, stones=stones, about=about, reason=reason)
            yield "ruling", facts
        case ev.ResultEntered(outcome) if before.status == "playing":
            facts = FindingFacts(log=_logged(before), outcome=outcome, reason=reason)
            yield "result_over_unfinished_log", facts
        case ev.SwitchedToTally():
            yield "switched_to_tally", FindingFacts()
        case ev.SeatReopened(seat):
            yield "seat_reopened", FindingFacts(seat=seat)
        case ev.MatchReopened(reach) if before.outcome is None:
            yield "ruling_taken_back", FindingFacts(about=after.seq - reach, reason=reason)
        case ev.MatchVoided():
            yield "voided", FindingFacts(reason=reason)
    if before.outcome is not None and after.outcome != before.outcome:
        facts = FindingFacts(previous=before.outcome, outcome=after.outcome, reason=reason)
        yield "correction", facts


def _logged(match: Match) -> LoggedScore:
    now = score_of_match(match)
    return LoggedScore(now.stones, now.vaca_games, now.score, now.total_games, now.vaca_games)
