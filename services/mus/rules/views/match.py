"""A match as a viewer may see it."""

from collections.abc import Iterable, Mapping

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from mus.rules.cards import Cards
from mus.rules.events import Player
from mus.rules.guards import Guards, guards_of
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset
from mus.rules.signals import gestures
from mus.rules.state import Dealer, Match, Relief, Scoresheet, Status
from mus.rules.terms import Mode, partner_of, side_of
from mus.rules.text import Reader
from mus.rules.views.deal import DealView, LastDealView, deal_view, last_deal_view
from mus.rules.views.legal import LegalMove, legal
from mus.rules.views.score import PlacedAward, awards_of, score_of_match
from mus.rules.views.viewer import Viewer


class SeatedPlayer(Struct, frozen=True):
    id: str
    name: str
    seat: int
    side: int


class Substitution(Struct, frozen=True):
    """A change of player after the first move: who left, and who played on."""

    side: int
    player: str
    player_name: str
    substitute: str
    substitute_name: str


class SeenSignal(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A signal as one seat knows of it."""

    seat: int
    gesture: str
    partner_saw: bool | None = None
    """Told only to the signal's maker."""

    meaning: str


class LastGame(Struct, frozen=True):
    number: int
    winner: int
    stones: Score | None
    """None if the referee awarded the game."""


class MatchView(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A field that is at its default does not apply, and is left out of the JSON."""

    status: Status
    mode: Mode | None
    rules: Ruleset
    pairs: tuple[str, str] | None
    players: tuple[SeatedPlayer, ...]
    seq: int

    # As in `MatchScore`.
    stones: Score
    games: Score
    """`vaca_games` by its older name, which means another thing in lists. Only for clients."""

    finished_games: tuple[Score, ...]
    awarded_games: Score
    winner: int | None
    absent: tuple[int, ...]
    vacas: Score | None = None
    finished_vacas: tuple[Score, ...] | None = None
    score: Score
    total_games: Score
    vaca_games: Score
    awards: tuple[PlacedAward, ...] = ()
    unfinished_game: Score | None = None

    mano: int | None
    deal: DealView | None
    last_deal: LastDealView | None
    gestures: Mapping[str, str]
    substitutions: tuple[Substitution, ...] = ()

    # Only in a match that the service deals.
    claimed: tuple[bool, ...] | None = None
    commitment: str | None = None
    secret: str | UnsetType | None = UNSET

    # Only for one of its seats.
    seat: int | None = None
    hand: Cards | UnsetType | None = UNSET
    watching: int | None = None
    signals: tuple[SeenSignal, ...] | None = None

    legal: tuple[LegalMove, ...] | None = None
    """None for a viewer who may never act."""

    guards: Guards | None = None
    """Likewise."""

    last_game: LastGame | None = None

    @property
    def shown_status(self) -> Status:
        """`status`, except that a match is in play once a ruling has given it a score."""
        scored = any(self.total_games) or any(self.stones)
        return "playing" if self.status == "scheduled" and scored else self.status


def match_view(state: Match, viewer: Viewer, read: Reader) -> MatchView:
    score = score_of_match(state)
    acts = viewer.acts or viewer.referee or viewer.seat is not None
    view = MatchView(
        status=state.status,
        mode=state.mode,
        rules=state.rules,
        pairs=state.pairs,
        players=_players(state, read),
        seq=state.seq,
        stones=score.stones,
        games=score.vaca_games,
        finished_games=score.finished_games,
        awarded_games=score.awarded_games,
        winner=score.winner,
        absent=score.absent,
        vacas=score.vacas,
        finished_vacas=score.finished_vacas if score.vacas else None,
        score=score.score,
        total_games=score.total_games,
        vaca_games=score.vaca_games,
        awards=awards_of(state),
        unfinished_game=score.unfinished_game,
        mano=_mano(state),
        deal=deal_view(state.deal, state.rules) if state.deal else None,
        last_deal=last_deal_view(state.last_deal) if state.last_deal else None,
        gestures=gestures(state.rules),
        substitutions=substitutions(state.players, state.reliefs, read),
        legal=legal(state, viewer) if acts else None,
        guards=guards_of(state) if acts else None,
        last_game=_last_game(state.score),
    )
    return _as_dealt(view, state, state.dealer, viewer.seat) if state.dealer else view


def _players(state: Match, read: Reader) -> tuple[SeatedPlayer, ...]:
    seated = enumerate(state.players)
    return tuple([SeatedPlayer(p.id, read(p.name), seat, side_of(seat)) for seat, p in seated])


def substitutions(
    players: tuple[Player, ...], reliefs: tuple[Relief, ...], read: Reader
) -> tuple[Substitution, ...]:
    if not reliefs:
        return ()
    sides = {player.id: side_of(seat) for seat, player in enumerate(players)}
    shown = []
    for relief in reliefs:
        left, came = relief.player, relief.substitute
        side = sides[came.id] = sides[left.id]
        shown.append(Substitution(side, left.id, read(left.name), came.id, read(came.name)))
    return tuple(shown)


def holders(player: str, name: str, changes: Iterable[Substitution]) -> list[str]:
    """The names of all who have had a seat, given who began in it."""
    names = [name]
    for change in changes:
        if change.player == player:
            player = change.substitute
            names.append(change.substitute_name)
    return names


def _last_game(sheet: Scoresheet) -> LastGame | None:
    number = len(sheet.finished_games) + len(sheet.awards)
    if sheet.awards and sheet.awards[-1].after == len(sheet.finished_games):
        return LastGame(number, sheet.awards[-1].side, None)
    if not number:
        return None
    stones = sheet.finished_games[-1]
    return LastGame(number, int(stones[1] > stones[0]), stones)


def _mano(state: Match) -> int | None:
    if state.deal:
        return state.deal.mano
    return None if state.over or state.mode in (None, "tally") else state.mano


def _as_dealt(view: MatchView, state: Match, dealer: Dealer, seat: int | None) -> MatchView:
    # A dealt match never resumes, so its secret is harmless as soon as it is over.
    secret = dealer.secret if state.over else None
    view = replace(view, claimed=dealer.claimed, commitment=dealer.commitment, secret=secret)
    return view if seat is None else _with_own_part(view, state, seat)


def _with_own_part(view: MatchView, state: Match, seat: int) -> MatchView:
    own = state.gestures[seat]
    signals = tuple(
        SeenSignal(
            seat=signal.seat,
            gesture=signal.gesture,
            partner_saw=partner_of(seat) in signal.seen_by if signal.seat == seat else None,
            meaning=view.gestures[signal.gesture],
        )
        for signal in own.signals
    )
    hand = (state.deal.hands[seat] or ()) if state.deal else None
    return replace(view, seat=seat, hand=hand, watching=own.toward, signals=signals)
