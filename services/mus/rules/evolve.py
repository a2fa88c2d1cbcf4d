"""Apply a match's events to its state. Nothing here scores a hand or shuffles a card."""

from collections.abc import Callable

from msgspec.structs import replace

from mus.rules import events as ev
from mus.rules.evolve_deal import DEAL_APPLIERS, Changes, E
from mus.rules.state import (
    AwardedGame,
    Deal,
    Dealer,
    Match,
    Relief,
    Step,
    add,
    put,
    relieved,
    substituted,
)
from mus.rules.terms import SEATS, speaking_order

SIGNALS_REMEMBERED = 20

_APPLIERS = dict(DEAL_APPLIERS)

_STEPS = frozenset({
    ev.SwitchedToTally, ev.CardsDealt, ev.MusCalled, ev.MusCut, ev.Discarded, ev.Declared,
    ev.Passed, ev.BetMade, ev.BetRaised, ev.OrdagoCalled, ev.BetAccepted, ev.BetDeclined,
    ev.SignalMade, ev.HandsShown, ev.StonesTallied, ev.GameTallied,
})  # fmt: skip
# After these, a ruling is too old to be taken back. Cards that nobody has spoken on are no play.
_ENDS_VERDICT = (_STEPS | {ev.MatchStarted}) - {ev.CardsDealt, ev.SignalMade}


def evolve(state: Match | None, event: ev.Event) -> Match:
    if isinstance(event, ev.MatchOpened):
        return Match(event.rules, event.players, event.tournament, event.pairs, event.engine)
    if state is None:
        raise ValueError("a match's first event is MatchOpened")
    kind = type(event)
    hidden = kind in ev.HIDDEN_TYPES
    seq = state.seq if hidden else state.seq + 1
    if kind is ev.Undone or kind is ev.SignalUndone:
        return _one_step_back(state, seq)
    changes = _APPLIERS[kind](state, event)
    if state.mode != "dealt" and is_step(event):
        earlier = state.last_step.public_steps if state.last_step else 0
        changes["last_step"] = Step(state, seq, hidden, earlier + (not hidden))
        changes["moved"] = True
    if state.last_verdict and kind in _ENDS_VERDICT:
        changes["last_verdict"] = None
    return replace(state, seq=seq, **changes)


def is_step(event: ev.Event) -> bool:
    """Whether the event records a command that a scribe could undo."""
    return type(event) in _STEPS and not getattr(event, "unasked", False)


def _one_step_back(state: Match, seq: int) -> Match:
    if state.last_step is None:
        raise ValueError("there is no step to undo")
    return replace(
        state.last_step.before,
        seq=seq,
        gestures=state.gestures,
        reliefs=state.reliefs,
        revision=state.revision + (state.outcome is not None),
        settled_revision=state.settled_revision,
    )


def _to_match(kind: type[E]) -> Callable[[Callable[[Match, E], Changes]], None]:
    def register(apply: Callable[[Match, E], Changes]) -> None:
        _APPLIERS[kind] = apply

    return register


# Starting


@_to_match(ev.MatchStarted)
def _started(state: Match, event: ev.MatchStarted) -> Changes:
    by_id = {player.id: player for player in state.players}
    dealer = Dealer(event.commitment, event.secret) if event.commitment and event.secret else None
    players = tuple(by_id[player] for player in event.seats)
    return {"mode": event.mode, "mano": event.mano, "players": players, "dealer": dealer}


@_to_match(ev.PlayerSubstituted)
def _substituted(state: Match, event: ev.PlayerSubstituted) -> Changes:
    return {"players": substituted(state.players, event.player, event.substitute)}


@_to_match(ev.PlayerRelieved)
def _relieved(state: Match, event: ev.PlayerRelieved) -> Changes:
    seated = {player.id: player for player in relieved(state.players, state.reliefs)}
    return {"reliefs": (*state.reliefs, Relief(seated[event.player], event.substitute))}


@_to_match(ev.SwitchedToTally)
def _switched(state: Match, event: ev.SwitchedToTally) -> Changes:
    return {"mode": "tally"}


@_to_match(ev.SeatClaimed)
def _claimed(state: Match, event: ev.SeatClaimed) -> Changes:
    dealer = state.current_dealer
    # The seed is fixed by the first deal, so that a new phone cannot change the decks.
    entropy = dealer.entropy if state.deals else put(dealer.entropy, event.seat, event.entropy)
    claimed = put(dealer.claimed, event.seat, True)
    return {"dealer": replace(dealer, entropy=entropy, claimed=claimed), "moved": True}


@_to_match(ev.SeatGivenBack)
def _given_back(state: Match, event: ev.SeatGivenBack) -> Changes:
    return _freed(state, event.seat)


@_to_match(ev.SeatReopened)
def _reopened(state: Match, event: ev.SeatReopened) -> Changes:
    deal = state.deal
    if deal and event.seat not in deal.reopened:
        deal = replace(deal, reopened=(*deal.reopened, event.seat))
    return _freed(state, event.seat) | {"deal": deal}


def _freed(state: Match, seat: int) -> Changes:
    dealer = state.current_dealer
    return {"dealer": replace(dealer, claimed=put(dealer.claimed, seat, False))}


# The cards


@_to_match(ev.CardsDealt)
def _dealt(state: Match, event: ev.CardsDealt) -> Changes:
    order = speaking_order(event.mano)
    deal = Deal(event.number, event.mano, event.hands, order, stock=event.stock or ())
    gestures = tuple([replace(seat, signals=(), this_deal=0) for seat in state.gestures])
    return {"deal": deal, "deals": event.number, "gestures": gestures}


@_to_match(ev.MusCut)
def _cut(state: Match, event: ev.MusCut) -> Changes:
    return {"deal": replace(state.current_deal, last_call=event), "ever_cut": True}


# Signals


@_to_match(ev.SignalMade)
def _signalled(state: Match, event: ev.SignalMade) -> Changes:
    gestures = list(state.gestures)
    for seat in SEATS:
        own, made = gestures[seat], seat == event.seat
        if made or seat in event.seen_by:
            gestures[seat] = replace(
                own,
                signals=(*own.signals, event)[-SIGNALS_REMEMBERED:],
                this_deal=own.this_deal + made,
                this_match=own.this_match + made,
            )
    return {"gestures": tuple(gestures)}


@_to_match(ev.Looked)
def _looked(state: Match, event: ev.Looked) -> Changes:
    own = state.gestures[event.seat]
    own = replace(
        own, toward=event.toward, this_deal=own.this_deal + 1, this_match=own.this_match + 1
    )
    return {"gestures": put(state.gestures, event.seat, own)}


# The score


@_to_match(ev.StonesPaid)
def _paid(state: Match, event: ev.StonesPaid) -> Changes:
    stones = add(state.score.stones, event.side, event.stones)
    changes: Changes = {"score": replace(state.score, stones=stones)}
    if state.deal and event.round:
        changes["deal"] = replace(state.deal, payments=(*state.deal.payments, event))
    return changes


@_to_match(ev.DealEnded)
def _deal_ended(state: Match, event: ev.DealEnded) -> Changes:
    # A redeal may also strike out a deal that has been counted.
    ended = state.deal or state.last_deal
    # No undo leads back into a deal that was struck out.
    closed: Changes = {"last_step": None} if event.ending == "redealt" else {}
    return closed | {
        "deal": None,
        "last_deal": ended and replace(ended, ending=event.ending),
        "last_deal_counts": event.ending != "redealt",
        "mano": event.next_mano,
    }


@_to_match(ev.GameWon)
def _game_won(state: Match, event: ev.GameWon) -> Changes:
    score = replace(state.score, games=add(state.score.games, event.side, 1))
    if event.stones is None:
        award = AwardedGame(event.side, len(score.finished_games))
        score = replace(score, awards=(*score.awards, award))
    else:
        score = replace(score, finished_games=(*score.finished_games, event.stones))
    return {"score": score, "last_deal_counts": False}


@_to_match(ev.VacaWon)
def _vaca_won(state: Match, event: ev.VacaWon) -> Changes:
    vacas = (*state.score.finished_vacas, event.games)
    return {"score": replace(state.score, finished_vacas=vacas)}


@_to_match(ev.GameBegun)
def _game_begun(state: Match, event: ev.GameBegun) -> Changes:
    games = (0, 0) if event.new_vaca else state.score.games
    return {"score": replace(state.score, stones=(0, 0), games=games)}


@_to_match(ev.MatchEnded)
def _ended(state: Match, event: ev.MatchEnded) -> Changes:
    revision = state.revision + 1
    ended: Changes = {"outcome": event.outcome, "ended_by_play": event.by_play}
    verdict = state.last_step if event.by_play else state.last_verdict
    return ended | {"revision": revision, "last_verdict": verdict}


# The referee


@_to_match(ev.RulingMade)
def _ruled(state: Match, event: ev.RulingMade) -> Changes:
    return {} if event.award == "note" else _verdict(state)


def _verdict(state: Match) -> Changes:
    """Close the steps to `undo`, and note where `reopen` leads: to before the first result."""
    own = Step(state, state.seq + 1, hidden=False, public_steps=0)
    return {"last_step": None, "last_verdict": state.last_verdict if state.outcome else own}


@_to_match(ev.MatchReopened)
def _taken_back(state: Match, event: ev.MatchReopened) -> Changes:
    if state.last_verdict is None:
        raise ValueError("there is nothing to take back")
    before = state.last_verdict.before
    restored = {name: getattr(before, name) for name in _RESTORED}
    revision = state.revision + (state.outcome is not None)
    return restored | {"outcome": None, "ended_by_play": False, "revision": revision}


# Deals go on being counted, so that no deck is dealt twice.
_RESTORED = ("score", "mano", "deal", "last_deal", "last_deal_counts", "last_step", "last_verdict")


@_to_match(ev.AwardRevoked)
def _revoked(state: Match, event: ev.AwardRevoked) -> Changes:
    score, place = state.score, state.score.revocable(event.side)
    awards = tuple(award for n, award in enumerate(score.awards) if n != place)
    return {"score": replace(score, games=add(score.games, event.side, -1), awards=awards)}


@_to_match(ev.ResultEntered)
def _entered(state: Match, event: ev.ResultEntered) -> Changes:
    closed = _verdict(state) | {"deal": None, "ended_by_play": False}
    return closed | {"outcome": event.outcome, "revision": state.revision + 1}


@_to_match(ev.MatchVoided)
def _voided(state: Match, event: ev.MatchVoided) -> Changes:
    return {"void": True, "deal": None, "last_step": None, "ended_by_play": False}


@_to_match(ev.MatchSettled)
def _settled(state: Match, event: ev.MatchSettled) -> Changes:
    return {"settled_revision": event.revision}


# These only record a command; any stones move by the events that follow.
for _kind in (ev.StonesTallied, ev.GameTallied, ev.NamesErased):
    _APPLIERS[_kind] = lambda state, event: {}
