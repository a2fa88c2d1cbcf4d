"""A deal as anybody at the table may see it."""

from msgspec import Struct
from msgspec.structs import asdict

from mus.rules import events as ev
from mus.rules.cards import Hands
from mus.rules.count import seats_to_show
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset
from mus.rules.state import Betting, Deal, Declarations
from mus.rules.terms import SEATS, SIDES, DealEnding, Phase, Round
from mus.rules.turns import to_act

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


class CallView(Struct, frozen=True, omit_defaults=True):
    """What a player said aloud. `type` is the name of the command that says it."""

    type: str
    seat: int
    round: Round | None = None
    stones: int | None = None
    count: int | None = None
    has: bool | None = None
    for_both: bool | None = None


class DeclarationsView(Struct, frozen=True):
    pares: Declarations
    juego: Declarations


class _AnyDealView(Struct, frozen=True):
    number: int
    mano: int
    last_call: CallView | None
    declarations: DeclarationsView
    rounds: tuple[ev.RoundClosed, ...]
    payments: tuple[ev.StonesPaid, ...]
    contradictions: tuple[ev.DeclarationContradicted, ...]
    hands: Hands | None
    """None until they are shown."""


class DealView(_AnyDealView, frozen=True):
    """The deal being played."""

    phase: Phase
    to_act: tuple[int, ...]
    stake: int
    bettor: int | None
    ordago: bool
    discards: tuple[int | None, ...]
    unknown_hands: tuple[int, ...]
    to_show: tuple[int, ...]
    reopened: tuple[int, ...]


class LastDealView(_AnyDealView, frozen=True):
    """The deal that ended last."""

    ending: DealEnding | None
    stones: Score
    """What it paid each side."""


def call_view(event: ev.Event | None) -> CallView | None:
    """The call that the event records; None if it is no call."""
    if event is None or type(event) not in _CALLS:
        return None
    name, fields = _CALLS[type(event)]
    return CallView(name, **{field: getattr(event, field) for field in fields})


def deal_view(deal: Deal, rules: Ruleset) -> DealView:
    betting = deal.betting or _NO_BETTING
    return DealView(
        **asdict(_any_deal(deal)),
        phase=deal.phase,
        to_act=tuple(to_act(deal)),
        stake=betting.stake,
        bettor=betting.bettor,
        ordago=betting.ordago,
        discards=tuple([discard.count if discard else None for discard in deal.discards]),
        unknown_hands=tuple([seat for seat in SEATS if deal.hands[seat] is None]),
        to_show=tuple(seats_to_show(deal, rules)) if deal.phase == "show" else (),
        reopened=deal.reopened,
    )


def last_deal_view(deal: Deal) -> LastDealView:
    first, second = (sum(p.stones for p in deal.payments if p.side == side) for side in SIDES)
    return LastDealView(**asdict(_any_deal(deal)), ending=deal.ending, stones=(first, second))


def _any_deal(deal: Deal) -> _AnyDealView:
    return _AnyDealView(
        number=deal.number,
        mano=deal.mano,
        last_call=call_view(deal.last_call),
        declarations=DeclarationsView(deal.pares, deal.juego),
        rounds=deal.rounds,
        payments=deal.payments,
        contradictions=deal.contradictions,
        hands=deal.hands if deal.shown else None,
    )
