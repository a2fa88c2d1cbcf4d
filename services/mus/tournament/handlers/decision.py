"""The events of one command so far, and the state that they lead to."""

from collections.abc import Sequence

from mus.rules.text import TextRef
from mus.tournament.events import Event, TableAssigned
from mus.tournament.evolve import evolve
from mus.tournament.limits import CEILING, Limits, today
from mus.tournament.links import dropouts_to
from mus.tournament.play import StagePlay
from mus.tournament.seating import why_impossible
from mus.tournament.state import Tournament


class BrokenConstraint(Exception):
    """A stored event holds something that no release could have decided."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


class Decision:
    """A command being decided. Given a stored `history`, it replays: choices are read from there.

    That is the versions, defaults and presets of a stage, the pairings of a round, and tables.
    """

    def __init__(self, state: Tournament, history: Sequence[Event] = ()) -> None:
        self.before = state
        self.state = state
        self.events: list[Event] = []
        self.replaying = bool(history)
        self._history = history
        self._on_record = self.replaying

        self.keeping = False
        """Whether later matches stand, whatever a changed result implies."""

        self.reason: TextRef | None = None
        """Why any match is voided."""

    def emit(self, event: Event) -> None:
        self._on_record = self._on_record and event == self.recorded_next
        self._apply(event)
        while self._on_record and isinstance(seating := self.recorded_next, TableAssigned):
            if cause := why_impossible(self.state, seating):
                raise BrokenConstraint(self.state.seq, cause)
            self._apply(seating)

    def _apply(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def restart(self) -> None:
        self.state, self.events, self._on_record = self.before, [], self.replaying

    def require(self, holds: bool, cause: str) -> None:
        """In a replay that agrees with the history so far, blame the command if this fails."""
        if self._on_record and not holds:
            raise BrokenConstraint(self.before.seq, cause)

    def play(self, stage: int) -> StagePlay:
        return StagePlay.of(self.state, stage)

    def may_have_changed(self, stage: int) -> bool:
        """Whether the command has touched the stage's draw or results, or who has withdrawn."""
        before, now = self.before, self.state
        touched = before.drawn.get(stage) is not now.drawn[stage]
        # Without a stage that follows, later withdrawals count in this one again.
        undrawn = len(now.drawn) < len(before.drawn)
        if touched or undrawn or before.withdrawn is not now.withdrawn:
            return True
        # A stage that takes dropouts cannot end before they have all come.
        return any(self.may_have_changed(link.source) for link in dropouts_to(now.stages, stage))

    @property
    def limits(self) -> Limits:
        return CEILING if self.replaying else today()

    @property
    def recorded_next(self) -> Event | None:
        """The history's next event, for as long as the replay agrees with the history."""
        more = self._on_record and self.state.seq < len(self._history)
        return self._history[self.state.seq] if more else None
