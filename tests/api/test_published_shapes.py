"""Real feed rows, stream frames and webhook bodies, held against the OpenAPI document."""

import json
from pathlib import Path

import pytest
from jsonschema_rs import Draft202012Validator

from mus.app.webhooks.dispatcher import Dispatcher
from mus.schemas.webhooks import EVENTS
from tests.app.webhooks.receiver import receiving
from tests.support.api import WORKED_DEAL
from tests.support.sharing import local
from tests.support.streams import Frames

__all__ = ["local"]

DOCUMENT = json.loads((Path(__file__).parents[2] / "schemas" / "openapi.json").read_text())
T = "/tournaments/{tournament}"
DATE = "2099-01-13T19:00:00+01:00"


def faults(content, value, key="schema"):
    [media] = content.values()
    validator = Draft202012Validator(media[key] | {"components": DOCUMENT["components"]})
    return [error.message for error in validator.iter_errors(value)]


def reply_of(route):
    return DOCUMENT["paths"][f"/api/v1{route}"]["get"]["responses"]["200"]["content"]


@pytest.fixture(scope="module")
def ids(local):
    """One match is over, and the other in the middle of a deal."""
    cup = local.tournament(3, start=False, tables=3)
    cup.enter("Iñaki", "Åsa", club="Gure Txokoa")
    local.post(f"{cup.path}/start")
    playing, over = cup.matches()
    local.patch(f"/matches/{over['id']}", {"scheduled_at": DATE})
    local.result(over["id"])
    local.play(playing["id"], {"type": "start", "mode": "scribed"}, *WORKED_DEAL[:3])
    local.work()
    return {"tournament": cup.id, "match": playing["id"], "table": playing["table"]}


@pytest.mark.parametrize(
    "subject", ["/matches/{match}", T, T + "/tables/{table}", T + "/standings"]
)
def test_feed_rows_are_as_described(local, ids, subject):
    route = f"{subject}/scoreboard.json"
    rows, content = local.get(route.format(**ids)), reply_of(route)
    name = content["application/json"]["schema"]["items"]["$ref"].rpartition("/")[2]
    assert list(rows[0]) == list(DOCUMENT["components"]["schemas"][name]["properties"])
    assert faults(content, rows) == []
    assert faults(content, [rows[0] | {"group": "two"}])


def test_feeds_end_with_clubs_dates_the_ids_of_pairs_and_chances(local, ids):
    path = T.format(**ids)
    listed = {match["id"]: match for match in local.items(f"{path}/matches")}
    rows = local.get(f"{path}/scoreboard.json")
    for row in rows:
        match = listed[row["match"]]
        clubs = ["Gure Txokoa" if name == "Iñaki / Åsa" else "" for name in match["names"]]
        last = [*clubs, match["scheduled_at"] or "", *match["pairs"], *match["chance"]]
        assert list(row.values())[-7:] == last
    assert any(row["scheduled_at"] for row in rows)
    [row] = [row for row in local.get(f"{path}/standings/scoreboard.json") if row["club"]]
    pair = local.items(f"{path}/pairs")[-1]["id"]
    assert list(row.values())[-3:] == ["Iñaki / Åsa", "Gure Txokoa", pair]


@pytest.mark.parametrize(
    ("subject", "other"),
    [
        ("/matches/{match}", {}),
        (T, {}),
        (T + "/tables/{table}", {}),
        (T + "/tables/{table}", {"table": 3}),
    ],
)
def test_stream_frames_are_as_described(local, ids, subject, other):
    route = f"{subject}/stream"
    with local.app.test_client().get("/api/v1" + route.format(**ids | other)) as reply:
        frame = Frames(reply.response).next()
    assert faults(reply_of(route), frame, "x-frame") == []
    assert faults(reply_of(route), frame | {"unheard_of": 1}, "x-frame")


def test_a_webhook_body_of_every_type_is_as_described(local):
    cup, friendly = local.tournament(4, start=False, tables=1), local.friendly(vacas_to_win=2)
    with receiving() as receiver:
        for path in (cup.path, f"/matches/{friendly['id']}"):
            hook = local.post(f"{path}/webhooks", {"url": receiver.url})
            local.post(f"/webhooks/{hook['id']}/ping")
        eventful_night(local, cup)
        local.play(friendly["id"], {"type": "start", "mode": "tally"})
        local.play(friendly["id"], {"type": "stones", "side": 0, "stones": 40})
        local.work()
        while threads := list(Dispatcher(local.service).send_due()):
            for thread in threads:
                thread.join()
        bodies = [each.json for each in receiver.taken()]
    assert {body["type"] for body in bodies} == {*EVENTS, "ping"} == DOCUMENT["webhooks"].keys()
    for body in bodies:
        content = DOCUMENT["webhooks"][body["type"]]["post"]["requestBody"]["content"]
        assert faults(content, body) == [], body
        assert faults(content, body | {"data": {}})


def eventful_night(local, cup):
    local.post(f"{cup.path}/start")
    local.post(f"{cup.path}/undraw", {"reason": "Too soon"})
    local.post(f"{cup.path}/start")
    first, second = cup.matches(status="scheduled")
    local.result(first["id"])
    local.work()
    local.result(first["id"], [2, 1], reason="Mistyped")
    local.patch(f"/matches/{second['id']}", {"scheduled_at": DATE})
    days = {"stage": 1, "first": "2099-01-12T19:00", "timezone": "UTC", "weekdays": ["tue"]}
    local.post(f"{cup.path}/schedule", days)
    cup.play_out()
