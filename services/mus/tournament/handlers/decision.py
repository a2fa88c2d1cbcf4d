"""A decision in the making: its events so far, and the state that they lead to."""

from collections.abc import Sequence

from mus.rules.text import TextRef
from mus.tournament.events import Event
from mus.tournament.evolve import evolve
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


class Decision:
    def __init__(self, state: Tournament, history: Sequence[Event] = ()) -> None:
        self.before = state
        self.state = state
        self.events: list[Event] = []
        self.history = history
        """When a stored stream is being checked, all of it: its draws stand if they are fair."""

        self.keeping = False
        """Whether later matches stand, whatever a changed result implies."""

        self.reason: TextRef | None = None
        """Why any match is voided."""

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def restart(self) -> None:
        self.state, self.events = self.before, []

    def play(self, stage: int) -> StagePlay:
        return StagePlay.of(self.state, stage)

    @property
    def recorded_next(self) -> Event | None:
        return self.history[self.state.seq] if self.state.seq < len(self.history) else None
