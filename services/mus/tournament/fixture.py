"""A match as its tournament's events leave it."""

from typing import Literal

from msgspec import Struct

from mus.rules.events import Player
from mus.rules.outcome import Outcome
from mus.rules.ruleset import Ruleset
from mus.rules.state import Relief


class Fixture(Struct, frozen=True, gc=False):
    """The tournament's record of one match."""

    id: str
    number: int
    stage: int
    slot: str
    group: int | None
    round: int
    pairs: tuple[str, str]
    rules: Ruleset
    status: Literal["scheduled", "playing", "finished", "settled", "void"] = "scheduled"
    table: int | None = None
    """Where it is being played or, once it is over, where it was."""

    scheduled_at: str | None = None
    booked_table: int | None = None
    """The table that it is to be called to when its date comes."""

    called_by_hand: bool = False
    """The organiser gave it its table, so the lapse of its date does not take that away."""

    proposals: tuple[str | None, str | None] = (None, None)
    """The date that each side has proposed."""

    date_agreed: bool = False
    """Whether its pairs have ever agreed on a date."""

    calendar_revision: int = 0
    """How often its entry in a calendar has changed."""

    lineup: tuple[Player, ...] | None = None
    """Who played, by seat; fixed by the first move."""

    reliefs: tuple[Relief, ...] = ()
    """The changes of player since then."""

    reliefs_in_play: int = 0
    """How many of them it had when it last ended. Those after that came with reopening it."""

    billed: tuple[Player, ...] | None = None
    """Who was to play a match that was forfeited, once one of them has been replaced."""

    reports: tuple[Outcome | None, Outcome | None] = (None, None)
    """What each side says the result was."""

    lone_report: Outcome | None = None
    """The report that counted on one pair's word, until the organiser upholds it."""

    provisional: Outcome | None = None
    """An outcome that waits to be settled."""

    outcome: Outcome | None = None
    """The outcome that counts."""

    kept: Outcome | None = None
    """An outcome since corrected, which the bracket still follows."""

    forfeited: bool = False
    corrections: int = 0
    settled_revision: int = 0
    final_hash: str | None = None

    @property
    def live(self) -> bool:
        return self.status in ("scheduled", "playing")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "settled")

    @property
    def begun(self) -> bool:
        """Whether anyone has played: a walkover that follows from a withdrawal is no play."""
        return self.lineup is not None or self.reports != (None, None)

    @property
    def unplayed(self) -> bool:
        return self.status == "scheduled" and not self.begun

    @property
    def listed_table(self) -> int | None:
        """Where it is, was, or is booked to be."""
        return self.table or self.booked_table

    @property
    def booked(self) -> bool:
        return self.booked_table is not None and self.live

    @property
    def called_off(self) -> bool:
        """Whether it is void or a walkover."""
        outcome = self.outcome or self.provisional
        return self.status == "void" or bool(outcome and outcome.absent)

    @property
    def draw_kept(self) -> bool:
        """Whether the bracket follows another winner than the result has."""
        return self.kept is not None and (
            not self.outcome or self.outcome.winner != self.kept.winner
        )

    def seats(self, player: str) -> bool:
        return self.status == "playing" and any(each.id == player for each in self.lineup or ())

    @property
    def agreed(self) -> Outcome | None:
        """The result that both pairs reported; one of them may have left out the stones."""
        first, second = self.reports
        if first is None or second is None:
            return None
        return first if first.bears_out(second) else second if second.bears_out(first) else None

    @property
    def open_to_objection(self) -> bool:
        """Whether its result rests on one pair's report, which the other has not confirmed."""
        lone = self.lone_report
        if lone is None or not self.over or lone != (self.outcome or self.provisional):
            return False
        return not all(report and report.agrees_with(lone) for report in self.reports)

    @property
    def disputed(self) -> bool:
        """Whether the reports differ from each other, or one of them from a result that counts."""
        if (lone := self.lone_report) and self.open_to_objection:
            return any(report and not report.agrees_with(lone) for report in self.reports)
        return self.live and None not in self.reports and self.agreed is None
