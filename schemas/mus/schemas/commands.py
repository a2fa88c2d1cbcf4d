"""What a client may send to a match: commands and results."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from mus.rules.cards import read_card
from mus.rules.refusal import Refusal
from mus.rules.terms import AWARDS, MAX_GAMES, MAX_STONES, MODES, ROUNDS
from mus.schemas.fields import Flag, Id, Reason, Whole
from mus.schemas.rules import about

MAX_SEQ = 2**31 - 1
MAX_VOIDED = 10_000


class Shape(NamedTuple):
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()


_CORRECTING = ("void", "keep_draw")
SHAPES = {
    "start": Shape(("mode",), ("mano", "seats")),
    "deal": Shape((), ("hands",)),
    "mus": Shape((), ("seat",)),
    "cut": Shape((), ("seat",)),
    "discard": Shape((), ("seat", "cards", "draws", "count")),
    "declare": Shape(("has",), ("seat",)),
    "pass": Shape((), ("seat",)),
    "bet": Shape(("stones",), ("seat",)),
    "raise": Shape(("stones",), ("seat",)),
    "ordago": Shape((), ("seat",)),
    "accept": Shape((), ("seat",)),
    "decline": Shape((), ("seat", "for_both")),
    "signal": Shape(("gesture",), ("seat", "seen_by")),
    "look": Shape(("toward",), ("seat",)),
    "show": Shape((), ("hands", "paid")),
    "stones": Shape(("side", "stones")),
    "win_game": Shape(("side",)),
    "undo": Shape((), ("undoes", "reason", *_CORRECTING)),
    "rule": Shape(("award", "reason"), ("side", "stones", "about", *_CORRECTING)),
}


class Card(fields.String):
    def __init__(self) -> None:
        super().__init__(metadata={"description": "Rank then suit.", "example": "Re"})

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> str:
        try:
            return read_card(super()._deserialize(value, attr, data, **kwargs))
        except Refusal as refusal:
            raise ValidationError(f"{refusal.params['text']!r} is not a card.") from refusal


def _list(inner: Any, least: int, most: int, **kwargs: Any) -> fields.List[Any]:
    length = validate.Length(equal=least) if least == most else validate.Length(least, most)
    return fields.List(inner, validate=length, **kwargs)


def _choice(choices: Any, description: str, **kwargs: Any) -> fields.String:
    return fields.String(
        validate=validate.OneOf(list(choices)), metadata=about(description), **kwargs
    )


class _CorrectingSchema(Schema):
    reason = Reason(metadata=about("Why. Needed for a ruling, a short result and a correction."))
    void = _list(
        Id(), 0, MAX_VOIDED, metadata=about("The matches that a `would_void` answer named.")
    )
    keep_draw = Flag(metadata=about("Let later matches stand although the result changes."))


class TablePaymentSchema(Schema):
    round = _choice(ROUNDS, "The round paid for.", required=True)
    side = Whole(0, 1, required=True)
    stones = Whole(
        0, MAX_STONES, metadata=about("All that the count paid; optional if the betting fixes it.")
    )


class CommandSchema(_CorrectingSchema):
    type = _choice(
        SHAPES,
        "Each type's fields, optional ones with `?`: "
        + "; ".join(
            f"`{name}({', '.join([*shape.needs, *(f'{key}?' for key in shape.may_have)])})`"
            for name, shape in SHAPES.items()
        ),
        required=True,
    )
    seq = Whole(0, MAX_SEQ, metadata=about("The `seq` last seen; 409 if the match has moved on."))
    game = Whole(1, MAX_SEQ, metadata=about("The game meant; 409 if the match is in another."))
    deal = Whole(1, MAX_SEQ, metadata=about("The deal meant, counted over the match; likewise."))
    undoes = Whole(1, MAX_SEQ, metadata=about("The `seq` to take back; 409 unless it is the last."))
    seat = Whole(0, 3, metadata=about("Who moves. A seat's token implies it."))
    mode = _choice(MODES, "How deeply the match is recorded.")
    mano = Whole(0, 3, metadata=about("Who speaks first in the first deal; 0 if left out."))
    seats = _list(Id(), 4, 4, metadata=about("Player ids by seat; side 0 sits at 0 and 2."))
    stones = Whole(
        -MAX_STONES, MAX_STONES, metadata=about("A raise is by this many. A ruling may take away.")
    )
    for_both = Flag(metadata=about("Decline for the partner too."))
    cards = _list(Card(), 0, 4, metadata=about("The cards thrown."))
    draws = _list(Card(), 0, 4, metadata=about("The cards drawn, as a scribe saw them."))
    count = Whole(0, 4, metadata=about("How many were thrown; makes the hand unknown."))
    gesture = fields.String(
        validate=validate.Length(1, 40),
        metadata=about("One of the match's `gestures`."),
    )
    seen_by = _list(Whole(0, 3), 0, 3, metadata=about("The seats that saw the signal."))
    toward = Whole(0, 3, metadata=about("The seat to watch."))
    hands = _list(
        _list(Card(), 4, 4, allow_none=True),
        4,
        4,
        allow_none=True,
        metadata=about("By seat; null for a hand that is not known."),
    )
    paid = _list(
        fields.Nested(TablePaymentSchema),
        0,
        4,
        metadata=about("What the table paid for rounds whose hands were missed."),
    )
    has = Flag(metadata=about("Whether the player says they hold pares, or juego."))
    side = Whole(0, 1, metadata=about("Seats 0 and 2 are side 0."))
    award = _choice(AWARDS, "What the referee rules.")
    about = Whole(1, MAX_SEQ, metadata=about("The `seq` that a note is about."))

    def load(self, data: Any, **kwargs: Any) -> Any:
        """Run only the fields of the command's type: marshmallow pays for absent ones too."""
        kind = data.get("type") if isinstance(data, dict) else None
        if not isinstance(kind, str) or kind not in SHAPES:
            return super().load(data, **kwargs)
        schema = _schema_for(kind)
        faults = {key: [f"Not a field of {kind}."] for key in data if key not in schema.fields}
        faults |= {key: [f"Needed for {kind}."] for key in SHAPES[kind].needs if key not in data}
        if faults:
            raise ValidationError(faults)
        return Schema.load(schema, data)


@cache
def _schema_for(kind: str) -> Schema:
    shape = SHAPES[kind]
    return CommandSchema(only=("type", "seq", "game", "deal", *shape.needs, *shape.may_have))


def _score(most: int, **kwargs: Any) -> fields.List[Any]:
    return _list(Whole(0, most), 2, 2, **kwargs)


class ResultSchema(_CorrectingSchema):
    games = _score(MAX_GAMES, metadata=about("The games of each side, awarded ones included."))
    stones = _list(
        _score(MAX_STONES),
        1,
        (2 * MAX_GAMES) ** 2,
        metadata=about(
            "The stones of each game played. Awarded games are added. In a short result the last"
            " may be unfinished."
        ),
    )
    vacas = _list(_score(MAX_GAMES), 1, 2 * MAX_GAMES, metadata=about("The games of each vaca."))
    absent = _list(Whole(0, 1), 1, 2, metadata=about("The sides that did not come."))
    as_it_stands = Flag(metadata=about("End the match on its running score, as a short result."))
    contests = Flag(
        metadata=about("From a pair: answer 409 rather than accept the other pair's stones.")
    )

    @validates_schema
    def _one_form(self, data: Mapping[str, Any], **_: Any) -> None:
        forms = data.keys() & {"games", "stones", "vacas", "absent"}
        if len(forms) + data.get("as_it_stands", False) != 1:
            raise ValidationError("Give exactly one of games, stones, vacas and absent.")
