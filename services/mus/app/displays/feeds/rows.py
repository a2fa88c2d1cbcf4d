"""Flat rows. Displays bind to these keys and their order, so new ones only ever go last."""

from mus.app.displays.feeds.boards import FREE, stones_on
from mus.rules.terms import SIDES, side_of
from mus.rules.text import Json

Row = dict[str, str | int]

AMARRAKO = 5

SCORE_KEYS = (
    "match", "status", "name1", "name2", "stones1", "stones2", "games1", "games2",
    "amarrakos1", "amarrakos2", "singles1", "singles2", "vacas1", "vacas2",
    "round", "stake", "mano", "mano_side", "last_call", "last_call_by", "winner", "winner_side",
    "player1a", "player1b", "player2a", "player2b", "deal", "target", "games_to_win",
    "tournament", "stage", "group", "stage_round", "table",
)  # fmt: skip
NAME_KEYS = frozenset({
    "name", "name1", "name2", "mano", "last_call_by", "winner", "tournament",
    "player1a", "player1b", "player2a", "player2b",
})  # fmt: skip


def score_row(board: Json) -> Row:
    known = {"status": board["status"], "tournament": board["title"], "table": board["table"]}
    if board["status"] != FREE:
        known |= _schedule(board) | _side(board, SIDES[0]) | _side(board, SIDES[1])
        known |= _deal(board) | _mano(board) | _winner(board)
    return flat({key: known.get(key) for key in SCORE_KEYS})


def flat(values: Json) -> Row:
    return {key: "" if value is None else value for key, value in values.items()}


def _schedule(board: Json) -> Json:
    return {
        "match": board["id"],
        "stage": board["stage"],
        "group": board["group"],
        "stage_round": board["round"],
        "target": board["rules"]["target"],
        "games_to_win": board["rules"]["games_to_win"],
    }


def _side(board: Json, side: int) -> Json:
    number = side + 1
    first, second = board["players"][side::2]
    values = {
        f"name{number}": board["names"][side],
        f"player{number}a": first["name"],
        f"player{number}b": second["name"],
        f"games{number}": board["games"][side],
        f"vacas{number}": board["vacas"][side] if "vacas" in board else None,
    }
    if stones := stones_on(board):
        values[f"stones{number}"] = stones[side]
        values[f"amarrakos{number}"], values[f"singles{number}"] = divmod(stones[side], AMARRAKO)
    return values


def _deal(board: Json) -> Json:
    deal = board.get("deal")
    if not deal:
        return {}
    call = deal["last_call"]
    return {
        "deal": deal["number"],
        "round": deal["phase"],
        "stake": "órdago" if deal["ordago"] else deal["stake"] or None,
        "last_call": call and _spoken(call),
        "last_call_by": call and board["players"][call["seat"]]["name"],
    }


def _spoken(call: Json) -> str:
    if call["type"] == "declare":
        return f"{call['round']} {'yes' if call['has'] else 'no'}"
    word = "órdago" if call["type"] == "ordago" else call["type"]
    return f"{word} {call.get('stones', call.get('count', ''))}".strip()


def _mano(board: Json) -> Json:
    seat = board.get("mano")
    if seat is None:
        return {}
    return {"mano": board["players"][seat]["name"], "mano_side": side_of(seat) + 1}


def _winner(board: Json) -> Json:
    side = board["winner"]
    return {} if side is None else {"winner": board["names"][side], "winner_side": side + 1}
