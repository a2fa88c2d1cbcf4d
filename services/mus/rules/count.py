"""The showdown: who is paid what for each round, in order."""

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules import hands as worth
from mus.rules.cards import Cards, Hands, check_one_deck, known_cards, pick, read_hands
from mus.rules.draft import Draft
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.series import end_deal, owed, pay
from mus.rules.state import Deal, Match
from mus.rules.terms import MAX_STONES, SEATS, SIDES, PaidFor, Round, side_of, speaking_order

Payments = list[ev.StonesPaid]

DECLARED_ROUNDS: tuple[Round, ...] = ("pares", "juego")
BONUSES = {"par": 1, "medias": 2, "duples": 3, "juego": 2, "31": 3}


def begin_count(draft: Draft) -> None:
    payments, unpaid = _reckon(draft.state, {})
    if unpaid:
        return draft.emit(ev.PhaseBegun("show"))
    draft.emit(ev.HandsShown(draft.deal.hands, unasked=True))
    return _pay_out(draft, payments)


def show(draft: Draft, command: cmd.Show) -> None:
    hands = _with_known_hands(draft, read_hands(command.hands))
    check_one_deck(known_cards(hands) + draft.deal.pile, draft.rules.kings)
    paid = _by_round(draft.deal, command.paid)
    draft.emit(ev.HandsShown(hands, command.paid))
    if contradictions := _contradictions(draft.deal, draft.rules):
        for contradiction in contradictions:
            draft.emit(contradiction)
        return draft.emit(ev.PhaseBegun("ruling"))
    payments, unpaid = _reckon(draft.state, paid)
    if unpaid:
        raise Refusal(
            "hand_needed",
            "{round} needs the hand of seat {seat}; if it was missed, say what the table paid",
            round=unpaid.round,
            seat=missing_hands(draft.deal, draft.rules, unpaid)[0],
        )
    return _pay_out(draft, payments)


def seats_to_show(deal: Deal, rules: Ruleset) -> list[int]:
    return sorted(
        {seat for closed in _to_count(deal) for seat in missing_hands(deal, rules, closed)}
    )


def _pay_out(draft: Draft, payments: Payments) -> None:
    if not any(pay(draft, payment) for payment in payments):
        end_deal(draft, "counted")


def _to_count(deal: Deal) -> list[ev.RoundClosed]:
    """The rounds to be paid. An accepted órdago voids every stake that still waits."""
    if deal.rounds[-1].ending == "ordago":
        return [deal.rounds[-1]]
    return [closed for closed in deal.rounds if closed.ending != "unheld"]


def _reckon(
    state: Match, paid: dict[Round, ev.TablePayment]
) -> tuple[Payments, ev.RoundClosed | None]:
    """The payments up to the end of the game, or to the first round that nobody can settle."""
    deal, rules = state.current_deal, state.rules
    stones = list(state.score.stones)
    payments: Payments = []
    for closed in _to_count(deal):
        told = paid.get(closed.round)
        if not missing_hands(deal, rules, closed):
            due = _payments(state, closed, _winner(deal, rules, closed))
            _check_agrees(told, due)
        elif told:
            due = _as_the_table_paid(state, closed, told)
        else:
            return payments, closed
        payments += due
        for payment in due:
            stones[payment.side] += payment.due
        if max(stones) >= state.target:
            break
    return payments, None


def _players(deal: Deal, closed: ev.RoundClosed) -> list[int]:
    """Whose cards count, from mano on. A player who declined is still among them."""
    order = speaking_order(deal.mano)
    if closed.round in DECLARED_ROUNDS:
        return [seat for seat in order if deal.declared(closed.round)[seat]]
    return list(order)


def _pays_for_hands(rules: Ruleset, closed: ev.RoundClosed) -> bool:
    return rules.bonuses and closed.round in DECLARED_ROUNDS and closed.ending != "ordago"


def missing_hands(deal: Deal, rules: Ruleset, closed: ev.RoundClosed) -> list[int]:
    """The seats whose hands are needed to pay the round, and are not known."""
    unknown = [seat for seat in _players(deal, closed) if deal.hands[seat] is None]
    if closed.side is None:
        return unknown
    if _pays_for_hands(rules, closed):
        return [seat for seat in unknown if side_of(seat) == closed.side]
    return []


def _winner(deal: Deal, rules: Ruleset, closed: ev.RoundClosed) -> tuple[int, int | None]:
    """The side that takes the round, and the seat whose cards decided it."""
    if closed.side is not None:
        return closed.side, None
    # `max` keeps the first of equals, who is the nearest to mano.
    seat = max(
        _players(deal, closed),
        key=lambda seat: worth.strength(closed.round, deal.hands[seat] or (), rules),
    )
    return side_of(seat), seat


def _payments(state: Match, closed: ev.RoundClosed, winner: tuple[int, int | None]) -> Payments:
    (side, seat), rules, round = winner, state.rules, closed.round
    if closed.ending == "ordago":
        return [owed(side, state.target - state.score.stones[side], "ordago", round, seat)]
    bonus = _bonus(state, closed, side) if rules.bonuses else []
    if closed.ending == "accepted":
        return [owed(side, closed.stake, "accepted", round, seat), *bonus]
    if bonus or closed.ending == "declined":
        return bonus
    return [owed(side, 1, "passed" if closed.ending == "passed" else "unopposed", round, seat)]


def _bonus(state: Match, closed: ev.RoundClosed, side: int) -> Payments:
    deal, round = state.current_deal, closed.round
    if round == "punto":
        return [owed(side, 1, "punto", round)]
    if round not in DECLARED_ROUNDS:
        return []
    held = {
        seat: _holding(round, deal.hands[seat] or (), state.rules)
        for seat in _players(deal, closed)
        if side_of(seat) == side
    }
    return [owed(side, BONUSES[holding], holding, round, seat) for seat, holding in held.items()]


def _holding(round: Round, hand: Cards, rules: Ruleset) -> PaidFor:
    if round == "pares":
        return worth.pares(hand, rules) or "par"
    return "31" if worth.points(hand, rules) == 31 else "juego"


def _as_the_table_paid(state: Match, closed: ev.RoundClosed, told: ev.TablePayment) -> Payments:
    if closed.side not in (None, told.side):
        raise Refusal(
            "wrong_payment", "{round} belongs to side {side}", round=closed.round, side=closed.side
        )
    if told.stones is not None and closed.ending != "ordago":
        due = [owed(told.side, told.stones, "table", closed.round)]
    elif _pays_for_hands(state.rules, closed):
        raise Refusal("wrong_payment", "say how many stones {round} paid", round=closed.round)
    else:
        due = _payments(state, closed, (told.side, None))
    return [replace(payment, verified=False) for payment in due]


def _check_agrees(told: ev.TablePayment | None, due: Payments) -> None:
    stones = sum(payment.due for payment in due)
    if told and (told.stones not in (None, stones) or (due and due[0].side != told.side)):
        raise Refusal(
            "wrong_payment",
            "the cards and bets settle {round} otherwise; leave out what the table paid for it",
            round=told.round,
        )


def _by_round(deal: Deal, paid: tuple[ev.TablePayment, ...]) -> dict[Round, ev.TablePayment]:
    counted = [closed.round for closed in _to_count(deal)]
    by_round: dict[Round, ev.TablePayment] = {}
    for told in paid:
        if told.round not in counted:
            raise Refusal("wrong_payment", "{round} is not counted in this deal", round=told.round)
        if told.side not in SIDES or not 0 <= (told.stones or 0) <= MAX_STONES:
            raise Refusal(
                "wrong_payment", "a table pays a side from 0 to {most} stones", most=MAX_STONES
            )
        if told.round in by_round:
            raise Refusal("wrong_payment", "{round} is paid twice", round=told.round)
        by_round[told.round] = told
    return by_round


def _with_known_hands(draft: Draft, shown: Hands) -> Hands:
    known = draft.deal.hands
    for seat, (before, now) in enumerate(zip(known, shown, strict=True)):
        if before and now and pick(before, now, draft.rules.kings) is None:
            raise Refusal("other_hand", "seat {seat} was recorded with other cards", seat=seat)
    return tuple(before or now for before, now in zip(known, shown, strict=True))


def _contradictions(deal: Deal, rules: Ruleset) -> list[ev.DeclarationContradicted]:
    return [
        ev.DeclarationContradicted(seat, round, declared)
        for round in DECLARED_ROUNDS
        for seat in SEATS
        if (declared := deal.declared(round)[seat]) is not None
        and (hand := deal.hands[seat])
        and worth.holds(round, hand, rules) != declared
    ]
