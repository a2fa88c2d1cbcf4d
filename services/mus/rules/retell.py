"""Turn any history into the commands that a scribe would have entered, secrets optional."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.cards import Cards
from mus.rules.match import decide, evolve, fold
from mus.rules.replay import command_of
from mus.rules.review import reopened_indexes, undone_indexes
from mus.rules.state import Match

_NOT_PLAY = (
    cmd.ClaimSeat, cmd.GiveSeatBack, cmd.ReopenSeat,
    cmd.Substitute, cmd.Relieve, cmd.Look, cmd.Settle, cmd.Void, cmd.EraseNames,
)  # fmt: skip


class Told(Struct, frozen=True):
    index: int
    """Of the event that recorded the command."""

    command: cmd.Command
    before: Match
    events: list[ev.Event]
    after: Match


def retell(events: Sequence[ev.Event], *, cards: bool, signals: bool) -> Iterator[Told]:
    """The scribe's commands. Without `cards`, hands stay unknown until they are shown.

    Undos are told only along with both: leaving anything out would change what they take back.
    What a reopening took back is never told, and a deal that it struck out is told as a redeal.
    """
    skipped = reopened_indexes(events) if cards and signals else undone_indexes(events)
    state = evolve(None, events[0])
    seqs = [0]  # what each `seq` of the history has become, for the notes that cite one
    for index, event in enumerate(events):
        # A later reopening may have taken back the deal that an earlier one struck out.
        deciding = index + isinstance(event, ev.MatchReopened)
        command = None if deciding in skipped else _as_scribed(events, index, state, cards)
        if isinstance(command, cmd.Rule) and command.about:
            command = replace(command, about=seqs[command.about])
        if command and (signals or not isinstance(command, cmd.Signal)):
            caused = decide(state, command)
            told = Told(index, command, state, caused, fold(caused, state))
            seqs[-1], state = state.seq, told.after
            yield told
        if ev.is_public(event):
            seqs.append(min(seqs[-1] + 1, state.seq))


def _as_scribed(
    events: Sequence[ev.Event], index: int, state: Match, cards: bool
) -> cmd.Command | None:
    match event := events[index]:
        case ev.MatchStarted():
            start = cmd.Start("tally" if event.mode == "tally" else "scribed", event.mano)
            return None if (start.mode, start.mano) == (state.mode, state.mano) else start
        case ev.MatchReopened():
            return cmd.Rule("redeal", reason=event.reason) if _strikes(events, index) else None
        case ev.CardsDealt():
            return cmd.Deal(event.hands if cards and any(event.hands) else None)
        case ev.Discarded():
            draws = _draws(events, index, event) if cards else None
            if draws is None:
                return cmd.Discard(seat=event.seat, count=event.count)
            return cmd.Discard(seat=event.seat, cards=event.cards, draws=draws)
        case ev.Declared() if not cards:
            return cmd.Declare(seat=event.seat, has=event.has)
        case ev.HandsShown() if state.deal and state.deal.phase == "show":
            return cmd.Show(event.hands, event.paid)
    command = command_of(event, dealt=False)
    return None if isinstance(command, _NOT_PLAY) else command


def _strikes(events: Sequence[ev.Event], index: int) -> bool:
    """Whether the reopening at this index went on to strike out a deal."""
    following = events[index + 1 : index + 2]
    return any(isinstance(event, ev.StonesPaid | ev.DealEnded) for event in following)


def _draws(events: Sequence[ev.Event], index: int, discard: ev.Discarded) -> Cards | None:
    """The cards drawn; None if the scribe did not see them, or the exchange never finished."""
    if discard.cards is None or discard.draws is not None:
        return discard.draws
    if discard.count == 0:
        return ()
    for later in range(index + 1, len(events)):
        event = events[later]
        if isinstance(event, ev.CardsDrawn) and event.seat == discard.seat:
            return event.cards
        if isinstance(event, ev.DealEnded):
            break
    return None
