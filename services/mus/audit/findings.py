"""What someone who doubts a match would want pointed out."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from mus.rules import events as ev
from mus.rules.review import judged_signals, states, undone_indexes
from mus.rules.state import Match
from mus.rules.text import Json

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
)


class Finding(Struct, frozen=True):
    index: int
    """Of the event that it is about."""

    seq: int
    kind: str
    facts: Json


def findings(events: Sequence[ev.Event], *, opened: bool) -> list[Finding]:
    """Until the history is `opened`, nothing is said of signals: they would tell of live cards."""
    found = list(_of_the_record(events, opened=opened))
    if opened:
        found += _of_signals(events)
    return sorted(found, key=lambda finding: finding.index)


def _of_signals(events: Sequence[ev.Event]) -> Iterator[Finding]:
    for judged in judged_signals(events):
        signal = judged.signal
        facts = {"deal": judged.deal, "seat": signal.seat, "gesture": signal.gesture}
        facts |= {"meaning": judged.meaning, "hand": judged.hand}
        if judged.true is False:
            yield Finding(judged.index, judged.seq, "untrue_signal", facts)
        if judged.caught_by:
            facts = facts | {"caught_by": judged.caught_by}
            yield Finding(judged.index, judged.seq, "caught_signal", facts)


def _of_the_record(events: Sequence[ev.Event], *, opened: bool) -> Iterator[Finding]:
    undone, before = undone_indexes(events), None
    for index, event, state in states(events):
        if before and (opened or ev.is_public(event)):
            for kind, facts in _notable(event, before, state):
                if kind in ("false_declaration", "unverified_payment"):
                    facts["undone"] = index in undone
                yield Finding(index, state.seq, kind, facts)
        before = state


def _notable(event: ev.Event, before: Match, after: Match) -> Iterator[tuple[str, Json]]:
    facts: Json
    reason = {"reason": getattr(event, "reason", None)}
    match event:
        case ev.DeclarationContradicted(seat, round, declared):
            facts = {"deal": after.deals, "seat": seat, "round": round, "declared": declared}
            yield "false_declaration", facts
        case ev.StonesPaid(verified=False):
            facts = {"side": event.side, "stones": event.stones, "round": event.round}
            yield "unverified_payment", facts | {"deal": after.deals}
        case ev.Undone(about):
            yield "undo", {"about": about} | reason
        case ev.SignalUndone():
            yield "undo", {"about": None} | reason
        case ev.RulingMade(award, side, stones, about):
            facts = {"award": award, "side": side, "stones": stones, "about": about}
            yield "ruling", facts | reason
        case ev.ResultEntered(outcome) if before.status == "playing":
            log = {"stones": before.score.stones, "games": before.score.games}
            yield "result_over_unfinished_log", {"log": log, "outcome": outcome} | reason
        case ev.SwitchedToTally():
            yield "switched_to_tally", {}
        case ev.SeatReopened(seat):
            yield "seat_reopened", {"seat": seat}
        case ev.MatchVoided():
            yield "voided", reason
    if before.outcome is not None and after.outcome != before.outcome:
        yield "correction", {"previous": before.outcome, "outcome": after.outcome} | reason
