"""Give anyone the odds of a hand that they name. No match is read, and nothing is kept."""

from functools import partial

from msgspec import Struct
from msgspec.structs import asdict

from mus.analysis.odds.question import OddsQuestion, RoundOdds, check_cards, check_declarations
from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.slices import in_thread
from mus.rules.record.typed_cards import read_typed_cards
from mus.rules.ruleset import Ruleset, resolve
from mus.rules.state import NOBODY, Declarations


class OddsRequest(Struct, frozen=True):
    """Cards are as they were typed, and seats count from mano."""

    hand: str
    seat: int = 0
    partner: str = ""
    seen: str = ""
    pares: Declarations = NOBODY
    juego: Declarations = NOBODY
    preset: str | None = None
    kings: int | None = None
    four_of_a_kind_top: bool | None = None
    real_31: bool | None = None

    def rules(self) -> Ruleset:
        options = asdict(self).items()
        return resolve(
            {key: it for key, it in options if key in Ruleset.__struct_fields__ and it is not None}
        )


class OddsView(RoundOdds, frozen=True, omit_defaults=True):
    side: RoundOdds | None = None
    """Of the better of the two hands, if the partner's is given."""


def get_odds(context: RequestContext, request: OddsRequest) -> OddsView:
    """Count in a thread, for one caller at a time, so that a crowd holds up no move."""
    roles.check_token(context)
    count = partial(in_thread, partial(_count, request))
    return context.service.shared_work.result("odds", request, count)


def _count(request: OddsRequest) -> OddsView:
    rules = request.rules()
    question = OddsQuestion(
        hand=read_typed_cards(request.hand),
        seat=request.seat,
        partner=read_typed_cards(request.partner) or None,
        seen=read_typed_cards(request.seen),
        pares=request.pares,
        juego=request.juego,
    )
    check_cards(question, rules)
    check_declarations(question, rules)
    from mus.analysis.odds.rounds import hand_odds, side_odds  # It brings numpy.

    side = side_odds(question, rules) if question.partner else None
    return OddsView(**asdict(hand_odds(question, rules)), side=side)
