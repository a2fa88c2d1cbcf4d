"""Who may see what of each event while its match is on. Whatever is not listed is withheld."""

from msgspec import Struct

from mus.rules import events as ev


class Disclosure(Struct, frozen=True):
    public: tuple[str, ...] | None
    """The fields that anybody sees; None if others may not even know of the event."""

    own: tuple[str, ...] = ()
    """Further fields, for the seat that the event is about."""

    withheld: tuple[str, ...] = ()
    """Seen by nobody. Listed only so that a test can tell them from fields not yet classified."""


def _all(*public: str) -> Disclosure:
    return Disclosure(public)


WHILE_ON: dict[type[ev.Event], Disclosure] = {
    ev.MatchOpened: Disclosure(
        ("rules", "players", "tournament", "pairs", "engine"), withheld=("grant",)
    ),
    ev.MatchStarted: Disclosure(("mode", "mano", "seats", "commitment"), withheld=("secret",)),
    ev.PlayerRelieved: _all("player", "substitute"),
    ev.PlayerSubstituted: _all("player", "substitute"),
    ev.SwitchedToTally: _all(),
    ev.SeatClaimed: Disclosure(("seat",), own=("entropy",), withheld=("grant",)),
    ev.SeatGivenBack: _all("seat"),
    ev.SeatReopened: _all("seat"),
    ev.CardsDealt: Disclosure(("number", "mano"), withheld=("hands", "stock")),
    ev.PhaseBegun: _all("phase"),
    ev.ManoMoved: _all("mano"),
    ev.MusCalled: _all("seat"),
    ev.MusCut: _all("seat"),
    ev.Discarded: Disclosure(("seat", "count"), own=("cards", "draws")),
    ev.StockReshuffled: Disclosure((), withheld=("stock",)),
    ev.CardsDrawn: Disclosure(("seat", "count"), own=("cards",)),
    ev.Declared: _all("seat", "round", "has", "unasked"),
    ev.Passed: _all("seat", "round"),
    ev.BetMade: _all("seat", "round", "stones"),
    ev.BetRaised: _all("seat", "round", "stones"),
    ev.OrdagoCalled: _all("seat", "round"),
    ev.BetAccepted: _all("seat", "round"),
    ev.BetDeclined: _all("seat", "round", "for_both"),
    ev.RoundClosed: _all("round", "ending", "stake", "side"),
    ev.SignalMade: Disclosure(None, own=("seat", "gesture"), withheld=("seen_by",)),
    ev.Looked: Disclosure(None, own=("seat", "toward")),
    ev.HandsShown: _all("hands", "paid", "unasked"),
    ev.DeclarationContradicted: _all("seat", "round", "declared"),
    ev.StonesTallied: _all("side", "stones"),
    ev.GameTallied: _all("side"),
    ev.StonesPaid: _all("side", "stones", "due", "reason", "round", "seat", "verified"),
    ev.DealEnded: _all("number", "ending", "next_mano"),
    ev.GameWon: _all("side", "stones"),
    ev.VacaWon: _all("side", "games"),
    ev.GameBegun: _all("new_vaca"),
    ev.MatchEnded: _all("outcome", "by_play"),
    ev.Undone: _all("about", "reason"),
    ev.SignalUndone: Disclosure(None, withheld=("reason",)),
    ev.RulingMade: _all("award", "side", "stones", "about", "reason"),
    ev.ResultEntered: _all("outcome", "reason"),
    ev.MatchReopened: _all("reach", "reason"),
    ev.AwardRevoked: _all("side"),
    ev.MatchVoided: _all("reason"),
    ev.MatchSettled: _all("revision", "final_hash"),
    ev.NamesErased: Disclosure((), withheld=("texts",)),
}
_UNLISTED = Disclosure(None)


def visible_fields(event: ev.Event, seat: int | None) -> tuple[str, ...] | None:
    """The fields that this seat, or a bystander, may see; None if not even the event itself."""
    disclosure = WHILE_ON.get(type(event), _UNLISTED)
    if disclosure.own and seat is not None and _is_party(event, seat):
        return (*(disclosure.public or ()), *disclosure.own)
    return disclosure.public


def _is_party(event: ev.Event, seat: int) -> bool:
    """Whether the event is about this seat, or is a signal that it saw."""
    saw_it = isinstance(event, ev.SignalMade) and seat in event.seen_by
    return saw_it or getattr(event, "seat", None) == seat
