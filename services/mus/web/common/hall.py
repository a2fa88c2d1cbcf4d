"""The room just now: who is playing where, who is waiting, and what needs the organiser.

It is read from the state's indexes, and gives matches by id: a page builds only those it shows.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import heapify, heappop, heappush, merge
from itertools import chain, groupby, islice

from msgspec.structs import replace

from mus.app.core.slices import sliced
from mus.tournament.diary import due_matches, has_undated, waits_for_date
from mus.tournament.indexes import Turn
from mus.web.common.match_cards import MatchCard
from mus.web.common.tournament_page import TournamentPage

LATEST = 8


class Room:
    def __init__(self, page: TournamentPage) -> None:
        self._page = page
        self._state = page.state
        self._turns = dict(page.state.hall.turns.items())
        on = self._engaged()
        self.busy = {pair for match in on for pair in self._state.fixtures[match].pairs}
        self.on = on if self._state.tables else [*on, *self._pair_off()]
        """Being played or called, by table; without tables, also those whose pairs are free."""

        self._on = set(self.on)

    @property
    def waiting_count(self) -> int:
        return sum(map(len, self._turns.values())) // 2 - len(self.on)

    def waiting(self, places: range) -> list[MatchCard]:
        """The matches at these places of the queue."""
        queue = self._queue(self._turns)
        return self.cards(turn.match for turn in islice(queue, places.start, places.stop))

    def up_next(self, count: int) -> list[MatchCard]:
        """The first of the waiting matches, those whose pairs are both free before the others."""
        ready = (t for t in self._queue(self.free_pairs) if self.busy.isdisjoint(t.pairs))
        others = (t for t in self._queue(self._turns) if not self.busy.isdisjoint(t.pairs))
        return self.cards(turn.match for turn in islice(chain(ready, others), count))

    @cached_property
    def next_for_both(self) -> list[Turn]:
        """The waiting matches that neither pair has an earlier one than."""
        firsts = self._first_waiting
        both = (t for p, t in firsts.items() if p == t.pairs[0] and firsts[t.pairs[1]] == t)
        return sorted(both, key=self._order)

    @cached_property
    def free_pairs(self) -> list[str]:
        """Those with a match waiting, and none on."""
        free = {pair: turn for pair, turn in self._first_waiting.items() if pair not in self.busy}
        return sorted(free, key=lambda p: (self._order(free[p]), free[p].pairs.index(p)))

    @property
    def free_tables(self) -> list[int]:
        taken = set(self._state.hall.seated)
        return [table for table in range(1, self._state.tables + 1) if table not in taken]

    @cached_property
    def reported(self) -> list[str]:
        """Those whose reports wait for a word or a decision, the disputed ones first."""
        fixtures = map(self._state.fixture, self._state.schedule.reported)
        in_order = sorted(fixtures, key=lambda f: (not f.disputed, f.stage, f.round, f.number))
        return [fixture.id for fixture in in_order]

    @cached_property
    def latest(self) -> list[str]:
        """The results that came in last, newest first, so that one just mistyped is at the top."""
        state = self._state
        found = [match for match in state.schedule.latest if state.fixtures[match].over][:LATEST]
        decided = sum(len(stage.matches) - stage.undecided for stage in state.drawn.values())
        if missing := max(0, min(LATEST, decided) - len(found)):
            # The last results were voided, as when a draw is taken back.
            rounds = reversed(self._page.rounds.values())
            earlier = sliced(match for each in rounds for match in reversed([*each]))
            found += islice(
                (m for m in earlier if state.fixtures[m].over and m not in found), missing
            )
        return found

    def cards(self, matches: Iterable[str]) -> list[MatchCard]:
        """The matches' cards, with those that wait marked so."""
        return [self._marked(card) for card in self._page.cards(matches)]

    def _marked(self, card: MatchCard) -> MatchCard:
        if card.over or card.id in self._on:
            return card
        return replace(card, waiting=True, ready=self.busy.isdisjoint(card.pairs))

    def _order(self, turn: Turn) -> tuple[int, int, int]:
        stage = self._state.fixtures[turn.match].stage if len(self._state.drawn) > 1 else 1
        return stage, turn.round, turn.number

    def _engaged(self) -> list[str]:
        ids = set(chain.from_iterable(self._state.hall.engaged.values()))
        fixtures = map(self._state.fixture, ids)
        by_table = sorted(
            fixtures, key=lambda f: (not f.table, f.table, f.stage, f.round, f.number)
        )
        return [fixture.id for fixture in by_table]

    def _pair_off(self) -> Iterator[str]:
        """Give each free pair its first match that waits for no date, and mark both as busy."""
        for fixture in due_matches(self._state):
            if self.busy.isdisjoint(fixture.pairs):
                self.busy.update(fixture.pairs)
                yield fixture.id
        if not has_undated(self._state):
            return
        heap = [(self._order(turns[0]), pair, 0) for pair, turns in self._turns.items()]
        heapify(heap)
        for _, pair, at in sliced(iter(lambda: heappop(heap) if heap else None, None)):
            if pair in self.busy:
                continue
            turns = self._turns[pair]
            turn = turns[at]
            if self.busy.isdisjoint(turn.pairs) and not self.waits_for_date(turn):
                self.busy.update(turn.pairs)
                yield turn.match
            elif at + 1 < len(turns):
                heappush(heap, (self._order(turns[at + 1]), pair, at + 1))

    def waits_for_date(self, turn: Turn) -> bool:
        return waits_for_date(self._state, self._state.fixtures[turn.match])

    @cached_property
    def _first_waiting(self) -> dict[str, Turn]:
        firsts = {}
        for pair, turns in self._turns.items():
            for turn in turns:
                if turn.match not in self._on:
                    firsts[pair] = turn
                    break
        return firsts

    def _queue(self, pairs: Iterable[str]) -> Iterator[Turn]:
        """The waiting matches of these pairs, in order of play."""
        turns = merge(*(self._turns[pair] for pair in pairs), key=self._order)
        return (turn for turn, _ in sliced(groupby(turns)) if turn.match not in self._on)
