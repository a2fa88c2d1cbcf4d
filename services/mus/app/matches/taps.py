"""Apply a tap on a phone to what its maker was looking at, or refuse it with the reason."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform_optimistically
from mus.app.core.ids import match_scope
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.moves import apply_command, require_part_in
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.matches.requests import CommandRequest
from mus.app.matches.standing_taps import StandingTap, all_taps, latest_taps, public_events_since
from mus.app.matches.writer import MatchWriter
from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.guards import Guards, check_guards, steps_of
from mus.rules.refusal import Conflict
from mus.rules.review import game_number
from mus.rules.state import Match
from mus.rules.terms import SEATS

MOMENTS = timedelta(seconds=8)
"""For how long the same stones from another phone may be the same stones of the table."""

# Others may move meanwhile without making these stale, as long as the deal is the same.
_OUT_OF_TURN = cmd.Signal | cmd.Look | cmd.Discard | cmd.Declare
# After one of these, a discard or a declaration would answer another question than it was made for.
_NEW_QUESTION = ev.PhaseBegun | ev.Undone | ev.MatchReopened


class Seen(Struct, frozen=True, kw_only=True):
    """What the maker of a tap was looking at. Whatever is None is not checked."""

    game: int | None = None
    deal: int | None = None
    seq: int | None = None
    seating: tuple[str, ...] = ()
    """The players' ids, in the seats that the tap's commands speak of."""

    undoes: int | None = None
    signal: str | None = None
    """In place of `undoes`, when the signal to take back was noted."""

    since: int | None = None
    """The `seq` at which this phone joined. Later stones that are not `known` are another's."""

    known: tuple[int, ...] = ()


class CountedTap(Struct, frozen=True):
    match: ServedMatch
    """As the tap left it."""

    seq_before: int | None = None
    at: str | None = None


def apply_tap(
    context: RequestContext, match_id: str, requests: Sequence[CommandRequest], seen: Seen
) -> CountedTap:
    """Apply the tap's commands, all or nothing."""

    def work(unit: UnitOfWork) -> dict[str, str]:
        writer = MatchWriter(unit, match_id)
        require_part_in(context, writer.found)
        before, first = writer.found.match, requests[0]
        if isinstance(first.command, cmd.Undo) and (seen.undoes or seen.signal):
            _take_back(unit, writer, first, seen)
        else:
            _check_moment(before, first.command, seen)
            _check_question(unit, writer, first.command, seen)
            _check_not_noted(unit, writer, first.command, seen)
            for request in requests:
                command = _reseated(request.command, before, seen.seating)
                for each in _spelled_out(command, writer.found.match):
                    apply_command(unit, writer, replace(request, command=each))
        return {"seq": str(before.seq), "at": timestamp(unit.now)}

    committed = perform_optimistically(context, match_scope(match_id), work)
    match = committed_match(context, committed, match_id)
    # Release 1.0.0 remembered no result with a tap's key.
    if not committed.result:
        return CountedTap(match)
    return CountedTap(match, int(committed.result["seq"]), committed.result["at"])


def _check_moment(match: Match, command: cmd.Command, seen: Seen) -> None:
    """Stones belong to a game, and a discard to a deal. A call answers the very last move."""
    if isinstance(command, cmd.Stones | cmd.WinGame):
        check_guards(match, command, Guards(seen.game))
        # A tap kept by release 1.0.0 names no game, but may name a `seq`.
        stale = seen.game is None and seen.seq is not None and _game_ended_since(match, seen.seq)
    else:
        check_guards(match, command, Guards(deal=seen.deal))
        of_the_deal = isinstance(command, _OUT_OF_TURN) and seen.deal is not None
        stale = not of_the_deal and seen.seq not in (None, match.seq)
    if stale:
        raise Conflict("moved_on", "the match has moved on since this was tapped")


def _game_ended_since(match: Match, seq: int) -> bool:
    later = takewhile(lambda step: step.seq > seq, steps_of(match))
    return any(game_number(step.before) != game_number(match) for step in later)


def _check_question(
    unit: UnitOfWork, writer: MatchWriter, command: cmd.Command, seen: Seen
) -> None:
    """Keep a declaration of pares out of juego, and a discard out of the next exchange."""
    if isinstance(command, cmd.Discard | cmd.Declare) and seen.seq is not None:
        unseen = public_events_since(unit.service, writer.found, seen.seq)
        if any(isinstance(event, _NEW_QUESTION) for event in unseen):
            raise Conflict("moved_on", "the match has moved on since this was tapped")


def _check_not_noted(
    unit: UnitOfWork, writer: MatchWriter, command: cmd.Command, seen: Seen
) -> None:
    """Refuse stones that another phone has noted just now, or unseen by this one."""
    if not isinstance(command, cmd.Stones) or seen.since is None:
        return
    match, same = writer.found.match, ev.StonesTallied(command.side, command.stones)
    if match.last_step is None or match.last_step.seq <= seen.since:
        return
    for tap in latest_taps(unit.service, writer.found, unit.context.actor):
        if tap.ended_game or not tap.seqs or tap.seqs[0] <= seen.since:
            return
        unseen = tap.seqs[0] > (seen.seq or 0)
        just_now = unit.now - datetime.fromisoformat(tap.at) <= MOMENTS
        if tap.event == same and (unseen or just_now) and set(tap.seqs).isdisjoint(seen.known):
            raise Conflict(
                "noted_already", "another phone has noted the same stones", twin=tap.seqs[0]
            )


def _take_back(unit: UnitOfWork, writer: MatchWriter, undo: CommandRequest, seen: Seen) -> None:
    """Undo the very tap that was meant. Others of its kind are lifted off it and put back."""
    taps = all_taps(unit.service, writer.found, unit.context.actor)
    place = next((place for place, tap in enumerate(taps) if _is_meant(tap, seen)), None)
    if place is None:
        raise Conflict("moved_on", "that tap can no longer be undone, or has been already")
    meant = taps[place]
    # A signal noted after a move goes with that move.
    later = [tap for tap in taps[:place] if tap.seqs or not meant.seqs]
    alike = (tap.event for tap in reversed(later) if type(tap.event) is type(meant.event))
    again = [command for event in alike if (command := _noted_again(event))]
    in_one_game = not any(tap.ended_game for tap in (meant, *later))
    if later and not (len(again) == len(later) and in_one_game):
        raise Conflict("moved_on", "play has gone on since that tap, so it was not undone")
    for _ in range(sum(tap.steps for tap in taps[: place + 1])):
        apply_command(unit, writer, undo)
    for command in again:
        apply_command(unit, writer, CommandRequest(command=command))


def _noted_again(event: ev.Event) -> cmd.Command | None:
    """The command that puts a tap back, if it does not depend on the taps before it."""
    if isinstance(event, ev.StonesTallied):
        return cmd.Stones(event.side, event.stones)
    if isinstance(event, ev.SignalMade):
        return cmd.Signal(seat=event.seat, gesture=event.gesture, seen_by=event.seen_by)
    return None


def _is_meant(tap: StandingTap, seen: Seen) -> bool:
    return seen.undoes in tap.seqs or (not tap.seqs and tap.at == seen.signal)


def _spelled_out(command: cmd.Command, match: Match) -> list[cmd.Command]:
    """A scribe's mus or pass that names no seat is everyone's who has yet to speak.

    Without contact, the phone cannot know who they are.
    """
    waiting = match.deal.waiting if match.deal and match.mode == "scribed" else ()
    if isinstance(command, cmd.Mus | cmd.Pass) and command.seat == cmd.NO_SEAT and waiting:
        return [replace(command, seat=seat) for seat in waiting]
    return [command]


def _reseated(command: cmd.Command, match: Match, seating: Sequence[str]) -> cmd.Command:
    """Keep a command with the players that it named, if they have changed chairs since."""
    now = [player.id for player in match.players]
    if now == list(seating) or sorted(now) != sorted(seating):
        return command
    seat_now = {seat: now.index(player) for seat, player in enumerate(seating)}
    if isinstance(command, cmd.Signal) and command.seen_by:
        command = replace(command, seen_by=tuple(seat_now[seat] for seat in command.seen_by))
    if isinstance(command, cmd.Move):
        return replace(command, seat=seat_now.get(command.seat, command.seat))
    if isinstance(command, cmd.Deal | cmd.Show) and command.hands:
        hands = command.hands
        return replace(command, hands=tuple(hands[seating.index(now[seat])] for seat in SEATS))
    return command
