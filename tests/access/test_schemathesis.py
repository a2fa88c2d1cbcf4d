"""Schemathesis finds no 500 and no reply outside the OpenAPI document.

For a longer run with new examples: FUZZ_EXAMPLES=100 pytest tests/access/test_schemathesis.py
"""

import os
from pathlib import Path

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from tests.access.world import friendly_world, tournament_world, with_webhook
from tests.support.api import Api

schemathesis.serializer.alias("application/x-ndjson", "application/octet-stream")
SCHEMA = schemathesis.openapi.from_path(Path(__file__).parents[2] / "schemas" / "openapi.json")
OPERATIONS = {result.ok().label: result.ok() for result in SCHEMA.get_all_operations()}
CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
LONGER = int(os.environ.get("FUZZ_EXAMPLES", "0"))
ROLES = ("admin", "admin", "admin", "admin", "organiser", "table", "pair", "seat", "nobody")


@pytest.fixture(scope="module")
def remote(server):
    api = Api(server.url, server.admin_token)
    with requests.Session() as session:
        session.trust_env = False
        yield api, session
    api.close()


@pytest.fixture(scope="module")
def to_read(remote):
    """One tournament in play and one played out, where replies have the most in them."""
    api, _ = remote
    playing, over = tournament_world(api), tournament_world(api)
    for seat in (0, 2, 3):
        api.post(f"/matches/{playing.ids['match']}/seats/{seat}")
    path = f"/tournaments/{over.ids['tournament']}/matches"
    while left := [match for match in api.items(path) if match["status"] != "settled"]:
        for match in left:
            api.result(match["id"])
    return [playing, over]


def _give_real_ids(body, ids):
    real = {"player": ids["player"], "pair": ids.get("pair")}
    real["pairs"] = [ids.get("pair"), ids.get("other_pair")]
    for key in real.keys() & body.keys() if isinstance(body, dict) else ():
        if type(body[key]) is type(real[key]):
            body[key] = real[key]


def fuzz(operation, worlds, send):
    """Valid requests, then invalid ones. Nine in ten get real ids in their paths."""
    reads = operation.method.upper() == "GET"
    for mode in GenerationMode:

        @settings(
            max_examples=LONGER or (2 if reads else 5),
            derandomize=not LONGER,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            operation.as_strategy(generation_mode=mode),
            st.sampled_from(worlds),
            st.sampled_from(ROLES),
            st.sampled_from([True] * 9 + [False]),
        )
        def run(case, world, role, real_ids):
            if real_ids:
                case.path_parameters = {name: world.ids[name] for name in case.path_parameters}
                case.query.pop("token", None)
                _give_real_ids(case.body, world.ids)
            case.headers.pop("Authorization", None)
            if token := world.tokens.get(role):
                case.headers["Authorization"] = f"Bearer {token}"
            send(case)

        try:
            run()
        except Unsatisfiable:  # Nothing about the request can be made invalid.
            assert mode == GenerationMode.NEGATIVE


@pytest.mark.parametrize("label", [label for label in OPERATIONS if "webhook" not in label])
def test_the_real_server_answers_as_documented(remote, to_read, label):
    api, session = remote

    def send(case):
        request = case.as_transport_kwargs(base_url=api.url)
        with session.request(**request, stream=True, allow_redirects=False, timeout=60) as reply:
            assert reply.status_code < 500, reply.text
            if reply.headers.get("Content-Type", "").startswith("text/event-stream"):
                assert label.endswith("/stream")
            else:
                case.validate_response(reply, checks=CHECKS)

    fuzz(OPERATIONS[label], to_read if label.startswith("GET") else [tournament_world(api)], send)


@pytest.mark.parametrize("label", [label for label in OPERATIONS if "webhook" in label])
def test_webhooks_answer_as_documented(site, own_url, label):
    """With no worker, so that no URL that is made up here is ever contacted."""
    make = friendly_world if "/matches/" in label else tournament_world
    world = with_webhook(site, make(site), own_url)
    site.work()

    def send(case):
        reply = case.call(app=site.app)
        assert reply.status_code < 500, reply.text
        case.validate_response(reply, checks=CHECKS)

    fuzz(OPERATIONS[label], [world], send)
