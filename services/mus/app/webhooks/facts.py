"""What a message stores. It holds no name and no card: names are added when it is sent."""

from msgspec import UNSET, Struct, UnsetType

from mus.audit.signing import Receipt
from mus.audit.statements import Statement
from mus.rules.outcome import Score
from mus.rules.state import Match, Status
from mus.rules.views.score import score_of_match
from mus.tournament.views.dates import StageDates
from mus.tournament.views.fixtures import OutcomeView


class MatchNamed(Struct, frozen=True, omit_defaults=True):
    """A match that is told of without a score."""

    id: str
    status: Status | None = None


class ScoreTold(Struct, frozen=True):
    stones: Score
    games: Score
    """For older receivers: `vaca_games`."""
    vacas: Score | UnsetType
    finished_games: tuple[Score, ...]
    finished_vacas: tuple[Score, ...] | UnsetType
    winner: int | None
    absent: tuple[int, ...]
    score: Score
    total_games: Score
    vaca_games: Score
    unfinished_game: Score | UnsetType


class MatchTold(ScoreTold, frozen=True):
    id: str
    seq: int
    status: Status


class GameTold(Struct, frozen=True):
    winner: int
    stones: Score | None


class RankTold(Struct, frozen=True):
    rank: int
    pair: str


class MatchFacts(Struct, frozen=True):
    match: MatchTold
    receipt: Receipt | None
    game: GameTold | UnsetType = UNSET
    previous: OutcomeView | UnsetType = UNSET
    statement: Statement | None = None


class VoidFacts(Struct, frozen=True):
    match: MatchNamed


class DrawFacts(Struct, frozen=True):
    stage: int
    round: int
    matches: list[MatchNamed]


class UndrawFacts(Struct, frozen=True):
    stage: int
    round: int | None


class FinishFacts(Struct, frozen=True):
    ranking: list[RankTold]


class DateFacts(Struct, frozen=True):
    match: MatchNamed
    scheduled_at: str | None
    agreed: bool


class CallFacts(Struct, frozen=True):
    match: MatchNamed
    table: int


Facts = (
    MatchFacts
    | VoidFacts
    | DrawFacts
    | UndrawFacts
    | FinishFacts
    | DateFacts
    | CallFacts
    | StageDates
)


def score_told(match: Match) -> ScoreTold:
    score = score_of_match(match)
    return ScoreTold(
        stones=score.stones,
        games=score.vaca_games,
        vacas=score.vacas or UNSET,
        finished_games=score.finished_games,
        finished_vacas=score.finished_vacas if score.vacas else UNSET,
        winner=score.winner,
        absent=score.absent,
        score=score.score,
        total_games=score.total_games,
        vaca_games=score.vaca_games,
        unfinished_game=score.unfinished_game or UNSET,
    )
