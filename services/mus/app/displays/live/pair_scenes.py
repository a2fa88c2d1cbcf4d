"""Tell each pair's page when something that it shows has changed, and at no other time.

All pairs of a tournament share one topic, so a result is loaded once, and not once a pair.
"""

from collections import defaultdict
from functools import cache

import msgspec
from msgspec.structs import replace

from mus.app.access.roles import may_read
from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, find_tournament
from mus.app.core.stored_match import StoredMatch
from mus.app.displays.fanout.follower import Listener
from mus.app.displays.fanout.frames import Frame, stale_frame
from mus.app.displays.fanout.topic import Scene
from mus.app.tournaments.documents import tagged_document
from mus.rules.views.score import awards_of, score_of_match
from mus.tournament.state import Tournament
from mus.tournament.views.byes import RoundOff, rounds_off
from mus.tournament.views.clocks import match_clock
from mus.tournament.views.standings import StandingsRow, StandingsView

PAUSE_SECONDS = 0.5


class PairScenes:
    """Loads the topic's scenes, and keeps from one to the next whatever has not changed."""

    def __init__(self, context: RequestContext, tournament_id: str) -> None:
        self._context = context
        self._id = tournament_id
        self._paths: _Paths | None = None
        self._places: _Places | None = None
        self._frames: dict[str, tuple[object, Frame]] = {}

    def load(self) -> Scene:
        service = self._context.service
        tournament = find_tournament(service, self._id).now
        if self._paths is None or self._paths.tournament is not tournament:
            self._paths = _Paths(tournament)
        standings = tagged_document(self._context, self._id, "standings")
        if self._places is None or self._places.tag != standings.tag:
            self._places = _Places(standings.tag, standings.read())
        paths, places = self._paths, self._places
        playing = service.matches.several(paths.playing)

        @cache
        def frame_of(pair: str) -> Frame:
            coming = [each.id for each in paths.fixtures(pair) if each.live]
            own = (FoundMatch(playing[each], tournament) for each in coming if each in playing)
            now = [_in_play(found.stored) for found in own] if coming else places.of(pair)
            return self._frame(pair, (paths.of(pair), now))

        def frame_for(listener: Listener) -> Frame | None:
            allowed = may_read(listener.grant, self._id, private=tournament.private)
            return frame_of(listener.pair) if allowed and listener.pair else None

        versions = {match: snapshot.version for match, snapshot in playing.items()}
        return Scene(
            frame_for,
            versions | {self._id: tournament.seq},
            read_models=self._id,
            pause_seconds=PAUSE_SECONDS,
        )

    def _frame(self, pair: str, shown: object) -> Frame:
        # Comparing is far cheaper than encoding: what has not changed is the same object.
        if pair not in self._frames or self._frames[pair][0] != shown:
            self._frames[pair] = shown, stale_frame(shown)
        return self._frames[pair][1]


class _Paths:
    """Each pair's matches and byes, in one state of the tournament."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.playing = [fixture.id for fixture in tournament.playing]
        self.fixtures = cache(tournament.path)
        self.of = cache(self._of)
        self._rounds_off: dict[str, list[tuple[RoundOff, int]]] = defaultdict(list)
        for off in rounds_off(tournament):
            rounds_drawn = len(tournament.drawn[off.stage].draw.rounds)
            self._rounds_off[off.pair].append((off, rounds_drawn))

    def _of(self, pair: str) -> object:
        state, fixtures = self.tournament, self.fixtures(pair)
        named = sorted({pair, *(each for fixture in fixtures for each in fixture.pairs)})
        return (
            (state.name, state.status, state.tables, state.stages, state.erasures),
            (sorted(state.drawn), state.redraws, state.reporting, state.timezone, state.private),
            state.awaits_seed,
            [state.pairs[each] for each in named],
            fixtures,
            [clock for each in fixtures if (clock := match_clock(state, each))],
            self._rounds_off[pair],
        )


class _Places:
    """Each pair's rows of the standings, which its page shows while it has no match to come."""

    def __init__(self, tag: str, document: bytes) -> None:
        standings = msgspec.json.decode(document, type=StandingsView)
        self.tag = tag
        self._rows = standings.by_pair
        self._final = {ranked.pair: ranked.rank for ranked in standings.final}

    def of(self, pair: str) -> object:
        rows = {stage: _as_shown(row) for stage, (_, row) in self._rows[pair].items()}
        return rows, self._final.get(pair)


def _as_shown(row: StandingsRow) -> object:
    """A row without the figures that other pairs' results move, unless the page gives them."""
    return replace(row, rank=0, among=0, measure=None), row.measure is None


def _in_play(stored: StoredMatch) -> object:
    match, signed = stored.match, stored.milestone and stored.milestone.head
    score, dealer = score_of_match(match), match.dealer
    seats = dealer and (dealer.claimed, dealer.commitment)
    return match.status, match.mode, seats, score.stones, score.vaca_games, awards_of(match), signed
