"""A match as a viewer may see it."""

from msgspec.structs import asdict

from mus.rules import events as ev
from mus.rules.count import seats_to_show
from mus.rules.signals import gestures
from mus.rules.state import Betting, Deal, Match
from mus.rules.terms import SEATS, SIDES, side_of
from mus.rules.text import Json, Reader
from mus.rules.turns import to_act
from mus.rules.views.events import plain, signal_view
from mus.rules.views.legal import legal
from mus.rules.views.score import score_of_match
from mus.rules.views.viewer import Viewer

_CALLS: dict[type[ev.Event], tuple[str, tuple[str, ...]]] = {
    ev.MusCalled: ("mus", ("seat",)),
    ev.MusCut: ("cut", ("seat",)),
    ev.Discarded: ("discard", ("seat", "count")),
    ev.Declared: ("declare", ("seat", "round", "has")),
    ev.Passed: ("pass", ("seat", "round")),
    ev.BetMade: ("bet", ("seat", "round", "stones")),
    ev.BetRaised: ("raise", ("seat", "round", "stones")),
    ev.OrdagoCalled: ("ordago", ("seat", "round")),
    ev.BetAccepted: ("accept", ("seat", "round")),
    ev.BetDeclined: ("decline", ("seat", "round", "for_both")),
}
_NO_BETTING = Betting(())


def match_view(state: Match, viewer: Viewer, read: Reader) -> Json:
    view = {
        "status": state.status,
        "mode": state.mode,
        "rules": asdict(state.rules),
        "pairs": list(state.pairs) if state.pairs else None,
        "players": [
            {"id": player.id, "name": read(player.name), "seat": seat, "side": side_of(seat)}
            for seat, player in enumerate(state.players)
        ],
        "seq": state.seq,
        **_score(state),
        "mano": _mano(state),
        "deal": state.deal and _deal(state, state.deal),
        "last_deal": state.last_deal and _last_deal(state.last_deal),
        "gestures": gestures(state.rules),
    }
    if dealer := state.dealer:
        # A dealt match never resumes, so its secret is harmless as soon as it is over.
        secret = dealer.secret if state.over else None
        view |= {"claimed": list(dealer.claimed), "commitment": dealer.commitment, "secret": secret}
        if viewer.seat is not None:
            view |= _own_part(state, viewer.seat)
    if viewer.acts or viewer.referee or viewer.seat is not None:
        view["legal"] = legal(state, viewer)
    return view


def _mano(state: Match) -> int | None:
    if state.deal:
        return state.deal.mano
    return None if state.over or state.mode in (None, "tally") else state.mano


def _score(state: Match) -> Json:
    score = score_of_match(state)
    view: Json = {"games": list(score.vaca_games)} | plain(score)
    if score.vacas is None:
        del view["vacas"], view["finished_vacas"]
    return view


def _any_deal(deal: Deal) -> Json:
    return {
        "number": deal.number,
        "mano": deal.mano,
        "last_call": deal.last_call and _call(deal.last_call),
        "declarations": {"pares": list(deal.pares), "juego": list(deal.juego)},
        "rounds": [asdict(closed) for closed in deal.rounds],
        "payments": [asdict(payment) for payment in deal.payments],
        "contradictions": [asdict(contradiction) for contradiction in deal.contradictions],
        "hands": plain(deal.hands) if deal.shown else None,
    }


def _call(event: ev.Event) -> Json:
    name, fields = _CALLS[type(event)]
    return {"type": name} | {field: getattr(event, field) for field in fields}


def _deal(state: Match, deal: Deal) -> Json:
    betting = deal.betting or _NO_BETTING
    return _any_deal(deal) | {
        "phase": deal.phase,
        "to_act": list(to_act(deal)),
        "stake": betting.stake,
        "bettor": betting.bettor,
        "ordago": betting.ordago,
        "discards": [discard and discard.count for discard in deal.discards],
        "unknown_hands": [seat for seat in SEATS if deal.hands[seat] is None],
        "to_show": seats_to_show(deal, state.rules) if deal.phase == "show" else [],
    }


def _last_deal(deal: Deal) -> Json:
    stones = [sum(paid.stones for paid in deal.payments if paid.side == side) for side in SIDES]
    return _any_deal(deal) | {"ending": deal.ending, "stones": stones}


def _own_part(state: Match, seat: int) -> Json:
    own, meanings = state.gestures[seat], gestures(state.rules)
    return {
        "seat": seat,
        "hand": state.deal and list(state.deal.hands[seat] or ()),
        "watching": own.toward,
        "signals": [
            signal_view(signal, seat) | {"meaning": meanings[signal.gesture]}
            for signal in own.signals
        ],
    }
