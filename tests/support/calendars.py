"""Date a stage, read its feed, and check its history."""

from icalendar import Calendar

from mus.audit.verifier import verify

LEAGUE = [{"format": "round_robin"}]


def schedule(cup, first="2999-01-01T19:00", weekdays=("tue",), query=None, **more):
    """1 January 2999 is a Tuesday, and far enough off to stay a date to come."""
    body = {"stage": 1, "first": first, "timezone": "Europe/Madrid", "weekdays": weekdays, **more}
    return cup.api.post(f"{cup.path}/schedule", body, **query or {})


def round_dates(cup, **filters):
    """The date of each round. All its matches must have the same."""
    dates = sorted({(match["round"], match["scheduled_at"]) for match in cup.matches(**filters)})
    assert len(dates) == len(dict(dates))
    return [date for _, date in dates]


def feed(api, path, **options):
    """A feed's events, by the id of their match."""
    reply = api.send("GET", f"{path}/calendar.ics", **options)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/calendar; charset=utf-8")
    return {e["uid"].removesuffix("@mus"): e for e in Calendar.from_ical(reply.data).events}


def verified(cup):
    cup.api.work()
    export = cup.api.send("GET", f"{cup.path}/export", token=cup.organiser)
    return verify(export.data.decode().splitlines())
