"""Flat rows. Displays bind to these keys and their order, so new ones only ever go last."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.displays.feeds.boards import FREE, Board, FreeTable
from mus.rules.terms import side_of
from mus.rules.views.deal import CallView
from mus.tournament.round_clock import RoundClock
from mus.tournament.views.clocks import face_of, minutes_and_seconds

FeedRow = dict[str, str | float]
"""A row of any feed, ready to write: what does not apply is an empty string."""

AMARRAKO = 5

NAME_KEYS = frozenset({
    "name", "name1", "name2", "mano", "last_call_by", "winner", "tournament",
    "player1a", "player1b", "player2a", "player2b", "players", "club", "club1", "club2",
})  # fmt: skip


class ScoreRow(Struct, frozen=True, kw_only=True):
    """One match's score. A key that ends in 1 is side 0's, and one that ends in 2 is side 1's."""

    match: str | None = None
    status: str
    name1: str | None = None
    name2: str | None = None
    stones1: int | None = None
    stones2: int | None = None
    games1: int | None = None
    games2: int | None = None
    amarrakos1: int | None = None
    amarrakos2: int | None = None
    singles1: int | None = None
    singles2: int | None = None
    vacas1: int | None = None
    vacas2: int | None = None
    round: str | None = None
    stake: int | str | None = None
    mano: str | None = None
    mano_side: int | None = None
    last_call: str | None = None
    last_call_by: str | None = None
    winner: str | None = None
    winner_side: int | None = None
    player1a: str | None = None
    player1b: str | None = None
    player2a: str | None = None
    player2b: str | None = None
    deal: int | None = None
    target: int | None = None
    games_to_win: int | None = None
    tournament: str
    stage: int | None = None
    group: int | None = None
    stage_round: int | None = None
    table: int | None = None
    score1: int | None = None
    score2: int | None = None
    total_games1: int | None = None
    total_games2: int | None = None
    vaca_games1: int | None = None
    vaca_games2: int | None = None
    ends_at: str | None = None
    clock: str | None = None
    seconds_left: int | None = None
    time_left: str | None = None
    club1: str | None = None
    club2: str | None = None
    scheduled_at: str | None = None
    pair1: str | None = None
    pair2: str | None = None
    chance1: float | None = None
    chance2: float | None = None


SCORE_KEYS = ScoreRow.__struct_fields__


def score_row(board: Board | FreeTable, now: datetime) -> ScoreRow:
    row = ScoreRow(status=FREE, tournament=board.title, table=board.table)
    if isinstance(board, Board):
        for fill in (_with_match, _with_names, _with_games, _with_stones, _with_deal):
            row = fill(row, board)
        if board.clock:
            row = _with_clock(row, board.clock, now)
    return row


def flat(values: ScoreRow | Mapping[str, str | float | None]) -> FeedRow:
    cells = asdict(values) if isinstance(values, ScoreRow) else values
    return {key: "" if value is None else value for key, value in cells.items()}


def _with_match(row: ScoreRow, board: Board) -> ScoreRow:
    if fixture := board.fixture:
        row = replace(
            row,
            stage=fixture.stage,
            group=fixture.group,
            stage_round=fixture.round,
            scheduled_at=fixture.scheduled_at,
            pair1=fixture.pairs[0],
            pair2=fixture.pairs[1],
        )
    return replace(
        row,
        match=board.match,
        status=board.status,
        target=board.rules.target_of(board.score.game, board.score.finished_vacas),
        games_to_win=board.rules.games_to_win,
    )


def _with_names(row: ScoreRow, board: Board) -> ScoreRow:
    if board.mano is not None:
        row = replace(row, mano=board.players[board.mano], mano_side=side_of(board.mano) + 1)
    if (winner := board.score.winner) is not None:
        row = replace(row, winner=board.names[winner], winner_side=winner + 1)
    return replace(
        row,
        name1=board.names[0],
        name2=board.names[1],
        player1a=board.players[0],
        player1b=board.players[2],
        player2a=board.players[1],
        player2b=board.players[3],
        club1=board.clubs[0],
        club2=board.clubs[1],
    )


def _with_games(row: ScoreRow, board: Board) -> ScoreRow:
    score = board.score
    if board.chance:
        row = replace(row, chance1=board.chance[0], chance2=board.chance[1])
    if score.vacas:
        row = replace(row, vacas1=score.vacas[0], vacas2=score.vacas[1])
    return replace(
        row,
        games1=score.vaca_games[0],
        games2=score.vaca_games[1],
        score1=score.score[0],
        score2=score.score[1],
        total_games1=score.total_games[0],
        total_games2=score.total_games[1],
        vaca_games1=score.vaca_games[0],
        vaca_games2=score.vaca_games[1],
    )


def _with_stones(row: ScoreRow, board: Board) -> ScoreRow:
    if board.stones is None:
        return row
    first, second = board.stones
    return replace(
        row,
        stones1=first,
        stones2=second,
        amarrakos1=first // AMARRAKO,
        amarrakos2=second // AMARRAKO,
        singles1=first % AMARRAKO,
        singles2=second % AMARRAKO,
    )


def _with_deal(row: ScoreRow, board: Board) -> ScoreRow:
    deal = board.deal
    if deal is None:
        return row
    if call := deal.last_call:
        row = replace(row, last_call=_spoken(call), last_call_by=board.players[call.seat])
    stake = "órdago" if deal.ordago else deal.stake or None
    return replace(row, deal=deal.number, round=deal.phase, stake=stake)


def _with_clock(row: ScoreRow, clock: RoundClock, now: datetime) -> ScoreRow:
    ends_at, seconds = face_of(clock).ends_at, clock.seconds_left(now)
    if seconds is None:
        return row
    return replace(
        row,
        ends_at=f"{ends_at:%Y-%m-%dT%H:%M:%SZ}" if ends_at else None,
        clock="paused" if clock.paused_at else "running" if seconds else "over",
        seconds_left=seconds,
        time_left=minutes_and_seconds(seconds),
    )


def _spoken(call: CallView) -> str:
    if call.type == "declare":
        return f"{call.round} {'yes' if call.has else 'no'}"
    word = "órdago" if call.type == "ordago" else call.type
    amount = call.count if call.stones is None else call.stones
    return word if amount is None else f"{word} {amount}"
