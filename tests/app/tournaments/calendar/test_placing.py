from datetime import UTC, datetime, timedelta

from mus.app.core.service import Service
from mus.app.projections.alarms import call_due_matches
from mus.app.projections.rebuild import rebuild_read_models
from tests.support.calendars import LEAGUE, verified
from tests.support.streams import http_stream


def in_days(clock, days):
    return (clock.now() + timedelta(days=days)).isoformat()


def test_a_booked_match_is_called_by_a_worker_that_starts_after_its_time(local, clock):
    cup = local.tournament(4, stages=LEAGUE, tables=2)
    for place, match in enumerate(cup.matches()):
        body = {"table": place % 2 + 1, "scheduled_at": in_days(clock, match["round"])}
        assert local.patch(f"/matches/{match['id']}", body)["warnings"] == []
    assert [(m["table"], m["booked"]) for m in cup.matches()] == [(1, True), (2, True)] * 3
    assert cup.read("/tables/1/scoreboard.json")[0]["status"] == "free"
    first, pad = cup.matches()[0]["id"], cup.token("table", table=1)
    assert local.send("PUT", f"/matches/{first}/result", {"games": [2, 0]}, token=pad).status == 403

    assert not [each.fault for each in rebuild_read_models(local.service) if each.fault]
    clock.advance(days=1, minutes=5)
    with Service(local.service.settings, clock) as restarted:
        call_due_matches(restarted)
        call_due_matches(restarted)
    assert [match["booked"] for match in cup.matches()] == [False] * 2 + [True] * 4
    assert [event["type"] for event in cup.events()].count("time_reached") == 1
    local.result(first, token=pad)
    verified(cup)


def test_a_running_server_calls_a_match_by_itself(api):
    cup = api.tournament(2, tables=2)
    path = f"/matches/{cup.matches()[0]['id']}"
    soon = datetime.now(UTC) + timedelta(seconds=2)
    api.patch(path, {"table": 2, "scheduled_at": soon.isoformat()})
    with http_stream(api.url, f"{path}/stream") as (_, frames):
        assert frames.until(lambda match: not match["booked"])["table"] == 2
    assert cup.read("/tables/2/scoreboard.json")[0]["status"] != "free"


def test_a_pair_or_a_table_booked_twice_is_warned_of_but_not_refused(local, clock):
    cup, date = local.tournament(4, stages=LEAGUE, tables=2), in_days(clock, 1)
    first, second, third, *_ = cup.matches()
    local.patch(f"/matches/{first['id']}", {"table": 1, "scheduled_at": date})
    reply = local.patch(f"/matches/{second['id']}", {"table": 1, "scheduled_at": date})
    (warning,) = reply["warnings"]
    assert (warning["code"], warning["table"], reply["booked"]) == ("table_booked_twice", 1, True)
    assert warning["detail"].startswith("table 1 is booked twice")
    token = cup.token_of(third["pairs"][0])
    reply = local.post(f"/matches/{third['id']}/date", {"scheduled_at": date}, token=token)
    assert {(w["code"], w["pair"]) for w in reply["warnings"]} == {
        ("pair_booked_twice", pair) for pair in third["pairs"]
    }


def test_a_date_in_the_wrong_year_is_not_proposed(local, clock):
    cup = local.tournament(2)
    path, token = f"/matches/{cup.matches()[0]['id']}/date", cup.pairs[0]["token"]
    for days, code in (-1, "date_passed"), (3650, "date_too_far"):
        reply = local.send("POST", path, {"scheduled_at": in_days(clock, days)}, token=token)
        assert reply.problem == (422, code)
