"""What the scripts of a pad or a seat know of their match: see static/foresight.js."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from mus.app.matches.queries import ServedMatch
from mus.app.matches.standing_taps import StandingTap
from mus.rules.guards import Guards
from mus.rules.outcome import Score
from mus.rules.terms import Mode
from mus.rules.views.match import LastGame


class _UndoableTap(Struct, frozen=True, omit_defaults=True):
    undoes: int
    game: int
    before: Score
    ended: bool
    side: int | None = None
    stones: int | None = None


class _PhoneView(Struct, frozen=True, rename="camel"):
    match: str
    mode: Mode | None
    over: bool
    seq: int
    game: int | None
    deal: int | None
    seating: list[str]
    stones: Score
    target: int
    deciding_game: int | None
    deciding_target: int
    last_game: LastGame | None
    taps: list[_UndoableTap]


def phone_view(match: ServedMatch, taps: Sequence[StandingTap] = ()) -> str:
    """As JSON, for an attribute of the page."""
    guards = match.guards or Guards()
    view = _PhoneView(
        match=match.id,
        mode=match.mode,
        over=match.status not in ("scheduled", "playing"),
        seq=match.seq,
        game=guards.game,
        deal=guards.deal,
        seating=[player.id for player in match.players],
        stones=match.stones,
        target=match.rules.target,
        deciding_game=match.rules.deciding_game(match.finished_vacas or ()),
        deciding_target=match.rules.deciding_target or match.rules.target,
        last_game=match.last_game,
        taps=[_undoable(tap) for tap in taps],
    )
    return msgspec.json.encode(view).decode()


def _undoable(tap: StandingTap) -> _UndoableTap:
    side, stones = (getattr(tap.event, field, None) for field in ("side", "stones"))
    tallied = () if side is None else (side, stones)
    return _UndoableTap(tap.seqs[0], tap.game, tap.stones_before, tap.ended_game, *tallied)
