"""The limits on a request, through the real server. Those of a match are tested in tests/rules."""

import io
import json
import re
import zipfile
from dataclasses import fields
from pathlib import Path

import pytest

from mus.api.admission import MAX_BODY_BYTES
from mus.api.incoming import MAX_DEPTH, MAX_VALUES
from mus.api.routes.matches import MAX_COMMANDS
from mus.app.ops.settings import Settings
from mus.app.tournaments.entry_lists.limits import MAX_UNPACKED, MAX_UPLOAD
from mus.app.webhooks.subscriptions import MOST_WEBHOOKS
from mus.rules import terms
from mus.rules.refusal import Refusal
from mus.schemas.fields import MAX_NAME, MAX_REASON
from mus.tournament import limits

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "operations.md").read_text()


def create(api, body):
    return api.send("POST", "/tournaments", body, token=api.admin)


def padded(size):
    return b'{"name": "Cup"}'.ljust(size)


def test_the_size_of_a_body(api):
    assert create(api, padded(MAX_BODY_BYTES)).status == 201
    assert create(api, padded(MAX_BODY_BYTES + 1)).problem == (413, "too_large")


def test_a_body_sent_in_chunks_is_refused_and_not_cut_short(api):
    def send(size):
        headers = {"Authorization": f"Bearer {api.admin}"}
        return api.transport("POST", "/api/v1/tournaments", iter([padded(size)]), headers)

    assert send(MAX_BODY_BYTES).status == 201
    assert send(MAX_BODY_BYTES + 1).problem == (413, "too_large")


def test_the_depth_of_a_body(api):
    assert create(api, b"[" * MAX_DEPTH + b" " + b"]" * MAX_DEPTH).problem == (422, "invalid")
    assert create(api, b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1)).problem == (400, "too_deep")


def test_the_values_in_a_body(api):
    assert create(api, [0] * MAX_VALUES).problem == (422, "invalid")
    assert create(api, {"stages": [0] * MAX_VALUES}).problem == (413, "too_many_values")


def test_the_length_of_an_address_and_of_a_header(api):
    assert api.send("GET", "/key", filler="x" * 4000).status == 200
    assert api.send("GET", "/key", filler="x" * 4100).problem == (414, "uri_too_long")
    reply = api.send("GET", "/key", headers={"X-Filler": "x" * 8200})
    assert reply.problem == (431, "request_header_fields_too_large")


def test_a_seat_past_the_fourth_is_not_found_by_any_method(api):
    seats = f"/matches/{api.friendly()['id']}/seats"
    for method in ("POST", "DELETE", "PUT"):
        assert api.send(method, f"{seats}/4", token=api.admin).problem == (404, "not_found")
    assert api.send("PUT", f"{seats}/3", token=api.admin).problem == (405, "method_not_allowed")


def test_the_length_of_a_key(api):
    reply = api.send("POST", "/tournaments", {"name": "Cup"}, token=api.admin, key="k" * 256)
    assert reply.problem == (400, "invalid_key")


def test_the_length_of_a_name_and_of_a_reason(api):
    assert create(api, {"name": "ñ" * MAX_NAME}).status == 201
    assert str(MAX_NAME) in create(api, {"name": "ñ" * (MAX_NAME + 1)}).json["detail"]
    path = f"/matches/{api.friendly()['id']}/commands"
    for length, status in ((MAX_REASON, 200), (MAX_REASON + 1, 422)):
        note = {"type": "rule", "award": "note", "reason": "x" * length}
        assert api.send("POST", path, note, token=api.admin).status == status


def test_the_commands_in_a_request(api):
    match = api.friendly("tally", target=1000, games_to_win=20)["id"]
    stone = {"type": "stones", "side": 0, "stones": 1}
    too_many = json.dumps([stone] * (MAX_COMMANDS + 1)).encode()
    refused = api.send("POST", f"/matches/{match}/commands", too_many, token=api.admin)
    assert refused.problem == (413, "too_many_commands")
    assert api.play(match, *[stone] * MAX_COMMANDS)["games"] == [MAX_COMMANDS // 1000, 0]


@pytest.mark.parametrize(
    "past", [{"tables": limits.MAX_TABLES + 1}, {"stages": [{"format": "swiss"}] * 17}]
)
def test_the_tables_and_stages_of_a_tournament(api, past):
    assert create(api, {"name": "Cup", **past}).problem == (422, "invalid")


def test_the_size_of_an_entry_list_packed_and_unpacked(api):
    path, packed = f"{api.tournament(0, start=False).path}/pairs/import", io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("[Content_Types].xml", "")
        workbook.writestr("xl/workbook.xml", " " * (MAX_UNPACKED + 1))
    for data, code in (
        (b"a" * (MAX_UPLOAD + 1), "file_too_large"),
        (packed.getvalue(), "workbook_too_large"),
    ):
        assert api.send("POST", path, data, token=api.admin).problem == (413, code)


@pytest.mark.parametrize(
    ("code", "figure"),
    [
        ("too_large", f"{MAX_BODY_BYTES >> 20} MiB"),
        ("too_deep", MAX_DEPTH),
        ("too_many_values", MAX_VALUES),
        ("too_many_commands", MAX_COMMANDS),
        ("too_many_events", terms.MAX_PUBLIC_EVENTS),
        ("too_many_gestures", terms.MAX_GESTURES_A_DEAL),
        ("too_many_gestures", terms.MAX_GESTURES_A_MATCH),
        ("too_many_pairs", limits.MAX_PAIRS),
        ("too_many_matches", limits.MAX_MATCHES),
        ("file_too_large", f"{MAX_UPLOAD >> 20} MiB"),
        ("workbook_too_large", f"{MAX_UNPACKED >> 20} MiB"),
        ("too_many_webhooks", MOST_WEBHOOKS),
        ("too_many_streams", Settings.max_streams),
        ("too_many_requests", Settings.token_rate),
        ("too_many_requests", Settings.address_rate),
    ],
)
def test_the_manual_states_the_limit(code, figure):
    rows = " ".join(line for line in MANUAL.splitlines() if f"`{code}`" in line)
    assert f" {figure if isinstance(figure, str) else f'{figure:,}'} " in rows


def test_the_manual_lists_every_setting():
    sources = " ".join(path.read_text() for path in (ROOT / "services").rglob("*.py"))
    read = set(re.findall(r'"(MUS_[A-Z_]+)"', sources))
    assert len(read) >= len(fields(Settings))
    assert {name for name in read if f"| `{name}` |" not in MANUAL} == set()


@pytest.mark.parametrize(
    "name", ["MUS_TOKEN_RATE", "MUS_TRUSTED_PROXIES", "MUS_LOG_LEVEL", "MUS_LOG_FORMAT"]
)
def test_a_wrong_setting_is_named(name):
    with pytest.raises(Refusal, match=name):
        Settings.from_environment({"MUS_DATABASE_URL": "x", "MUS_REDIS_URL": "x", name: "lots"})
