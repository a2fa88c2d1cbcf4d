"""Reading a history afterwards: what still stands, where each stone went, which signals lied."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.rules import events as ev
from mus.rules.cards import Cards
from mus.rules.evolve import evolve, is_step
from mus.rules.outcome import Score
from mus.rules.signals import gestures, true_meanings
from mus.rules.state import Match, Scoresheet
from mus.rules.terms import side_of

_NEVER_UNDONE = (ev.RulingMade, ev.MatchSettled, ev.NamesErased, ev.MatchReopened)
_NEVER_REOPENED = (
    ev.MatchSettled, ev.NamesErased, ev.MatchReopened, ev.SeatClaimed, ev.SeatReopened,
    ev.PlayerSubstituted,
)  # fmt: skip


class LedgerEntry(Struct, frozen=True):
    index: int
    seq: int
    game: int
    deal: int | None
    """None in a tally, and for a ruling between deals."""

    payment: ev.StonesPaid
    score: Score
    """After the payment."""

    undone: bool


class JudgedSignal(Struct, frozen=True):
    index: int
    seq: int
    deal: int
    signal: ev.SignalMade
    meaning: str
    hand: Cards | None
    """As held at that moment; None if nobody recorded it."""

    true: bool | None
    caught_by: tuple[int, ...]
    """The opponents who saw it."""


def undone_indexes(events: Sequence[ev.Event]) -> set[int]:
    """The events that were taken back, and the undos that did it."""
    steps: list[list[int]] = []
    undone = reopened_indexes(events)
    for index, event in enumerate(events):
        if isinstance(event, ev.MatchReopened):
            first = _first_reached(events, index, event.reach)
            steps = [[at for at in step if at < first] for step in steps if step[0] < first]
        elif isinstance(event, ev.Undone | ev.SignalUndone):
            undone.update(steps.pop(), [index])
        elif is_step(event):
            steps.append([index])
        elif steps and not isinstance(event, _NEVER_UNDONE):
            steps[-1].append(index)
    return undone


def reopened_indexes(events: Sequence[ev.Event]) -> set[int]:
    """The events that a reopening took back. Notes and changes of seat stand."""
    return {
        at
        for index, event in enumerate(events)
        if isinstance(event, ev.MatchReopened)
        for at in range(_first_reached(events, index, event.reach), index)
        if not isinstance(events[at], _NEVER_REOPENED)
        and getattr(events[at], "award", "") != "note"
    }


def _first_reached(events: Sequence[ev.Event], index: int, reach: int) -> int:
    while reach and index:
        index -= 1
        reach -= ev.is_public(events[index])
    return index


def states(events: Sequence[ev.Event]) -> Iterator[tuple[int, ev.Event, Match]]:
    """Each event with its index and the match just after it."""
    state = None
    for index, event in enumerate(events):
        state = evolve(state, event)
        yield index, event, state


def ledger(events: Sequence[ev.Event]) -> list[LedgerEntry]:
    """Every payment. Those of a game that are not undone add up to its stones."""
    undone = undone_indexes(events)
    entries: list[LedgerEntry] = []
    sheet = Scoresheet()
    for index, event, state in states(events):
        if isinstance(event, ev.StonesPaid):
            place = (
                index,
                state.seq,
                game_number(state),
                state.deal.number if state.deal else None,
            )
            entries.append(LedgerEntry(*place, event, state.score.stones, index in undone))
        elif isinstance(event, ev.AwardRevoked) and index not in undone:
            nth = sheet.revocable(event.side) or 0
            entries = [_without_game(each, sheet.awards[nth].after + nth + 1) for each in entries]
        sheet = state.score
    return entries


def _without_game(entry: LedgerEntry, game: int) -> LedgerEntry:
    """The entry once an awarded game is revoked, and with it the stones that it cut short."""
    if entry.game == game:
        return replace(entry, undone=True)
    return replace(entry, game=entry.game - (entry.game > game))


def game_number(state: Match) -> int:
    return len(state.score.finished_games) + sum(state.score.awarded) + 1


def judged_signals(events: Sequence[ev.Event]) -> list[JudgedSignal]:
    """Every signal that stands, against the hand held. Secret until the match is settled."""
    undone = undone_indexes(events)
    signals: list[tuple[int, ev.SignalMade, Match]] = []
    hands: dict[int, Cards | None] = {}
    unseen: dict[int, int] = {}  # the seat behind each signal whose hand may yet be shown

    for index, event, state in states(events):
        if index in undone:
            continue
        if isinstance(event, ev.SignalMade):
            signals.append((index, event, state))
            hands[index] = state.current_deal.hands[event.seat]
            if hands[index] is None:
                unseen[index] = event.seat
        elif isinstance(event, ev.Discarded) and event.count:
            unseen = {at: seat for at, seat in unseen.items() if seat != event.seat}
        elif isinstance(event, ev.HandsShown):
            hands |= {at: event.hands[seat] for at, seat in unseen.items()}
        elif isinstance(event, ev.CardsDealt):
            unseen = {}
    return [_judge(index, signal, state, hands[index]) for index, signal, state in signals]


def _judge(index: int, signal: ev.SignalMade, state: Match, hand: Cards | None) -> JudgedSignal:
    deal, meaning = state.current_deal, gestures(state.rules)[signal.gesture]
    at_punto = deal.phase == "punto"
    true = None if hand is None else meaning in true_meanings(hand, state.rules, at_punto=at_punto)
    caught_by = tuple(seat for seat in signal.seen_by if side_of(seat) != side_of(signal.seat))
    return JudgedSignal(index, state.seq, deal.number, signal, meaning, hand, true, caught_by)
