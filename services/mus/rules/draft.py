"""The events of one command, gathered as the match moves on under them."""

from mus.rules.events import Event
from mus.rules.evolve import evolve
from mus.rules.state import Deal, Match


class Draft:
    __slots__ = ("events", "rules", "state")

    def __init__(self, state: Match) -> None:
        self.state = state
        self.rules = state.rules
        self.events: list[Event] = []

    @property
    def deal(self) -> Deal:
        return self.state.current_deal

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)
