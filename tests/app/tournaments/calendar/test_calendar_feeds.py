from datetime import UTC, datetime

import pytest

from tests.support.calendars import LEAGUE, feed, schedule


def test_an_event_keeps_its_uid_and_counts_its_changes(local):
    cup = local.tournament(4, stages=LEAGUE, tables=2)
    assert feed(local, cup.path) == {}
    schedule(cup)
    before, match = feed(local, cup.path), cup.matches()[0]["id"]
    assert before[match].start == datetime(2999, 1, 1, 18, tzinfo=UTC)
    local.patch(f"/matches/{match}", {"table": 2, "scheduled_at": "2999-02-01T20:00:00+01:00"})
    after = feed(local, cup.path)
    assert [uid for uid in before if after[uid]["sequence"] > before[uid]["sequence"]] == [match]
    assert after[match].start == datetime(2999, 2, 1, 19, tzinfo=UTC)
    assert (after[match]["summary"], after[match]["location"]) == ("Pair 1 – Pair 4", "Table 2")


def test_a_walkover_and_a_void_match_are_cancelled(local):
    cup = local.tournament(4, stages=LEAGUE)
    schedule(cup)
    own = f"{cup.path}/pairs/{cup.pairs[0]['id']}"
    before = feed(local, own)
    local.post(f"{cup.path}/pairs/{cup.pairs[3]['id']}/withdraw")
    assert [e["status"] for e in feed(local, own).values()] == ["CANCELLED", *["CONFIRMED"] * 2]
    local.post(f"{cup.path}/undraw", {"reason": "Wrong", "void": []})
    after = feed(local, own)
    assert [e["status"] for e in after.values()] == ["CANCELLED"] * 3
    assert all(after[uid]["sequence"] > before[uid]["sequence"] for uid in before)


@pytest.mark.parametrize("name", ["A;B,C:D", "Uno\\nEND:VEVENT", "Uno\\NDos", "Iñaki 🃏" * 25])
def test_a_name_stays_text(local, name):
    cup = local.tournament(1, start=False, name=name)
    cup.enter("Ane", "Bo", name=name)
    local.post(f"{cup.path}/start")
    schedule(cup)
    (event,) = feed(local, cup.path).values()
    assert event["summary"].replace("\u2060", "") == f"Pair 1 – {name}"
    lines = local.send("GET", f"{cup.path}/calendar.ics").data.split(b"\r\n")
    assert all(len(line) <= 75 and b"\n" not in line for line in lines)


def test_an_erased_name_leaves_the_feed_at_once(local):
    cup = local.tournament(1, start=False)
    player = cup.enter("Zuriñe", "Bo")["players"][0]["id"]
    local.post(f"{cup.path}/start")
    schedule(cup)
    assert "Zuriñe" in feed(local, cup.path).popitem()[1]["summary"]
    local.post(f"{cup.path}/players/{player}/erase")
    assert "Zuriñe" not in feed(local, cup.path).popitem()[1]["summary"]


def test_a_calendar_follows_a_private_tournament_by_a_viewers_token(local):
    cup = local.tournament(2, private=True)
    schedule(cup)
    path = f"{cup.path}/calendar.ics"
    assert b"BEGIN:VEVENT" in local.send("GET", f"{path}?token={cup.token('viewer')}").data
    assert local.send("GET", path).status == 401
