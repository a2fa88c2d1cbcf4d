"""Giving a seat back, reopening one, and what a repeated claim may get."""

import pytest

from mus.app.core.service import Service
from mus.store import schema
from mus.store.database import Database
from tests.support.api import LocalApi

USES = {
    "a read": ("GET", "", None),
    "its events": ("GET", "/events", None),
    "an export": ("GET", "/export", None),
    "a refused move": ("POST", "/commands", {"type": "mus"}),
    "a refused write under the lock": ("PUT", "/result", {"games": [2, 0]}),
}


def claim(api, match):
    return api.send("POST", f"/matches/{match['id']}/seats/1", token=match["table_token"], key="1")


@pytest.mark.parametrize("use", USES)
def test_a_claim_is_answered_again_only_until_its_token_is_used(local, use):
    match = local.friendly("dealt")
    token = claim(local, match).json["token"]
    assert claim(local, match).json["token"] == token
    method, part, body = USES[use]
    local.send(method, f"/matches/{match['id']}{part}", body, token=token)
    with Service(local.service.settings) as another_process:
        assert claim(LocalApi(another_process), match).problem == (409, "seat_taken")


def test_only_the_first_use_of_a_seats_token_writes_to_its_grant(local, monkeypatch):
    match = local.friendly("dealt")["id"]
    seat = local.claim_seats(match)[0]
    local.get(f"/matches/{match}", token=seat)
    monkeypatch.delattr(type(local.service.grants), "mark_used")
    assert local.play(match, {"type": "mus"}, token=seat)["hand"]
    assert local.get(f"/matches/{match}", token=seat)["hand"]


def test_seats_claimed_before_uses_were_recorded_count_as_used(database_url, monkeypatch):
    database, scripts = Database(database_url), schema.migrations()
    with monkeypatch.context() as earlier:
        earlier.setattr(schema, "migrations", lambda: {n: scripts[n] for n in (1, 2)})
        schema.migrate(database)
    database.run("INSERT INTO grants (id, role, granted_by) VALUES ('s', 'seat', 'admin')")
    schema.migrate(database)
    assert database.rows("SELECT used_at IS NOT NULL FROM grants") == [(True,)]
    database.close()


def test_a_seat_is_given_back_by_its_holder_in_public_and_is_no_intervention(local):
    made = local.friendly("dealt")
    path = f"/matches/{made['id']}"
    own, other = (local.post(f"{path}/seats/{seat}")["token"] for seat in (1, 2))
    for stranger in (other, made["table_token"]):
        assert local.send("DELETE", f"{path}/seats/1", token=stranger).status == 403
    assert local.ok("DELETE", f"{path}/seats/1", token=own)["claimed"][1] is False
    assert local.send("GET", path, token=own).problem == (401, "revoked_token")
    assert local.items(f"{path}/events")[-1]["type"] == "seat_given_back"
    assert local.get(f"{path}/audit")["findings"] == []
    assert local.post(f"{path}/seats/1")["token"] != own


def test_once_dealt_only_the_organiser_frees_a_seat_and_the_deal_says_so(local):
    match = local.friendly("dealt")["id"]
    seat, path = local.claim_seats(match)[1], f"/matches/{match}/seats/1"
    assert local.send("DELETE", path, token=seat).problem == (409, "already_dealt")
    assert local.ok("DELETE", path)["deal"]["reopened"] == [1]
    redealt = local.play(match, {"type": "rule", "award": "redeal", "reason": "Seen"})["deal"]
    assert (redealt["number"], redealt["reopened"]) == (2, [])
