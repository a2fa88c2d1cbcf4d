"""Simple players, and a scribe and a tally-keeper who record what such players do.

A player knows only the match as it is served to its seat. Everything returned is a JSON command.
"""

from collections.abc import Iterator
from random import Random

import msgspec

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules import hands
from mus.rules.cards import Cards
from mus.rules.match import decide, fold, match_opened
from mus.rules.retell import retell
from mus.rules.ruleset import Ruleset, resolve
from mus.rules.signals import true_meanings
from mus.rules.state import Match
from mus.rules.terms import SEATS, Phase, partner_of, seat_after
from mus.rules.text import Json, TextRef
from mus.rules.turns import to_act
from mus.rules.views.events import plain
from mus.rules.views.legal import LegalMove
from mus.rules.views.match import SeenSignal, match_view
from mus.rules.views.viewer import Viewer

_ACE, _KING = 1, 10
_JUEGO_ODDS = {31: 0.9, 32: 0.65, 40: 0.5}
_PARES_ODDS = {"par": 0.15, "medias": 0.65, "duples": 0.8}


class _Stake(msgspec.Struct, frozen=True):
    phase: Phase
    stake: int = 0
    ordago: bool = False


class _SeatView(msgspec.Struct, frozen=True):
    """The part of a served match that a bot plays by."""

    rules: Ruleset
    gestures: dict[str, str]
    deal: _Stake | None = None
    seat: int = cmd.NO_SEAT
    hand: Cards | None = None
    watching: int | None = None
    signals: tuple[SeenSignal, ...] = ()
    legal: tuple[LegalMove, ...] = ()


def choose(match: Json, rng: Random) -> Json | None:
    """A gesture or else a move. Ask again after a gesture: it does not use up the turn."""
    view = msgspec.convert(match, _SeatView)
    return _gesture(view, rng) or _move(view, rng)


def choose_move(match: Json, rng: Random) -> Json | None:
    """The seat's call or discard; None when it is not its turn."""
    return _move(msgspec.convert(match, _SeatView), rng)


def _move(view: _SeatView, rng: Random) -> Json | None:
    legal = {move.type: move for move in view.legal}
    hand, rules, deal = view.hand, view.rules, view.deal
    if not (hand and deal and legal.keys() & {"mus", "discard", "pass", "accept"}):
        return None
    if "mus" in legal:
        happy = hands.holds("juego", hand, rules) or hands.pares(hand, rules) not in (None, "par")
        return {"type": "cut" if rng.random() < (0.85 if happy else 0.08) else "mus"}
    if "discard" in legal:
        return {"type": "discard", "cards": _worst_cards(hand, rules)}
    confidence = _odds(deal.phase, hand, rules) + rng.uniform(-0.2, 0.2)
    if "pass" in legal:
        return _open(legal, confidence, rng)
    return _answer(legal, confidence, deal, rng)


def _gesture(view: _SeatView, rng: Random) -> Json | None:
    """Now and then a signal, nearly always true, or a glance at an opponent; mostly None."""
    legal = {move.type for move in view.legal}
    if "look" not in legal:
        return None
    seat, roll = view.seat, rng.random()
    if view.watching != partner_of(seat):
        return {"type": "look", "toward": partner_of(seat)} if roll < 0.4 else None
    if roll < 0.04:
        return {"type": "look", "toward": seat_after(rng.choice((seat, partner_of(seat))))}
    if roll > 0.3 or "signal" not in legal or any(s.seat == seat for s in view.signals):
        return None
    true = true_meanings(view.hand or (), view.rules)
    lying = rng.random() < 0.03
    gestures = [gesture for gesture, means in view.gestures.items() if (means in true) != lying]
    return {"type": "signal", "gesture": rng.choice(gestures)} if gestures else None


def _worst_cards(hand: Cards, rules: Ruleset) -> list[str]:
    rank = {card: hands.ranks((card,), rules)[0] for card in hand}
    held = list(rank.values())
    ordered = sorted(hand, key=lambda card: (held.count(rank[card]) > 1, rank[card]))
    useless = sum(rank[card] != _KING and held.count(rank[card]) == 1 for card in hand)
    return ordered[: max(useless, rules.min_discard)]


def _odds(phase: str, hand: Cards, rules: Ruleset) -> float:
    """Roughly, how likely the hand is to win the round."""
    ranks, points = hands.ranks(hand, rules), hands.points(hand, rules)
    if phase == "grande":
        return 0.3 * ranks.count(_KING) + sum(ranks) / 200
    if phase == "chica":
        return 0.3 * ranks.count(_ACE) + (40 - sum(ranks)) / 200
    if phase == "pares":
        return _PARES_ODDS[hands.pares(hand, rules) or "par"] + max(ranks, key=ranks.count) / 40
    if phase == "juego":
        return _JUEGO_ODDS.get(points, 0.25)
    return (points - 21) / 10


def _open(legal: dict[str, LegalMove], confidence: float, rng: Random) -> Json:
    if confidence > 1 and rng.random() < 0.08:
        return {"type": "ordago"}
    return _stake(legal["bet"], rng) if confidence > 0.6 else {"type": "pass"}


def _answer(legal: dict[str, LegalMove], confidence: float, deal: _Stake, rng: Random) -> Json:
    if deal.ordago:
        return {"type": "accept" if confidence > 0.9 else "decline"}
    confidence -= deal.stake / 60
    if confidence > 0.9:
        return {"type": "ordago"} if rng.random() < 0.08 else _stake(legal["raise"], rng)
    return {"type": "accept" if confidence > 0.5 else "decline"}


def _stake(move: LegalMove, rng: Random) -> Json:
    assert move.min is not None and move.max is not None
    stones = min(move.min + rng.choice((0, 0, 0, 1, 3)), move.max)
    return {"type": move.type, "stones": stones}


def play_match(rules: Json, rng: Random) -> list[ev.Event]:
    """The history of a whole match among four bots, with a deck of its own."""
    players = tuple(ev.Player(f"bot{seat}", TextRef(f"Bot {seat}")) for seat in SEATS)
    events: list[ev.Event] = [match_opened(resolve(rules), players)]

    def after(state: Match, command: cmd.Command) -> Match:
        events.extend(caused := decide(state, command))
        return fold(caused, state)

    state = after(fold(events), cmd.Start("dealt", secret=rng.randbytes(32).hex()))
    for seat in SEATS:
        state = after(state, cmd.ClaimSeat(seat))
    while state.deal:
        seat = rng.choice(to_act(state.deal))
        move = choose(msgspec.to_builtins(match_view(state, Viewer(seat=seat), str)), rng) or {}
        state = after(state, msgspec.convert(move | {"seat": seat}, cmd.Command))
    return events


def scribe_match(rules: Json, rng: Random, *, cards_known: bool = True) -> Iterator[Json]:
    """Every command of a scribed match under the match's `rules`, from `start` to the end."""
    for told in retell(play_match(rules, rng), cards=cards_known, signals=True):
        yield plain(told.command)


def tally_match(rules: Json, rng: Random) -> Iterator[Json]:
    """Every command of a tallied match under the match's `rules`, from `start` to the end."""
    yield {"type": "start", "mode": "tally"}
    for event in play_match(rules, rng):
        if isinstance(event, ev.StonesPaid) and event.reason == "ordago":
            yield {"type": "win_game", "side": event.side}
        elif isinstance(event, ev.StonesPaid):
            yield {"type": "stones", "side": event.side, "stones": event.stones}
