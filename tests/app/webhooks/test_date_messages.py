from datetime import timedelta

from mus.app.projections.alarms import call_due_matches
from tests.app.webhooks.test_messages import told, types
from tests.support.calendars import LEAGUE, schedule


def test_a_whole_league_is_dated_in_one_message(local, receiver, send):
    cup = local.tournament(8, stages=LEAGUE, tables=2)
    local.post(f"{cup.path}/webhooks", {"url": receiver.url})
    local.post(f"{cup.path}/webhooks", {"url": receiver.url, "events": ["match.settled"]})
    rounds = schedule(cup)["rounds"]
    send()
    ((kind, data),) = told(receiver)
    assert (kind, data["stage"], data["rounds"], len(rounds)) == ("stage.scheduled", 1, rounds, 7)


def test_an_agreed_date_is_told_and_then_the_call_to_a_table(local, receiver, send, clock):
    cup = local.tournament(2, tables=1)
    local.post(f"{cup.path}/webhooks", {"url": receiver.url})
    match, date = cup.matches()[0]["id"], (clock.now() + timedelta(hours=2)).isoformat()
    for pair in cup.pairs:
        reply = local.post(f"/matches/{match}/date", {"scheduled_at": date}, token=pair["token"])
    send()
    ((kind, data),) = told(receiver)
    assert (kind, data["scheduled_at"], data["agreed"]) == (
        "match.scheduled",
        reply["scheduled_at"],
        True,
    )
    clock.advance(hours=2)
    call_due_matches(local.service)
    send()
    ((kind, data),) = told(receiver)
    assert (kind, data["table"], data["match"]["names"]) == (
        "match.called",
        1,
        ["Pair 1", "Pair 2"],
    )


def test_a_call_that_comes_with_a_draw_is_told_to_those_who_are_not_told_of_draws(
    local, receiver, send
):
    cup = local.tournament(4, start=False, tables=2)
    events = ["match.called", "match.scheduled"]
    local.post(f"{cup.path}/webhooks", {"url": receiver.url, "events": events})
    local.post(f"{cup.path}/start")
    path = f"/matches/{cup.matches()[0]['id']}"
    local.patch(path, {"table": 2})
    local.patch(path, {"scheduled_at": "2999-01-01T19:00:00Z"})
    send()
    assert types(told(receiver)) == ["match.called"] * 4 + ["match.scheduled"]
