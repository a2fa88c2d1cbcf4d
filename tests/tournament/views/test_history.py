"""Only what is listed of a tournament's event is shown."""

import pytest

from mus.tournament import events as e
from mus.tournament.views.history import SHOWN, WITHHELD, event_view


@pytest.mark.parametrize("kind", e.EVENT_TYPES, ids=lambda kind: kind.__name__)
def test_every_field_of_every_event_is_classified_once(kind):
    assert kind in SHOWN, "say in views/history.py what may be seen of this event"
    assert sorted([*SHOWN[kind], *WITHHELD.get(kind, ())]) == sorted(kind.__struct_fields__)


def test_a_field_that_is_not_listed_is_withheld(monkeypatch):
    event = e.FixtureVoided("t-m1", "flu")
    assert event_view(event, str.upper) == {
        "type": "fixture_voided",
        "match": "t-m1",
        "reason": "FLU",
    }
    monkeypatch.setitem(SHOWN, e.FixtureVoided, ("match",))
    assert event_view(event, str.upper) == {"type": "fixture_voided", "match": "t-m1"}
    monkeypatch.delitem(SHOWN, e.FixtureVoided)
    assert event_view(event, str.upper) == {"type": "fixture_voided"}
