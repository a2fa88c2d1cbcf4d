"""A tournament as its pages show it. Each part is read when a template first asks for it."""

from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any, Literal

import msgspec
from flask import render_template

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.tournaments import documents, fixtures
from mus.app.tournaments.queries import readable_tournament
from mus.rules.text import Json
from mus.tournament.views import fixture_view, pair_view, tournament_view
from mus.web.common import titles
from mus.web.i18n.words import deciding

Source = Literal["live", documents.Name]
"""What may change while the tournament's own history does not."""

_SCORE = ("vacas", "games", "stones")


class TournamentPage:
    def __init__(self, context: RequestContext, tournament_id: str, at: int | None = None) -> None:
        self.context = context
        self.at = at
        self.state = readable_tournament(context, tournament_id, at)
        self._read = names_in(context.service, self.state)
        self._sources: dict[Source, bytes] = {}

    @property
    def sources_read(self) -> list[Source]:
        return list(self._sources)

    def tag(self, source: Source) -> Hashable:
        return hash(self._source(source))

    def render(self, template: str, **more: Any) -> str:
        tournament = tournament_view(self.state, self._read)
        return render_template(template, picture=self, tournament=tournament, **more)

    @cached_property
    def pairs(self) -> dict[str, Json]:
        return {pair: pair_view(self.state, pair, self._read) for pair in self.state.pairs}

    @cached_property
    def matches(self) -> dict[str, Json]:
        """Void ones too, in the order in which they were drawn."""
        live = {} if self.at else msgspec.json.decode(self._source("live"))
        views = (fixture_view(self.state, f, self._read) for f in self.state.fixtures.values())
        return {view["id"]: self.dress(view, live.get(view["id"])) for view in views}

    @cached_property
    def standing_matches(self) -> list[Json]:
        return [match for match in self.matches.values() if match["status"] != "void"]

    @cached_property
    def rounds(self) -> dict[tuple[int, int], list[Json]]:
        rounds = defaultdict(list)
        for match in self.standing_matches:
            rounds[match["stage"], match["round"]].append(match)
        return dict(sorted(rounds.items()))

    @cached_property
    def paths(self) -> dict[str, list[Json]]:
        paths: dict[str, list[Json]] = {pair: [] for pair in self.state.pairs}
        for matches in self.rounds.values():
            for match in matches:
                for pair in match["pairs"]:
                    paths[pair].append(match)
        return paths

    @cached_property
    def bracket(self) -> Json:
        return self._document("bracket")

    @cached_property
    def standings(self) -> Json:
        return self._document("standings")

    def stage_title(self, stage: int) -> str:
        return titles.stage_title(self.state, stage)

    def round_title(self, stage: int, number: int, slot: str = "") -> str:
        return titles.round_title(self.state, stage, number, slot)

    def dress(self, match: Json, live: Json | None = None) -> Json:
        """Add a title, and the `score` that decides: vacas if the match has them, else games."""
        match = match | {"title": titles.match_title(self.state, match), "stones": None}
        if live:
            running = {"score": live.get("vacas", live["games"]), "stones": live["stones"]}
            return match | running | {"over": False}
        over = match["status"] in ("finished", "settled")
        return match | {"score": deciding(match, match["rules"]) if over else None, "over": over}

    def _source(self, source: Source) -> bytes:
        if source not in self._sources:
            self._sources[source] = self._fetch(source)
        return self._sources[source]

    def _fetch(self, source: Source) -> bytes:
        if source != "live":
            return documents.get_document(self.context, self.state.id, source, self.at)
        live = fixtures.live_states(self.context.service, self.state)
        scores = {m: {k: live[m][k] for k in _SCORE if k in live[m]} for m in sorted(live)}
        return msgspec.json.encode(scores)

    def _document(self, name: documents.Name) -> Json:
        document: Json = msgspec.json.decode(self._source(name))
        # A worker may not have heard yet that a stage was removed.
        return document | {"stages": document["stages"][: len(self.state.stages)]}
