"""A tournament as its pages show it. Each part is read when a template first asks for it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import chain
from operator import attrgetter
from typing import Literal, TypeVar, cast

from flask import render_template
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.kept_documents import KeptDocument
from mus.app.core.lookup import names_at_hand, names_in
from mus.app.core.mirrored import edition_of
from mus.app.core.read_models import DocumentName, LiveScore
from mus.app.core.slices import in_thread, sliced
from mus.app.tournaments.documents import standings_in, tagged_document
from mus.app.tournaments.live_scores import scores_in_play
from mus.app.tournaments.queries import readable_tournament
from mus.app.tournaments.seeds import next_commitment
from mus.audit.commitments import Commitment
from mus.rules.views.texts import spelt_out
from mus.tournament.fixture import Fixture
from mus.tournament.formats import stage_format, with_usual_options
from mus.tournament.formats.base import Format
from mus.tournament.plan import stage_rules
from mus.tournament.play import Slot
from mus.tournament.stage import Stage, StageRules
from mus.tournament.standings.ties import FullTie
from mus.tournament.state import Tournament
from mus.tournament.views.bracket import BracketStage, stage_outline, stage_view
from mus.tournament.views.byes import RoundOff, rounds_off, slots_without_match
from mus.tournament.views.fixtures import FixtureView, fixture_view
from mus.tournament.views.hat import HatView, hat_view
from mus.tournament.views.overview import TournamentView, tournament_view
from mus.tournament.views.pairs import PairView, pair_view
from mus.tournament.views.podiums import prize_stages
from mus.tournament.views.standings import StandingsStage, StandingsView
from mus.web.common import titles
from mus.web.common.match_cards import MatchCard, match_card
from mus.web.i18n import languages

ReadModelName = Literal["live", DocumentName]
"""What a worker may change while the tournament's own history stays the same."""

T = TypeVar("T")


class TournamentPage:
    """Making one checks that the caller may read the tournament. Templates know it as `page`."""

    def __init__(
        self,
        context: RequestContext,
        tournament_id: str,
        at: int | None = None,
        *,
        stones: bool = True,
    ) -> None:
        """Without `stones` a game in play stands at 0–0, so that no tap renders the page again."""
        self._stones = stones
        self.context = context
        self.at = at
        self.state = readable_tournament(context, tournament_id, at)
        languages.use_zone(self.state.timezone)
        self.models_read: set[ReadModelName] = set()
        self._read = names_in(context.service, self.state)
        self._documents: dict[DocumentName, KeptDocument] = {}

    def render(self, template: str, **more: object) -> str:
        return render_template(template, page=self, tournament=self.overview, **more)

    @cached_property
    def overview(self) -> TournamentView:
        return tournament_view(self.state, self._read)

    @property
    def commitment(self) -> Commitment | None:
        """To the seed of the draw that is awaited."""
        return next_commitment(self.context.service, self.state)

    def tag(self, model: ReadModelName) -> Hashable:
        """A value that changes whenever what a page shows of the read model does."""
        if model != "live":
            return self._document(model).tag
        scores = self._live.items()
        return frozenset((match, s.score, s.vaca_games, s.stones, s.awards) for match, s in scores)

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """The plan, with the stages' names spelt out."""
        return tuple(spelt_out(stage, self._read) for stage in self.state.stages)

    @cached_property
    def pairs(self) -> dict[str, PairView]:
        return {pair.id: self.pair(pair.id) for pair in sliced(self.state.listed_pairs)}

    @cached_property
    def removed_pairs(self) -> list[PairView]:
        return [self.pair(pair.id) for pair in self.state.pairs.values() if pair.removal]

    @property
    def matches(self) -> Mapping[str, MatchCard]:
        """Every match, void ones too. A card is built each time that it is looked up."""
        return _Cards(self.state, self._card_of)

    def cards(self, matches: Iterable[str]) -> list[MatchCard]:
        return [self._card_of(match) for match in sliced(matches)]

    @cached_property
    def rounds(self) -> dict[tuple[int, int], Mapping[str, Fixture]]:
        """The matches that are not void, by stage and round, in order."""
        return dict(sorted(self.state.rounds.items()))

    @property
    def void_matches(self) -> list[str]:
        return [match for _, match in sorted(self.state.schedule.void.items())]

    def path(self, pair: str) -> list[Fixture | RoundOff]:
        """A pair's matches and rounds off, in order of play."""
        steps: list[Fixture | RoundOff] = [*self.state.path(pair), *self.rounds_off[pair]]
        return sorted(steps, key=attrgetter("stage", "round"))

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

    def stage(self, number: int) -> BracketStage:
        """A stage of the bracket. Only a tree has its rounds: others' are listed from `rounds`."""
        view = stage_view if self.format(number).layout == "trees" else stage_outline

        def make() -> BracketStage:
            read = names_at_hand(self.context.service, self.state)
            return in_thread(partial(view, self.state, number, read))

        return self._shared(("stage", number), self.state.seq, make)

    def slots_without_match(self, stage: int) -> list[Slot]:
        make = partial(in_thread, partial(slots_without_match, self.state, stage))
        return self._shared(("slots", stage), self.state.seq, make)

    @cached_property
    def standings(self) -> StandingsView:
        document = self._document("standings")
        view = self._shared("standings", document.tag, partial(standings_in, document))
        # A worker may not have heard yet that a stage was removed.
        return replace(view, stages=view.stages[: len(self.state.stages)])

    @cached_property
    def ties(self) -> list[tuple[StandingsStage, FullTie]]:
        """The ties that are the organiser's. Where lots settle all, no standings are read."""
        if all(stage.ties in (None, "lots") for stage in self.state.stages):
            return []
        return [(stage, tie) for stage in self.standings.stages for tie in stage.ties]

    @cached_property
    def hat(self) -> HatView | None:
        """The draw from a hat that is under way."""
        return hat_view(self.state, self._read)

    @cached_property
    def has_several_prizes(self) -> bool:
        return len(prize_stages(self.state.stages)) > 1

    @cached_property
    def podiums(self) -> list[StandingsStage]:
        """The finished stages that have a podium, where there is more than one to be won."""
        finished = self.state.final_tables
        if not (self.has_several_prizes and finished):
            return []
        return [each for each in self.standings.stages if each.podium and each.stage in finished]

    def pair(self, pair_id: str) -> PairView:
        """Any pair, also one that was removed: the history and old links still name those."""
        return pair_view(self.state, pair_id, self._read)

    def format(self, stage: int) -> Format:
        return stage_format(self.state, stage)

    def options(self, stage: int) -> Stage:
        """The stage with the defaults that it was drawn under, or would be now."""
        given, drawn = self.stages[stage - 1], self.state.drawn.get(stage)
        return given.with_defaults(drawn.method.options) if drawn else with_usual_options(given)

    def rules(self, stage: int) -> StageRules:
        """The rulesets that the stage was drawn under, or would be now."""
        drawn = self.state.drawn.get(stage)
        return drawn.rules if drawn else stage_rules(self.state.stages[stage - 1], self.state.rules)

    def stage_title(self, stage: int) -> str:
        return titles.stage_title(self.state, stage, self._read)

    def group_title(self, stage: int, group: int) -> str:
        return titles.translate(self.format(stage).group_title(group))

    def round_title(self, stage: int, number: int, slot: str = "") -> str:
        return titles.round_title(self.state, stage, number, slot)

    def round_off_title(self, off: RoundOff) -> str:
        return titles.round_off_title(self.state, off, self._read)

    def slot_code(self, stage: int, slot: str) -> str:
        return titles.slot_code(self.state, stage, slot)

    def card(self, fixture: FixtureView, live: LiveScore | None = None) -> MatchCard:
        return match_card(fixture, titles.match_title(self.state, fixture, self._read), live)

    @cached_property
    def _live(self) -> dict[str, LiveScore]:
        self.models_read.add("live")
        scores = scores_in_play(self.context.service, self.state)
        return scores if self._stones else {m: replace(s, stones=(0, 0)) for m, s in scores.items()}

    def _document(self, name: DocumentName) -> KeptDocument:
        if name not in self._documents:
            self._documents[name] = tagged_document(self.context, self.state.id, name, self.at)
            self.models_read.add(name)
        return self._documents[name]

    def _card_of(self, match: str) -> MatchCard:
        fixture = self.state.fixtures[match]
        live = self._live.get(match) if fixture.status == "playing" and not self.at else None
        return self.card(fixture_view(self.state, fixture, self._read), live)

    def _shared(self, name: Hashable, version: Hashable, make: Callable[[], T]) -> T:
        """Make a view once for all of the process's pages, until its version changes."""
        if self.at:
            return make()
        views, key = self.context.service.views_made, (self.state.id, name)
        version = version, edition_of(self.context.service, self.state.id)
        if (known := views.get(key)) is None or known[0] != version:
            views.put(key, known := (version, make()))
        return cast("T", known[1])


class _Cards(Mapping[str, MatchCard]):
    def __init__(self, state: Tournament, build: Callable[[str], MatchCard]) -> None:
        self._fixtures = state.fixtures
        self._build = build

    def __getitem__(self, match: str) -> MatchCard:
        return self._build(match)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fixtures)

    def __len__(self) -> int:
        return len(self._fixtures)
