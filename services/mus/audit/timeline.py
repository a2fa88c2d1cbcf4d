"""Place a match's events among its tournament's, and notice where time runs backwards.

Order comes from the chains and never from the clock, which a forger sets.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from mus.audit.bundle import refs_in
from mus.audit.chain import Record
from mus.audit.faults import Remark
from mus.audit.histories import CheckedMatch, TournamentStep
from mus.tournament import events as t

NEVER = 2**63
"""Later than any event of a tournament."""

JITTER = timedelta(seconds=1)
"""Requests that race are stored a little out of the order of their times."""


class Timeline:
    def __init__(self) -> None:
        self._of_match: dict[str, list[tuple[Record, t.Event]]] = defaultdict(list)
        self._names: dict[str, list[tuple[int, str | None]]] = defaultdict(list)
        self._pair_of: dict[str, set[str]] = defaultdict(set)
        """By the `ref` of a pair's name, its club's or a player's."""

    def follow(self, step: TournamentStep) -> None:
        record, event = step.record, step.event
        if isinstance(match := getattr(event, "match", None), str):
            self._of_match[match].append((record, event))
        if isinstance(event, t.PairEntered | t.PairAmended | t.PlayerReplaced):
            self._names[event.pair].append((record.version, step.after.pairs[event.pair].name))
            for ref in refs_in(record.body):
                self._pair_of[ref].add(event.pair)

    def has_begun(self, match: str) -> bool:
        events = (event for _, event in self._of_match[match])
        return any(isinstance(each, t.FixtureBegun | t.FixtureForfeited) for each in events)

    def reached(self, match: CheckedMatch, index: int) -> int:
        """The tournament's latest version that this event of the match is known not to precede."""
        own, outcome = match.records[index], match.states[index].outcome
        told = self._of_match[match.stream]
        for record, event in told:
            same_request = (record.at, record.actor) == (own.at, own.actor)
            tells = same_request and not isinstance(event, t.ResultReported | t.FixtureBegun)
            settles = isinstance(event, t.FixtureSettled) and event.final_hash == own.hash.hex()
            if settles or (tells and outcome and getattr(event, "outcome", None) == outcome):
                return record.version
        begun = (record.version for record, event in told if isinstance(event, t.FixtureBegun))
        return next(begun, told[0][0].version if told else 0)

    def sealed(self, match: CheckedMatch, index: int) -> int:
        """The tournament's first version that holds a hash over this event of the match."""
        later = {record.hash.hex() for record in match.records[index:]}
        for record, event in self._of_match[match.stream]:
            if isinstance(event, t.FixtureSettled) and event.final_hash in later:
                return record.version
        return NEVER

    def names_since(self, pair: str, version: int) -> list[str | None]:
        """The name that the pair had at this version, and each that it has had since."""
        earlier = [name for since, name in self._names[pair] if since <= version]
        return earlier[-1:] + [name for since, name in self._names[pair] if since > version]

    def pairs_named(self, refs: Collection[str]) -> set[str]:
        return {pair for ref in refs for pair in self._pair_of.get(ref, ())}

    def steps_back(self, match: CheckedMatch) -> Iterator[Remark]:
        """Within the match, from its draw to its first event, and to each settlement."""
        by_hash = {record.hash.hex(): record for record in match.records}
        told = self._of_match[match.stream]
        yield from steps_back([*(record for record, _ in told[:1]), *match.records])
        for record, event in told:
            if isinstance(event, t.FixtureSettled):
                yield from steps_back([by_hash[event.final_hash], record])


def steps_back(records: Collection[Record]) -> Iterator[Remark]:
    for earlier, later in pairwise(records):
        if later.at < earlier.at:
            back = datetime.fromisoformat(earlier.at) - datetime.fromisoformat(later.at)
            if back > JITTER:
                yield Remark.of(
                    "time_ran_backwards",
                    "time runs backwards by {seconds} s, from event {earlier_version} of"
                    " {earlier_stream} to event {version} of {stream}",
                    seconds=round(back.total_seconds()),
                    stream=later.stream,
                    version=later.version,
                    earlier_stream=earlier.stream,
                    earlier_version=earlier.version,
                )
