"""A tournament as its pages show it. Each part is read when a template first asks for it."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from itertools import chain
from typing import Literal, TypeVar

import msgspec
from flask import render_template
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.read_models import DocumentName, LiveScore
from mus.app.tournaments.documents import tagged_document
from mus.app.tournaments.live_scores import scores_in_play
from mus.app.tournaments.queries import readable_tournament
from mus.store.read_models import Document
from mus.tournament.formats import stage_format
from mus.tournament.formats.base import Format
from mus.tournament.views.bracket import BracketView
from mus.tournament.views.byes import RoundOff, rounds_off
from mus.tournament.views.fixtures import FixtureView, fixture_view
from mus.tournament.views.overview import tournament_view
from mus.tournament.views.pairs import PairView, pair_view
from mus.tournament.views.standings import StandingsView
from mus.web.common import titles
from mus.web.common.match_cards import MatchCard, match_card

ReadModelName = Literal["live", DocumentName]
"""What a worker may change while the tournament's own history stays the same."""

ByStage = TypeVar("ByStage", BracketView, StandingsView)


class TournamentPage:
    """Making one checks that the caller may read the tournament. Templates know it as `page`."""

    def __init__(self, context: RequestContext, tournament_id: str, at: int | None = None) -> None:
        self.context = context
        self.at = at
        self.state = readable_tournament(context, tournament_id, at)
        self.models_read: set[ReadModelName] = set()
        self._read = names_in(context.service, self.state)
        self._documents: dict[DocumentName, Document] = {}

    def render(self, template: str, **more: object) -> str:
        tournament = tournament_view(self.state, self._read)
        return render_template(template, page=self, tournament=tournament, **more)

    def tag(self, model: ReadModelName) -> Hashable:
        """A value that changes whenever what a page shows of the read model does."""
        if model != "live":
            return self._document(model).tag
        scores = self._live.items()
        return frozenset((match, s.score, s.vaca_games, s.stones, s.awards) for match, s in scores)

    @cached_property
    def pairs(self) -> dict[str, PairView]:
        return {p.id: pair_view(self.state, p.id, self._read) for p in self.state.listed_pairs}

    @cached_property
    def removed_pairs(self) -> list[PairView]:
        return [self.pair(pair.id) for pair in self.state.pairs.values() if pair.removal]

    @cached_property
    def matches(self) -> dict[str, MatchCard]:
        """Every match, void ones too, in the order in which they were drawn."""
        live = {} if self.at else self._live
        views = (fixture_view(self.state, f, self._read) for f in self.state.fixtures.values())
        return {view.id: self.card(view, live.get(view.id)) for view in views}

    @cached_property
    def standing_matches(self) -> list[MatchCard]:
        """The matches that are not void."""
        return [match for match in self.matches.values() if match.status != "void"]

    @cached_property
    def rounds(self) -> dict[tuple[int, int], list[MatchCard]]:
        """The matches by stage and round."""
        rounds = defaultdict(list)
        for match in self.standing_matches:
            rounds[match.stage, match.round].append(match)
        return dict(sorted(rounds.items()))

    @cached_property
    def paths(self) -> dict[str, list[MatchCard]]:
        """Each pair's matches, in order of play."""
        paths: dict[str, list[MatchCard]] = {pair: [] for pair in self.state.pairs}
        for matches in self.rounds.values():
            for match in matches:
                for pair in match.pairs:
                    paths[pair].append(match)
        return paths

    @cached_property
    def rounds_off(self) -> dict[str, list[RoundOff]]:
        """Each pair's byes, and the rounds that it missed."""
        by_pair: dict[str, list[RoundOff]] = {pair: [] for pair in self.state.pairs}
        for off in rounds_off(self.state):
            by_pair[off.pair].append(off)
        return by_pair

    @cached_property
    def byes(self) -> dict[tuple[int, int], list[str]]:
        """The names of the pairs that have a bye, by stage and round."""
        byes = defaultdict(list)
        for off in chain.from_iterable(self.rounds_off.values()):
            if not off.missed:
                byes[off.stage, off.round].append(self.pair(off.pair).name)
        return dict(byes)

    @cached_property
    def bracket(self) -> BracketView:
        return self._decoded("bracket", BracketView)

    @cached_property
    def standings(self) -> StandingsView:
        return self._decoded("standings", StandingsView)

    def pair(self, pair_id: str) -> PairView:
        """Any pair, also one that was removed: the history and old links still name those."""
        return self.pairs.get(pair_id) or pair_view(self.state, pair_id, self._read)

    def format(self, stage: int) -> Format:
        return stage_format(self.state, stage)

    def stage_title(self, stage: int) -> str:
        return titles.stage_title(self.state, stage)

    def round_title(self, stage: int, number: int, slot: str = "") -> str:
        return titles.round_title(self.state, stage, number, slot)

    def slot_code(self, stage: int, slot: str) -> str:
        return titles.slot_code(self.state, stage, slot)

    def card(self, fixture: FixtureView, live: LiveScore | None = None) -> MatchCard:
        return match_card(fixture, titles.match_title(self.state, fixture), live)

    @cached_property
    def _live(self) -> dict[str, LiveScore]:
        self.models_read.add("live")
        return scores_in_play(self.context.service, self.state)

    def _document(self, name: DocumentName) -> Document:
        if name not in self._documents:
            self._documents[name] = tagged_document(self.context, self.state.id, name, self.at)
            self.models_read.add(name)
        return self._documents[name]

    def _decoded(self, name: DocumentName, kind: type[ByStage]) -> ByStage:
        view = msgspec.json.decode(self._document(name).body, type=kind)
        # A worker may not have heard yet that a stage was removed.
        return replace(view, stages=view.stages[: len(self.state.stages)])
