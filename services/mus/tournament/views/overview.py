"""A tournament's settings and progress, and the heading of each stage."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from mus.rules.ruleset import Ruleset
from mus.rules.text import Reader
from mus.rules.views.texts import spelt_out
from mus.tournament.events import DrawKind, Reporting
from mus.tournament.formats import format_of
from mus.tournament.links import links_to
from mus.tournament.play import StagePlay
from mus.tournament.signup import NO_SIGNUP, SignupTerms
from mus.tournament.stage import Stage, Take
from mus.tournament.state import Tournament

TournamentStatus = Literal["open", "running", "finished"]
StageStatus = Literal["waiting", "running", "finished"]


class HandDrawView(Struct, frozen=True):
    stage: int
    round: int | None


class MirrorOrigin(Struct, frozen=True):
    key_id: str
    as_of: str


class TournamentView(Struct, frozen=True):
    id: str
    name: str
    status: TournamentStatus
    seq: int
    private: bool
    stages: tuple[Stage, ...]
    stages_drawn: tuple[int, ...]
    rules: Ruleset
    tables: int
    draw: DrawKind
    seed: str | None
    auto_advance: bool
    pair_count: int
    match_count: int
    matches_decided: int
    archived: bool
    redraws: int
    awaits_redraw: bool
    earlier_seeds: tuple[str, ...]
    hand_draws: tuple[HandDrawView, ...]
    reporting: Reporting
    timezone: str | None
    signup: SignupTerms | None
    association: str | None
    """No part of its history, so only a use case can fill it in."""
    season: str | None
    weight: float | None
    starts_at: str | None
    venue: str | None
    description: str | None
    mirror: MirrorOrigin | None
    """Set by a use case, if another server runs the tournament."""


class StageSource(Struct, frozen=True, omit_defaults=True):
    """Where a stage gets some of its pairs. It has `take` unless it goes by places or group."""

    stage: int
    take: Take | None = None
    places: tuple[int, int] | None = None
    group: int | None = None
    until_round: int | None = None


class StageHeading(Struct, frozen=True):
    """What the bracket and the standings both say of a stage."""

    stage: int
    format: str
    source: StageSource | None = field(name="from")
    """The first of its `sources`."""

    status: StageStatus
    name: str | None
    sources: tuple[StageSource, ...]
    carry: bool


def tournament_view(state: Tournament, read: Reader) -> TournamentView:
    matches = sum(len(stage.matches) for stage in state.drawn.values())
    awaits_redraw = state.awaits_redraw and state.status != "finished"
    return TournamentView(
        id=state.id,
        name=read(state.name),
        status=state.status,
        seq=state.seq,
        private=state.private,
        stages=tuple(spelt_out(stage, read) for stage in state.stages),
        stages_drawn=tuple(sorted(state.drawn)),
        rules=state.rules,
        tables=state.tables,
        draw=state.draw,
        # Before the draw, the seed would let anyone choose their place by when they enter.
        seed=state.seed if state.drawn and not awaits_redraw else None,
        auto_advance=state.auto_advance,
        pair_count=state.pair_count,
        match_count=matches,
        matches_decided=matches - sum(stage.undecided for stage in state.drawn.values()),
        archived=state.archived,
        timezone=state.timezone or None,
        redraws=state.redraws,
        awaits_redraw=awaits_redraw,
        earlier_seeds=(*state.earlier_seeds, state.seed) if awaits_redraw else state.earlier_seeds,
        hand_draws=tuple(HandDrawView(*each) for each in state.hand_draws),
        reporting=state.reporting,
        signup=None if state.signup == NO_SIGNUP else state.signup,
        association=None,
        mirror=None,
        season=None,
        weight=None,
        **asdict(spelt_out(state.announcement, read)),
    )


def stage_heading(state: Tournament, number: int, read: Reader) -> StageHeading:
    stage = state.stages[number - 1]
    sources = tuple(
        StageSource(link.source, link.take, link.places, link.group, link.until_round)
        for link in links_to(state.stages, number)
    )
    return StageHeading(
        stage=number,
        format=stage.format,
        source=sources[0] if sources else None,
        status=stage_status(state, number),
        name=read(stage.name) if stage.name else None,
        sources=sources,
        carry=bool(stage.carry),
    )


def stage_status(state: Tournament, number: int) -> StageStatus:
    if number not in state.drawn:
        return "waiting"
    play = StagePlay.of(state, number)
    return "finished" if format_of(play).is_over(play) else "running"
