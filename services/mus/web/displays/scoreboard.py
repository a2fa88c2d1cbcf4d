"""One match, as the table's scoreboard and the overlay show it."""

from collections import Counter

from flask_babel import gettext

from mus.app.core.lookup import find_tournament
from mus.app.core.service import Service
from mus.app.displays.feeds.boards import FREE, stones_on
from mus.app.displays.feeds.rows import AMARRAKO
from mus.app.displays.feeds.showdowns import showdown_seconds_left
from mus.rules.terms import SIDES, side_of
from mus.rules.text import Json
from mus.web.common import titles
from mus.web.i18n import words
from mus.web.play.deck import NUMBERS, card_name

MOST_AMARRAKOS = 8

_SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}
_EVENT_OF_CALL = {
    "mus": "mus_called",
    "cut": "mus_cut",
    "discard": "discarded",
    "declare": "declared",
    "pass": "passed",
    "bet": "bet_made",
    "raise": "bet_raised",
    "ordago": "ordago_called",
    "accept": "bet_accepted",
    "decline": "bet_declined",
}


def scoreboard_of(service: Service, board: Json) -> Json:
    shown = {key: board[key] for key in ("title", "table", "status")}
    if board["status"] == FREE:
        return shown | {"sides": None, "occasion": "", "showdown": 0}
    showdown = showdown_seconds_left(service, board)
    return shown | {
        "occasion": _occasion(service, board),
        "sides": [_side(board, side, showdown=showdown > 0) for side in SIDES],
        "deal": board["deal"] and _deal(board, board["deal"]),
        "showdown": showdown,
        "games_to_win": board["rules"]["games_to_win"],
        "remark": _remark(board),
    }


def _occasion(service: Service, board: Json) -> str:
    if board["tournament"] is None:
        return ""
    tournament = find_tournament(service, board["tournament"]).now
    return titles.match_title(tournament, board | {"slot": tournament.fixtures[board["id"]].slot})


def _side(board: Json, side: int, *, showdown: bool) -> Json:
    stones, mano = stones_on(board), board["mano"]
    if showdown and board["last_deal"]["ending"] != "counted" and board["finished_games"]:
        # The next game has begun, but this count belongs to the last.
        stones = board["finished_games"][-1]
    over = board["status"] in ("finished", "settled")
    match_score = board["vacas" if "vacas" in board else "games"]
    amarrakos, singles = divmod(stones[side] if stones and not over else 0, AMARRAKO)
    return {
        "name": board["names"][side],
        "score": stones[side] if stones and (showdown or not over) else match_score[side],
        "games": board["games"][side],
        "vacas": board["vacas"][side] if "vacas" in board else None,
        "counters": (amarrakos, singles) if amarrakos <= MOST_AMARRAKOS else (0, 0),
        "mano": words.player(board, mano) if mano is not None and side_of(mano) == side else None,
        "won": board["winner"] == side,
        **(_showdown(board, board["last_deal"], side) if showdown else {}),
    }


def _showdown(board: Json, deal: Json, side: int) -> Json:
    paid: Counter[str] = Counter()
    for payment in deal["payments"]:
        if payment["side"] == side:
            what = words.phase(payment["round"]) if payment["round"] else words.paid_for(payment)
            paid[what] += payment["stones"]
    hands = [
        {"player": words.player(board, seat), "cards": [*map(_card, hand)]}
        for seat, hand in enumerate(deal["hands"] or ())
        if hand and side_of(seat) == side
    ]
    return {"hands": hands, "paid": paid, "gained": deal["stones"][side]}


def _card(card: str) -> Json:
    return {"number": NUMBERS[card[0]], "suit": _SUITS.get(card[1:]), "name": card_name(card)}


def _deal(board: Json, deal: Json) -> Json:
    call = deal["last_call"]
    stake = gettext("Órdago") if deal["ordago"] else deal["stake"] and words.stones(deal["stake"])
    return {
        "phase": words.phase(deal["phase"]),
        "stake": stake,
        "ordago": deal["ordago"],
        "caller": call and words.player(board, call["seat"]),
        "call": call and words.call(call | {"type": _EVENT_OF_CALL[call["type"]]}),
    }


def _remark(board: Json) -> str:
    """What there is to say while no deal is on."""
    games = ", ".join(map(words.score, board["finished_games"]))
    if board["status"] in ("finished", "settled"):
        ending = gettext("Walkover") if board["absent"] else gettext("Finished")
        return " · ".join(filter(None, (ending, games)))
    fixed: dict[str, str] = {"scheduled": gettext("To play"), "void": gettext("Void")}
    game = gettext("Game %(number)s", number=sum(board["games"]) + 1)
    return fixed.get(board["status"]) or " · ".join(filter(None, (game, games)))
