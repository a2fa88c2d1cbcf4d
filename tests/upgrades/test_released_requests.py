"""Requests of a program written for 1.0.0, which uses no later option, have the same effect."""

from datetime import timedelta

import pytest

from mus.app.projections.alarms import call_due_matches

IGNORED = [
    b"confirm=yes",
    b"null",
    b"[]",
    b'""',
    b"{",
    b'{"reason": "all are here", "seed": 7}',
    b'{"stages": [{"format": "round_robin", "groups": [2, 2]}]}',
]
MISSPELT = [
    '{"pairing": [["A", "B"], ["C", "D"]]}',
    '{"pairing": [[1, 2], [3, 4]]}',
    '{"draw": {"pairings": [["A", "B"], ["C", "D"]]}}',
    '{"order": ["A", "B", "C", "D"]}',
    '{"pairings": [["A", "B"], ["C", "D"]]',
    '{"pairings": "1-2, 3-4"}',
    '{"groups": []}',
    '[["A", "B"], ["C", "D"]]',
    "first=A&second=B",
]


@pytest.mark.parametrize("body", IGNORED)
def test_start_and_advance_ignore_a_body_that_is_no_draw(local, body):
    stages = [{"format": "swiss", "rounds": 2}]
    cup = local.tournament(2, start=False, stages=stages, auto_advance=False)
    assert local.post(f"{cup.path}/start", body)["status"] == "running"
    local.result(cup.matches()[0]["id"])
    assert local.post(f"{cup.path}/advance", body)["hand_draws"] == []
    assert [match["round"] for match in cup.matches()] == [1, 2]


def test_a_misspelt_draw_is_refused_rather_than_made_by_lot(local):
    cup = local.tournament(4, start=False)
    ids = str.maketrans(dict(zip("ABCD", (pair["id"] for pair in cup.pairs), strict=True)))
    for text in MISSPELT:
        for encoding in "utf-8", "utf-16":
            body = text.translate(ids).encode(encoding)
            reply = local.send("POST", f"{cup.path}/start", body, token=cup.organiser)
            assert reply.status in (400, 422), text
    assert cup.read()["status"] == "open"


@pytest.mark.parametrize(("zone", "table"), [({}, None), ({"timezone": "Europe/Madrid"}, 1)])
def test_a_date_alone_calls_no_match_unless_there_is_a_time_zone(local, clock, zone, table):
    cup = local.tournament(2, tables=1, **zone)
    match = f"/matches/{cup.matches()[0]['id']}"
    local.patch(match, {"scheduled_at": (clock.now() + timedelta(hours=1)).isoformat()})
    local.work()
    clock.advance(minutes=61)
    call_due_matches(local.service)
    assert local.get(match)["table"] == table


@pytest.mark.parametrize(
    ("option", "shown"),
    [({}, ["Peña", "Peña", "Pena", "Peña."]), ({"keep_clubs_apart": True}, ["Peña"] * 4)],
)
def test_only_case_is_overlooked_in_a_club_unless_a_stage_asks(local, option, shown):
    cup = local.tournament(0, start=False, stages=[{"format": "round_robin", **option}])
    pairs = (
        local.post(f"{cup.path}/pairs", {"players": [f"Ane {n}", f"Jon {n}"], "club": club})
        for n, club in enumerate(["Peña", "PEÑA", "Pena", "Peña."])
    )
    assert [pair["club"] for pair in pairs] == shown
