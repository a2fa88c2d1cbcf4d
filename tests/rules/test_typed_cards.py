"""Cards as people type them into one field."""

from random import Random

import pytest

from mus.rules.cards import read_cards
from mus.rules.record.typed_cards import read_typed_cards
from mus.rules.refusal import Malformed


@pytest.mark.parametrize(
    "typed",
    [
        "RRC7",
        "rrc7",
        "Rrc7",
        " R R C 7. ",
        "R,R,C,7",
        "R-R-C-7",
        "RR C7",
        "12 12 11 7",
        "KKQ7",
        "RRD7",
        "two kings, knight and seven",
        "dos reyes, caballo y siete",
        "Dos reyes, un caballo, y un siete",
        "rey rey caballo 7",
        "bi errege, zalduna eta zazpikoa",
        "deux rois, cavalier et sept",
        "två kungar, dam och sjua",
    ],
)
def test_one_hand_in_many_spellings(typed):
    assert read_typed_cards(typed) == ("R", "R", "C", "7")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("", ""),
        ("1111", "1 1 1 1"),
        ("RR11", "R R 1 1"),
        ("RR107", "R R S 7"),
        ("KKKnE", "R R S 1"),
        ("RoRcCb7c", "Ro Rc Cb 7c"),
        ("12o12c11b1e", "Ro Rc Cb 1e"),
        ("K♦\ufe0fK♥ Q♣ 7♥", "Ro Rc Cb 7c"),
        ("rey de oros, as", "Ro 1"),
        ("trois as et roi", "1 1 1 R"),
        ("445566S", "4 4 5 5 6 6 S"),
        ("rey rey sota as 4 5", "R R S 1 4 5"),
        ("tres cuatros, dos seises, sota", "4 4 4 6 6 S"),
    ],
)
def test_any_number_of_cards_with_or_without_suits(typed, cards):
    assert read_typed_cards(typed) == tuple(cards.split())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("RRC8", "rrc8 is not a card"),
        ("rey rey perro 7", "perro is not a card"),
        ("tres reyes tres ases", "put commas between them"),
        ("trois as", "two ways"),
        ("R " * 101, "at most 200 letters"),
    ],
)
def test_what_cannot_be_read_is_named(typed, cause):
    with pytest.raises(Malformed, match=cause):
        read_typed_cards(typed)


def test_any_jumble_gives_cards_or_a_refusal():
    dice, read = Random(1), 0
    bits = [*"RrCcKk1207oeEb,;&-(♥\ufe0fİſ\u212a?   ", "kn", " y ", " as ", " dos ", " de ", " bi "]
    for _ in range(3000):
        try:
            cards = read_typed_cards("".join(dice.choices(bits, k=dice.randrange(9))))
        except Malformed:
            continue
        assert read_cards(cards) == cards
        read += bool(cards)
    assert read > 100
