"""A tournament's match as its pages show it."""

from msgspec.structs import asdict, replace

from mus.app.core.read_models import LiveScore
from mus.app.tournaments.live_scores import with_live_score
from mus.rules.outcome import Score
from mus.rules.views.score import PlacedAward
from mus.tournament.views.fixtures import FixtureView


class MatchCard(FixtureView, frozen=True):
    title: str
    stones: Score | None = None
    """In the current game, while the match is in play."""

    awards: tuple[PlacedAward, ...] = ()
    """The games that the referee has awarded, while the match is in play."""

    waiting: bool = False
    """Whether it is listed as still waiting for its turn."""

    ready: bool = False
    """Whether it waits although both its pairs are free."""

    @property
    def scored(self) -> bool:
        """Whether it has a score to show."""
        return self.over or self.stones is not None

    @property
    def in_vaca(self) -> bool:
        """Whether a vaca is in play, so that `score` alone does not say how it stands."""
        return self.stones is not None and self.rules.vacas_to_win > 1


def match_card(fixture: FixtureView, title: str, live: LiveScore | None = None) -> MatchCard:
    """Add a title and a running score. The match is over only once its tournament knows it."""
    if live is None:
        return MatchCard(**asdict(fixture), title=title)
    scored = replace(with_live_score(fixture, live), status=fixture.status, winner=fixture.winner)
    return MatchCard(**asdict(scored), title=title, stones=live.stones, awards=live.awards)
