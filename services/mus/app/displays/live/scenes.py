"""What each kind of stream shows. A scene is loaded once a change and drawn once a viewer."""

from collections.abc import Callable
from functools import cache, partial

from msgspec.structs import asdict, replace

from mus.app.access.roles import may_read
from mus.app.core.lookup import FoundMatch, find_tournament, locate_match, names_in
from mus.app.core.read_models import LiveScore
from mus.app.core.service import Service
from mus.app.displays.fanout.follower import Listener
from mus.app.displays.fanout.frames import Frame, data_frame, stale_frame
from mus.app.displays.fanout.topic import Scene
from mus.app.displays.feeds.tables import look_at_table
from mus.app.matches.queries import ServedMatch, show_match, viewer_of
from mus.app.tournaments.live_scores import live_scores, scores_in_play, with_live_score
from mus.rules.outcome import Score
from mus.rules.views.viewer import Viewer
from mus.tournament.state import Tournament
from mus.tournament.views import fixture_view, tournament_view
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.overview import TournamentView

FrameFor = Callable[[Listener], Frame | None]

TOURNAMENT_PAUSE_SECONDS = 0.2


class MatchOn(FixtureView, frozen=True):
    seq: int
    stones: Score


class TournamentFrame(TournamentView, frozen=True):
    standings_seq: int
    matches_on: list[MatchOn]


def match_scene(service: Service, match_id: str) -> Scene:
    found, around = locate_match(service, match_id)
    versions = {around.stream: around.version, match_id: found.snapshot.version}
    return Scene(_by_viewer(service, found, lambda match: match), versions)


def table_scene(service: Service, tournament_id: str, table: int) -> Scene:
    tournament = find_tournament(service, tournament_id).now
    found, lingering = look_at_table(service, tournament, table)
    versions = {tournament_id: tournament.seq}
    if found is None:
        return Scene(_for_all(tournament, {"table": table, "match": None}), versions)
    frame_for = _by_viewer(service, found, lambda match: {"table": table, "match": match})
    return Scene(frame_for, versions | {found.id: found.snapshot.version}, fleeting=lingering)


def tournament_scene(service: Service, tournament_id: str) -> Scene:
    """Load a tournament's scene, with its scores taken from the read models."""
    standings_seq = service.subscriber.checkpoint(tournament_id)
    tournament = find_tournament(service, tournament_id).now
    frame = TournamentFrame(
        **asdict(tournament_view(tournament, names_in(service, tournament))),
        standings_seq=standings_seq,
        matches_on=_matches_on(service, tournament),
    )
    return _whole_hall(tournament, frame)


def desk_scene(service: Service, tournament_id: str) -> Scene:
    """Load what changes a page that shows the whole tournament, but is not shared.

    The scores come from the read models, so a page fetched on hearing of one has it too.
    """
    standings_seq = service.subscriber.checkpoint(tournament_id)
    tournament = find_tournament(service, tournament_id).now
    in_play = sorted(scores_in_play(service, tournament).items())
    scores = [(match, replace(score, seq=0)) for match, score in in_play]
    return _whole_hall(tournament, (tournament.seq, standings_seq, scores))


def _whole_hall(tournament: Tournament, picture: object) -> Scene:
    return Scene(
        _for_all(tournament, picture),
        {tournament.id: tournament.seq},
        read_models=tournament.id,
        pause_seconds=TOURNAMENT_PAUSE_SECONDS,
    )


def _matches_on(service: Service, tournament: Tournament) -> list[MatchOn]:
    """List the matches that are being played or are called to a table."""
    read = names_in(service, tournament)
    ids = {match for matches in tournament.hall.engaged.values() for match in matches}
    fixtures = sorted((tournament.fixtures[match] for match in ids), key=lambda each: each.number)
    live = live_scores(service, list(ids))
    return [_match_on(fixture_view(tournament, each, read), live.get(each.id)) for each in fixtures]


def _match_on(fixture: FixtureView, live: LiveScore | None) -> MatchOn:
    seq, stones = (live.seq, live.stones) if live else (1, (0, 0))
    return MatchOn(**asdict(with_live_score(fixture, live)), seq=seq, stones=stones)


def _by_viewer(
    service: Service, found: FoundMatch, wrap: Callable[[ServedMatch], object]
) -> FrameFor:
    @cache
    def drawn(viewer: Viewer, is_page: bool) -> Frame:
        return _frame(wrap(show_match(service, found, viewer)), is_page)

    def frame_for(listener: Listener) -> Frame | None:
        allowed = may_read(listener.grant, found.scope, private=found.private)
        return drawn(viewer_of(listener.grant, found), listener.is_page) if allowed else None

    return frame_for


def _for_all(tournament: Tournament, picture: object) -> FrameFor:
    drawn = cache(partial(_frame, picture))

    def frame_for(listener: Listener) -> Frame | None:
        allowed = may_read(listener.grant, tournament.id, private=tournament.private)
        return drawn(listener.is_page) if allowed else None

    return frame_for


def _frame(picture: object, is_page: bool) -> Frame:
    return stale_frame(picture) if is_page else data_frame(picture)
