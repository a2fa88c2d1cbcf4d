"""Where a match stands, for a command to say what its maker was looking at."""

from collections.abc import Iterator

from msgspec import Struct

from mus.rules import commands as cmd
from mus.rules.refusal import Conflict
from mus.rules.review import game_number
from mus.rules.state import Match, Step


class Guards(Struct, frozen=True):
    """A place in a match. Whatever is None is not checked."""

    game: int | None = None
    deal: int | None = None
    """Counted over the match. Between two deals, it is the next."""

    undoes: int | None = None
    """The `seq` of the command that an undo takes back. Never a signal's, which is secret."""


def guards_of(state: Match) -> Guards:
    """The values that a command made now should carry."""
    undoes = next((step.seq for step in steps_of(state) if not step.hidden), None)
    return Guards(_game(state), None if state.mode == "tally" else _deal(state), undoes)


def steps_of(state: Match) -> Iterator[Step]:
    """The steps that can be undone, from the latest back."""
    step = state.last_step
    while step:
        yield step
        step = step.before.last_step


def check_guards(state: Match, command: cmd.Command, seen: Guards) -> None:
    """Refuse a command that was made for another game or deal, or to undo another command."""
    placed = seen.game is not None or seen.deal is not None
    if placed and state.outcome and not isinstance(command, cmd.Undo | cmd.Rule):
        raise Conflict("moved_on", "the match is over")
    if seen.game is not None and seen.game != (game := _game(state)):
        raise Conflict(
            "moved_on",
            "this was meant for game {seen}, but the match is in game {game}",
            seen=seen.game,
            game=game,
        )
    if seen.deal is not None and seen.deal != (deal := _deal(state)):
        raise Conflict(
            "moved_on",
            "this was meant for deal {seen}, but the match is at deal {deal}",
            seen=seen.deal,
            deal=deal,
        )
    if seen.undoes is not None and seen.undoes != (undoes := guards_of(state).undoes):
        raise Conflict(
            "moved_on",
            "event {seen} is not the last move that stands",
            seen=seen.undoes,
            undoes=undoes,
        )


def _game(state: Match) -> int:
    """The game in play or, once the match is over, the last one."""
    return max(game_number(state) - (state.outcome is not None), 1)


def _deal(state: Match) -> int:
    return max(state.deals + (state.deal is None and state.outcome is None), 1)
