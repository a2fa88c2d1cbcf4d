"""One match, as the table's scoreboard and the overlay show it."""

from collections import Counter

from flask_babel import gettext
from msgspec import Struct

from mus.analysis.chance.match import Chance
from mus.app.core.ids import match_scope
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.service import Service
from mus.app.displays.feeds.boards import FREE, Board, FreeTable
from mus.app.displays.feeds.rows import AMARRAKO
from mus.app.displays.feeds.showdowns import showdown_seconds_left
from mus.rules.terms import SIDES, side_of
from mus.rules.views.deal import DealView, LastDealView
from mus.tournament.views.clocks import ClockFace, face_of
from mus.web.common import titles
from mus.web.common.deck import NUMBERS, card_name
from mus.web.i18n import words

MOST_AMARRAKOS = 8

_SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}


class CardFace(Struct, frozen=True):
    number: str
    suit: str | None
    name: str


class ShownHand(Struct, frozen=True):
    player: str
    cards: tuple[CardFace, ...]


class SideCount(Struct, frozen=True):
    """What one side showed and was paid at a showdown."""

    hands: tuple[ShownHand, ...]
    paid: dict[str, int]
    """The stones, by what they were paid for."""

    gained: int


class SidePanel(Struct, frozen=True):
    name: str
    number: int
    """The large figure: stones, or the deciding score once the match is over."""

    vaca_games: int
    vacas: int | None
    counters: tuple[int, int]
    """How many amarrakos and single stones to draw."""

    mano: str | None
    won: bool
    count: SideCount | None


class DealCaption(Struct, frozen=True):
    phase: str
    stake: str | None
    ordago: bool
    caller: str | None
    call: str | None


class ScoreboardPage(Struct, frozen=True):
    """What the board and the overlay show, in the reader's language. A free table has no sides."""

    title: str
    table: int | None
    status: str
    occasion: str = ""
    sides: tuple[SidePanel, ...] = ()
    deal: DealCaption | None = None
    showdown: bool = False
    """Whether the last deal's count is still shown."""

    games_to_win: int = 0
    remark: str = ""
    clock: ClockFace = ClockFace()
    chance: Chance | None = None


def scoreboard_of(service: Service, board: Board | FreeTable) -> ScoreboardPage:
    if isinstance(board, FreeTable):
        return ScoreboardPage(board.title, board.table, FREE)
    showdown = showdown_seconds_left(service, board) > 0
    return ScoreboardPage(
        title=board.title,
        table=board.table,
        status=board.status,
        occasion=_occasion(service, board),
        sides=tuple(_side(board, side, board.last_deal if showdown else None) for side in SIDES),
        deal=_caption(board, board.deal) if board.deal else None,
        showdown=showdown,
        games_to_win=board.rules.games_to_win,
        remark=_remark(board),
        clock=face_of(board.clock),
        chance=board.chance,
    )


def _occasion(service: Service, board: Board) -> str:
    if board.fixture is None:
        return ""
    tournament = find_tournament(service, match_scope(board.match)).now
    return titles.match_title(tournament, board.fixture, names_in(service, tournament))


def _side(board: Board, side: int, counted: LastDealView | None) -> SidePanel:
    score, stones, mano = board.score, board.stones, board.mano
    if counted and counted.ending != "counted" and score.finished_games:
        # The next game has begun, but this count belongs to the last.
        stones = score.finished_games[-1]
    amarrakos, singles = divmod(stones[side] if stones and not board.decided else 0, AMARRAKO)
    return SidePanel(
        name=board.names[side],
        number=stones[side] if stones and (counted or not board.decided) else score.score[side],
        vaca_games=score.vaca_games[side],
        vacas=score.vacas[side] if score.vacas else None,
        counters=(amarrakos, singles) if amarrakos <= MOST_AMARRAKOS else (0, 0),
        mano=board.players[mano] if mano is not None and side_of(mano) == side else None,
        won=score.winner == side,
        count=_count(board, counted, side) if counted else None,
    )


def _count(board: Board, deal: LastDealView, side: int) -> SideCount:
    paid: Counter[str] = Counter()
    for payment in deal.payments:
        if payment.side == side:
            what = words.phase(payment.round) if payment.round else words.paid_for(payment.reason)
            paid[what] += payment.stones
    hands = tuple(
        ShownHand(board.players[seat], tuple(map(_face, hand)))
        for seat, hand in enumerate(deal.hands or ())
        if hand and side_of(seat) == side
    )
    return SideCount(hands, paid, deal.stones[side])


def _face(card: str) -> CardFace:
    return CardFace(NUMBERS[card[0]], _SUITS.get(card[1:]), card_name(card))


def _caption(board: Board, deal: DealView) -> DealCaption:
    call, stake = deal.last_call, words.stones(deal.stake) if deal.stake else None
    return DealCaption(
        phase=words.phase(deal.phase),
        stake=gettext("Órdago") if deal.ordago else stake,
        ordago=deal.ordago,
        caller=board.players[call.seat] if call else None,
        call=words.call(call) if call else None,
    )


def _remark(board: Board) -> str:
    """The caption while no deal is on: the match's status, and the games played."""
    games = words.game_by_game(board.score)
    if board.decided:
        ending = gettext("Walkover") if board.score.absent else gettext("Finished")
        return " · ".join(filter(None, (ending, games)))
    if board.status == "void":
        return str(gettext("Void"))
    if board.status == "scheduled" and not any((*board.score.total_games, *board.score.stones)):
        return str(gettext("To play"))
    game = gettext("Game %(number)s", number=sum(board.score.vaca_games) + 1)
    return " · ".join(filter(None, (game, games)))
