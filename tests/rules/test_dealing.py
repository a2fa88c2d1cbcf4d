"""Matches that the service deals: seats, the shuffle, signals, and checking it all afterwards."""

import hashlib
import hmac
import itertools
from pathlib import Path

import pytest
from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.refusal import Conflict
from mus.rules.replay import commands_of, replay
from mus.rules.terms import MAX_GESTURES_A_DEAL
from mus.rules.views.viewer import Viewer
from tests.rules.table import BYSTANDER, REFEREE, SECRET, Table, dealt

DECK = [rank + suit for suit in "oceb" for rank in "1234567SCR"]


def shuffled_as_documented(cards, label):
    """docs/shuffle.md, written out again without the service's code."""
    parts = [hashlib.sha256(bytes([seat])).digest() for seat in range(4)]
    seed = hashlib.sha256(bytes.fromhex(SECRET) + b"".join(parts)).digest()
    numbers = (
        int.from_bytes(hmac.digest(seed, f"{label}:{i}".encode(), "sha256")[:8])
        for i in itertools.count()
    )
    cards = list(cards)
    for place in reversed(range(1, len(cards))):
        bound = place + 1
        other = next(n for n in numbers if n < 2**64 - 2**64 % bound) % bound
        cards[place], cards[other] = cards[other], cards[place]
    return cards


def throw_everything(table):
    table.say("0 mus, 1 mus, 2 mus, 3 mus")
    for seat in (3, 1, 0, 2):
        table.do("discard", seat=seat, cards=table.view(Viewer(seat))["hand"])
    return [card for seat in range(4) for card in table.view(Viewer(seat))["hand"]]


def test_the_cards_follow_the_documented_shuffle():
    table, deck = dealt(), shuffled_as_documented(DECK, "deal 1")
    assert [table.view(Viewer(seat))["hand"] for seat in range(4)] == [
        deck[i:16:4] for i in range(4)
    ]
    assert throw_everything(table) == deck[16:32]
    stock = shuffled_as_documented(sorted(deck[:32], key=DECK.index), "deal 1 reshuffle 1")
    assert throw_everything(table) == deck[32:] + stock[:8]
    table.say("0 cut, 0 ordago, 1 accept")
    assert table.view(Viewer(1))["hand"] == shuffled_as_documented(DECK, "deal 2")[0:16:4]


def test_the_example_in_the_docs_is_true():
    page = (Path(__file__).parents[2] / "docs" / "shuffle.md").read_text()
    assert " ".join(shuffled_as_documented(DECK, "deal 1")) in " ".join(page.split())
    assert dealt().view()["commitment"] in page


def test_the_secret_is_committed_to_first_and_revealed_at_the_end():
    table = dealt(games_to_win=1)
    assert table.view()["commitment"] == hashlib.sha256(bytes.fromhex(SECRET)).hexdigest()
    assert SECRET not in str(
        [table.view(REFEREE), table.history(REFEREE), table.history(Viewer(0))]
    )
    assert table.say("0 cut, 0 ordago, 1 accept").view(BYSTANDER)["secret"] == SECRET


def test_the_fourth_claim_deals():
    table = Table().do("start", mode="dealt", secret=SECRET)
    for seat in (2, 0, 3):
        table.do("claim_seat", seat=seat)
    assert (table.view()["claimed"], table.view()["deal"]) == ([True, False, True, True], None)
    assert isinstance(table.refusal("claim_seat", seat=2), Conflict)
    assert table.do("claim_seat", seat=1).turn == ("mus", [0])


def test_a_reopened_seat_changes_no_card():
    table = dealt().do("reopen_seat", seat=1).do("claim_seat", seat=1, entropy="ff")
    play = "0 cut, 0 ordago, 1 accept"
    assert table.say(play).state.deal == dealt().say(play).state.deal


def test_a_signal_reaches_exactly_those_who_look_at_its_maker():
    table = dealt().do("look", seat=1, toward=0).do("signal", seat=0, gesture="wink")
    table.do("signal", seat=3, gesture="pout")
    wink = {"seat": 0, "gesture": "wink", "meaning": "31"}
    assert [table.view(Viewer(seat))["signals"] for seat in range(4)] == [
        [wink | {"partner_saw": True}],
        [wink],
        [wink],
        [{"seat": 3, "gesture": "pout", "meaning": "juego", "partner_saw": False}],
    ]
    assert table.view(Viewer(1))["watching"] == 0
    assert table.history(Viewer(2))[-1] == {
        "seq": table.state.seq, "type": "signal_made", "seat": 0, "gesture": "wink",
    }  # fmt: skip
    assert table.history(opened=True)[-2]["seen_by"] == [1, 2]


def test_one_seats_gestures_use_up_only_its_own_limit():
    table = dealt()
    for _ in range(MAX_GESTURES_A_DEAL):
        table.send(cmd.Signal(seat=0, gesture="wink"))
    assert table.refusal("look", seat=0, toward=1).code == "too_many_gestures"
    table.do("signal", seat=2, gesture="wink").say("0 cut, 0 ordago, 1 accept")
    assert table.do("look", seat=0, toward=1).view(Viewer(0))["watching"] == 1


def played():
    table = dealt().do("signal", seat=0, gesture="wink")
    throw_everything(table)
    return table.say("0 cut, 0 bet 2, 1 decline, 0 ordago, 1 accept")


def test_the_commands_of_a_history_give_that_history_again():
    table, again = played(), Table()
    for _, command in commands_of(table.events):
        again.send(command)
    assert again.events == table.events


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        (ev.MatchOpened, {"engine": 2}),
        (ev.MatchStarted, {"secret": "00" * 32}),
        (ev.CardsDealt, {"stock": tuple(DECK[:24])}),
        (ev.CardsDrawn, {"cards": ("Ro", "Rc", "Re", "Rb")}),
        (ev.SignalMade, {"seen_by": ()}),
        (ev.BetMade, {"seat": 1}),
        (ev.BetMade, {"seat": 9}),
        (ev.StonesPaid, {"stones": 2}),
        (ev.GameWon, {"stones": (40, 39)}),
    ],
)
def test_a_replay_names_the_first_event_that_was_changed(kind, change):
    events = played().events
    index = [type(event) for event in events].index(kind)
    events[index] = replace(events[index], **change)
    assert replay(events).divergence.index == index


def test_a_replay_notices_a_missing_or_added_consequence():
    events = played().events
    assert replay(events[:-1]).divergence.index == len(events) - 1
    assert replay([*events, ev.StonesPaid(0, 5, 5, "tally")]).divergence.index == len(events)
    assert replay(events[1:]).divergence.index == 0
