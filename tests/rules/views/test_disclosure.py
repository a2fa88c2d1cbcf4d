"""While a match is on, only what is listed of an event is shown."""

import pytest
from msgspec import Struct

from mus.rules import events as ev
from mus.rules.text import TextRef
from mus.rules.views.disclosure import WHILE_ON, Disclosure
from mus.rules.views.texts import spelt_out
from mus.rules.views.viewer import Viewer
from tests.rules.table import BYSTANDER, REFEREE, SECRET, dealt, read, scribed


@pytest.mark.parametrize("kind", ev.EVENT_TYPES, ids=lambda kind: kind.__name__)
def test_every_field_of_every_event_is_classified_once(kind):
    assert kind in WHILE_ON, "say in views/disclosure.py who may see this event"
    listed = WHILE_ON[kind]
    classified = [*(listed.public or ()), *listed.own, *listed.withheld]
    assert sorted(classified) == sorted(kind.__struct_fields__)


def test_the_events_that_bystanders_miss_are_those_that_seq_does_not_count():
    assert {kind for kind, listed in WHILE_ON.items() if listed.public is None} == ev.HIDDEN_TYPES


@pytest.mark.parametrize("viewer", [BYSTANDER, REFEREE, Viewer(seat=0)])
def test_an_event_or_a_field_that_is_not_listed_is_withheld(viewer, monkeypatch):
    table = scribed().say("0 cut, 0 bet 7")
    monkeypatch.delitem(WHILE_ON, ev.MusCut)
    monkeypatch.setitem(WHILE_ON, ev.BetMade, Disclosure(("seat", "round")))
    shown = {event["type"]: event for event in table.history(viewer)}
    assert "mus_cut" not in shown
    assert shown["bet_made"].keys() == {"seq", "type", "seat", "round"}
    assert table.history(viewer, opened=True)[-1]["stones"] == 7


def test_a_seat_sees_its_own_share_of_a_deal_and_no_more():
    table = dealt()
    shown = table.history(Viewer(seat=1))
    (deal,) = (event for event in shown if event["type"] == "cards_dealt")
    assert deal.keys() == {"seq", "type", "number", "mano", "hand"}
    assert deal["hand"] == list(table.state.deal.hands[1])
    assert [event["seat"] for event in shown if "entropy" in event] == [1]
    assert SECRET not in str(shown)


class Sample(Struct):
    name: str
    motto: TextRef | None
    players: tuple[ev.Player, ...]


def test_a_text_is_known_by_its_type_and_not_by_its_field_s_name():
    stored = Sample("text:kept", "text:motto", (ev.Player("text:id", "text:Ane"),))
    assert spelt_out(stored, read) == Sample("text:kept", "motto", (ev.Player("text:id", "Ane"),))
    assert spelt_out(Sample("", None, ()), read).motto is None
