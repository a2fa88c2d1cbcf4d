"""Check that no pair made a result count on its own word, unless its tournament allowed that."""

from collections import defaultdict

from mus.audit.chain import Record
from mus.audit.reading import Fault
from mus.rules import events as match_events
from mus.rules.state import Match
from mus.tournament import events as e
from mus.tournament.state import Tournament


class ReportCheck:
    """Only a pair reports, so the actor of a report is a pair's token wherever else it occurs."""

    def __init__(self) -> None:
        self._pairs: set[str] = set()
        self._alone: dict[str, set[tuple[str, str]]] = defaultdict(set)
        """By match: who made a report that counted alone, and when."""

    def follow(self, record: Record, event: e.Event, after: Tournament) -> None:
        """Take the tournament's next event. The replay has held each report to its settings."""
        if isinstance(event, e.ResultReported):
            self._pairs.add(record.actor)
            if event.alone:
                self._alone[event.match].add((record.actor, record.at))
        elif isinstance(event, e.FixtureFinished) and record.actor in self._pairs:
            fixture = after.fixtures[event.match]
            if None in fixture.reports and event.outcome != fixture.lone_report:
                cause = "counts one pair's report, which needed the other's too"
                raise Fault(cause, record.stream, record.version)

    def check(self, record: Record, event: match_events.Event, after: Match) -> None:
        """Take an event of a match, once the whole tournament has been followed."""
        entered = isinstance(event, match_events.ResultEntered)
        if entered and after.mode and (record.actor, record.at) in self._alone[record.stream]:
            cause = "ends a match that was being recorded on one pair's report"
            raise Fault(cause, record.stream, record.version)
