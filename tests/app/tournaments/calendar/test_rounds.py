import csv
import io

import pytest

from tests.support.calendars import LEAGUE, round_dates, schedule, verified


@pytest.mark.parametrize(
    ("zone", "first", "dates", "odd_round"),
    [
        ("Europe/Madrid", "2027-03-21T19:00", ["03-21T18:00", "03-28T17:00", "04-04T17:00"], None),
        ("Europe/Madrid", "2027-03-21T02:30", ["03-21T01:30", "03-28T01:30", "04-04T00:30"], 2),
        ("Europe/Madrid", "2027-10-24T02:30", ["10-24T00:30", "10-31T00:30", "11-07T01:30"], 2),
        ("America/Boise", "2027-03-03T19:00", ["03-08T02:00", "03-15T01:00", "03-22T01:00"], None),
    ],
    ids=["summer time", "a time skipped", "a time twice", "from a Wednesday, and past midnight"],
)
def test_sundays_keep_their_hour_on_the_clubs_clock(local, zone, first, dates, odd_round):
    cup = local.tournament(4, stages=LEAGUE)
    reply = schedule(cup, first, ["sun"], timezone=zone)
    expected = [f"2027-{date}:00Z" for date in dates]
    assert round_dates(cup) == [each["scheduled_at"] for each in reply["rounds"]] == expected
    warned = [(each["code"], each["round"]) for each in reply["warnings"]]
    assert warned == ([("clocks_change", odd_round)] if odd_round else [])
    assert cup.read()["timezone"] == zone


def test_a_dry_run_stores_nothing_and_a_whole_stage_takes_one_event(local):
    cup = local.tournament(6, stages=LEAGUE)
    seq, preview = cup.read()["seq"], schedule(cup, query={"dry_run": "true"})
    assert (cup.read()["seq"], set(round_dates(cup))) == (seq, {None})
    assert schedule(cup) == preview
    assert cup.read()["seq"] == seq + 1
    assert cup.read("/schedule")["stages"][0]["rounds"] == preview["rounds"]


def test_the_rest_of_a_stage_is_put_off_and_its_dates_are_taken_away(local):
    cup = local.tournament(4, stages=LEAGUE)
    schedule(cup)
    last = cup.matches()[-1]["id"]
    local.patch(f"/matches/{last}", {"scheduled_at": "2999-06-01T10:00:00Z"})
    reply = schedule(cup, "2999-02-05T20:00", from_round=2)
    assert [(w["code"], w["matches"]) for w in reply["warnings"]] == [("own_date_kept", [last])]
    days = [match["scheduled_at"][5:13] for match in cup.matches()]
    assert days == ["01-01T18", "01-01T18", "02-05T19", "02-05T19", "02-12T19", "06-01T10"]
    local.post(f"{cup.path}/unschedule", {"stage": 1})
    assert [match["id"] for match in cup.matches() if match["scheduled_at"]] == [last]
    verified(cup)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"timezone": "Europe/Bilbao"}, "timezone"),
        ({"timezone": "Europe"}, "timezone"),
        ({"timezone": ""}, "timezone"),
        ({"first": "2027-01-12T19:00+01:00"}, "first"),
        ({"first": "2027-01-12"}, "first"),
        ({"first": "9999-12-31T19:00"}, "first"),
        ({"weekdays": []}, "weekdays"),
        ({"weekdays": ["martes"]}, "weekdays"),
        ({"skip": ["2027-02-30"]}, "skip"),
        ({"stage": 2}, "no stage 2"),
    ],
)
def test_a_bad_schedule_is_refused_by_its_cause(local, wrong, named):
    cup = local.tournament(0, start=False)
    body = {"stage": 1, "first": "2027-01-12T19:00", "timezone": "UTC", "weekdays": ["tue"]}
    reply = local.send("POST", f"{cup.path}/schedule", body | wrong, token=cup.organiser)
    assert (reply.status, named in reply.json["detail"]) == (422, True)


def test_the_results_sheet_has_each_date_on_the_clubs_clock_too(local):
    cup = local.tournament(2, timezone="America/Boise")
    local.patch(f"/matches/{cup.matches()[0]['id']}", {"scheduled_at": "2999-01-02T02:00:00Z"})
    sheet = local.send("GET", f"{cup.path}/results.csv").data.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(sheet))
    assert (row["scheduled_at"], row["local_time"]) == ("2999-01-02T02:00:00Z", "2999-01-01 19:00")
