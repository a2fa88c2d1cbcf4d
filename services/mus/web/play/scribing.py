"""What the scribe's pad needs to offer several calls as one tap."""

from collections.abc import Sequence

from mus.app.matches.review import ReviewStep
from mus.rules.terms import speaking_order
from mus.rules.text import Json
from mus.rules.views.deal import DealView


def yet_to_speak(deal: DealView) -> list[int]:
    """The seats, in order, that would have to say mus or pass. None once a bet stands."""
    if deal.bettor is not None:
        return []
    order = list(speaking_order(deal.mano))
    declared = {"pares": deal.declarations.pares, "juego": deal.declarations.juego}.get(deal.phase)
    return [seat for seat in order[order.index(deal.to_act[0]) :] if not declared or declared[seat]]


def each(kind: str, seats: Sequence[int], **fields: object) -> list[Json]:
    """The same command for each of the seats."""
    return [{"type": kind, "seat": seat, **fields} for seat in seats]


def exchanges(steps: Sequence[ReviewStep]) -> int:
    """How many times the deal has come to discards."""
    begun = (step for step in steps if step.type == "phase_begun" and not step.undone)
    return sum(step.fields["phase"] == "discard" for step in begun)
