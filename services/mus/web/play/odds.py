"""The page on which anyone tries a hand. Its address holds the whole question."""

from flask import Blueprint, render_template, request
from msgspec import Struct

from mus.app.matches.odds import OddsRequest, OddsView, get_odds
from mus.http.statuses import status_of
from mus.rules.cards import HAND_SIZE, RANKS, Cards, check_one_deck, surplus
from mus.rules.count import DECLARED_ROUNDS
from mus.rules.record.typed_cards import read_typed_cards
from mus.rules.refusal import Refusal
from mus.rules.terms import SEATS, partner_of, side_of
from mus.schemas.loading import load_as
from mus.schemas.odds import OddsQuery
from mus.web.common import fields, keyring

blueprint = Blueprint("odds", __name__)

HANDS = ("hand", "partner")
_SETTINGS = ("seat", "preset", "kings", "four_of_a_kind_top", "real_31", "seen")
_OTHERS = ("first", "partner", "last")
_USUAL = {"seat": "0", "preset": "standard"}


class TriedHand(Struct):
    """What the page shows, filled in as far as the question could be read."""

    typed: dict[str, str]
    cards: dict[str, Cards]
    offered: str = RANKS
    """The ranks that the deck has left."""

    odds: OddsView | None = None
    refusal: Refusal | None = None

    @property
    def filling(self) -> str | None:
        """The hand that the next card goes to."""
        return next((name for name in HANDS if len(self.cards[name]) < HAND_SIZE), None)


@blueprint.get("/odds")
def try_a_hand() -> tuple[str, int]:
    declared = (f"{round}_{who}" for round in DECLARED_ROUNDS for who in _OTHERS)
    typed = {it: fields.text(it) or _USUAL.get(it, "") for it in (*HANDS, *_SETTINGS, *declared)}
    tried = TriedHand(typed, dict.fromkeys(HANDS, ()))
    try:
        _answer(tried)
    except Refusal as refusal:
        tried.refusal = refusal
    status = status_of(tried.refusal) if tried.refusal else 200
    return render_template("play/odds.html", tried=tried), status


def _answer(tried: TriedHand) -> None:
    if "clear" in request.args:
        tried.typed.update(dict.fromkeys(HANDS, ""))
    for name in HANDS:
        tried.cards[name] = read_typed_cards(tried.typed[name])
    _apply_tap(tried)
    asked = _request(tried)
    known = (*tried.cards["hand"], *tried.cards["partner"], *read_typed_cards(asked.seen))
    kings = asked.rules().kings
    tried.offered = "".join(rank for rank in RANKS if not surplus((*known, rank), kings))
    check_one_deck(known, kings)
    if tried.filling != "hand":
        tried.odds = get_odds(keyring.context_for(), asked)


def _apply_tap(tried: TriedHand) -> None:
    """Add the rank that was tapped, or take the tapped card out of its hand."""
    filling, added = tried.filling, read_typed_cards(fields.text("add") or "")[:1]
    for name in HANDS:
        held, removed = tried.cards[name], fields.whole(f"remove_{name}")
        cards = tuple(card for place, card in enumerate(held) if place != removed)
        cards += added if name == filling else ()
        if cards != held:
            tried.cards[name], tried.typed[name] = cards, " ".join(cards)


def _request(tried: TriedHand) -> OddsRequest:
    """The API's question. A hand that is still being tapped is not yet part of it."""
    query = {name: tried.typed[name] for name in _SETTINGS if tried.typed[name]}
    query["hand"] = " ".join(tried.cards["hand"]) or "-"
    if len(tried.cards["partner"]) >= HAND_SIZE:
        query["partner"] = " ".join(tried.cards["partner"])
    seat = fields.as_whole(tried.typed["seat"])
    first = 1 - side_of(seat)
    others = dict(zip((first, partner_of(seat), partner_of(first)), _OTHERS, strict=True))
    for round in DECLARED_ROUNDS:
        said = (tried.typed[f"{round}_{others[it]}"] if it in others else "" for it in SEATS)
        query[round] = ",".join(word or "-" for word in said)
    return load_as(OddsRequest, OddsQuery, query)
