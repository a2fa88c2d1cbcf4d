"""What has become of each pair in a stage: still in, through or out, and by which match."""

from collections import defaultdict
from functools import cached_property
from typing import Literal

from msgspec import Struct

from mus.tournament.fixture import Fixture
from mus.tournament.formats import format_of
from mus.tournament.intake import sent_on, share
from mus.tournament.links import links_from
from mus.tournament.play import StagePlay, winner_of
from mus.tournament.standings.rows import Row, annulled
from mus.tournament.standings.ties import in_doubt

Fate = Literal["in", "waiting", "through", "out", "winner", "withdrawn", "disqualified"]
Ending = Literal["won", "lost", "absent", "missed", "draw_kept"]


class LastRound(Struct, frozen=True):
    """Where a pair's run in an elimination or in ceros ended, and how."""

    round: int
    slot: str | None
    match: str | None
    how: Ending


class Fates:
    """The fates in one stage, given the rows of all its groups."""

    def __init__(self, play: StagePlay, groups: list[list[Row]]) -> None:
        self._play, self._groups, self._format = play, groups, format_of(play)
        state = play.state
        self._links = links_from(state.stages, play.number)
        self._to_draw = [link for link in self._links if link.target not in state.drawn]
        self._over = self._format.is_over(play)
        self.ties = self._format.ties(play)
        self._in_doubt = in_doubt(self.ties)
        self.next_stages = sent_on(state, play.number, state.followers(play.number))

    def fate(self, row: Row) -> Fate:
        pair = self._play.state.pairs[row.pair]
        if (row.still_in and not pair.withdrawn) or self._has_live_match(row.pair):
            return "in"
        if row.pair in self.next_stages:
            return "through"
        if pair.disqualified:
            return "disqualified"
        if self._has_won(row) and not self._due.get(row.pair):
            return "winner"
        if pair.withdrawn:
            return "withdrawn"
        if row.pair in self._in_doubt:
            return "waiting"
        if row.pair in self._due:
            return "through" if self._due[row.pair] else "out"
        if row.decided_by == "round_of_exit":
            return "waiting" if self._may_yet_go_on(row) else "out"
        return "out" if self._over else "in"

    def last_round(self, row: Row) -> LastRound | None:
        if row.decided_by != "round_of_exit" or row.still_in or row.measure == 0:
            return None
        own = (f for f in self._fixtures[row.pair] if row.measure in (None, f.round))
        if last := max(own, key=lambda fixture: fixture.round, default=None):
            return LastRound(last.round, last.slot, last.id, _ending(last, row.pair))
        for number, round_ in enumerate(self._play.draw.rounds, 1):
            if number == row.measure and row.pair in round_.missed:
                return LastRound(number, None, None, "missed")
        return None

    def has_kept_draw(self, row: Row) -> bool:
        """Whether the bracket goes against the result of one of the pair's matches."""
        own = self._fixtures[row.pair] if self._format.follows_results else ()
        return any(fixture.draw_kept for fixture in own)

    def _has_live_match(self, pair: str) -> bool:
        turns = self._play.state.hall.turns.get(pair, ())
        return any(turn.stage == self._play.number for turn in turns)

    def _has_won(self, row: Row) -> bool:
        sends_on = self._play.stage.qualifiers or self._play.stage.qualifiers_total
        top = self._groups[:1] if self._format.groups_are_ranked else self._groups
        if row.rank != 1 or len(top) > 1 or sends_on or row not in top[0]:
            return False
        if row.decided_by == "round_of_exit":
            return not row.still_in and row.measure is None
        return self._over and row.decided_by != "annulled"

    def _may_yet_go_on(self, row: Row) -> bool:
        """Places are known at the end. So is the cut of ceros, which its last losers fill up."""
        if self._over:
            return False
        if any(link.take is None for link in self._to_draw):
            return True
        if self._format.follows_results:
            return False
        play, left = self._play, row.measure or 0
        rest = (link for link in self._links if link.take == "rest")
        fewest_left = self._still_in - play.state.drawn[play.number].undecided
        borderline = row.measure == len(play.draw.rounds)
        return any(left <= (link.until_round or left) for link in rest) or (
            borderline and fewest_left < (play.stage.qualifiers or 0)
        )

    @cached_property
    def _still_in(self) -> int:
        return sum(row.still_in for row in self._groups[0])

    @cached_property
    def _due(self) -> dict[str, bool]:
        """The pairs whose side of the cut is certain, and whether a stage to come takes them."""
        play, due = self._play, {}
        if self._to_draw and all(link.take for link in self._to_draw):
            cut = self._format.cut(play, annulled(play).union(play.departed))
            due = {each.pair: False for each in (*cut.qualifiers, *cut.rest)}
        return due | {e.pair: True for link in self._to_draw for e in share(play, link).entrants}

    @cached_property
    def _fixtures(self) -> dict[str, list[Fixture]]:
        fixtures = defaultdict(list)
        for fixture in self._play.fixtures:
            for pair in fixture.pairs:
                fixtures[pair].append(fixture)
        return fixtures


def _ending(fixture: Fixture, pair: str) -> Ending:
    outcome = fixture.outcome
    won = outcome is not None and winner_of(fixture, outcome) == pair
    if fixture.kept and (outcome is None or won != (winner_of(fixture, fixture.kept) == pair)):
        return "draw_kept"
    if outcome and fixture.pairs.index(pair) in outcome.absent:
        return "absent"
    return "won" if won else "lost"
