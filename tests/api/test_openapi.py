import json
import re
from pathlib import Path

from mus.api.openapi import as_text

COMMITTED = Path(__file__).parents[2] / "schemas" / "openapi.json"


def test_the_committed_document_is_the_generated_one():
    assert COMMITTED.read_text().strip() == as_text(), "run `make openapi`"


def test_a_real_server_gives_the_committed_document(api):
    assert api.get("/openapi.json") == json.loads(COMMITTED.read_text())


def test_every_route_of_the_api_is_described(local):
    described = {re.sub(r"\{\w+\}", "*", path) for path in local.get("/openapi.json")["paths"]}
    routes = {re.sub(r"<.*?>", "*", rule.rule) for rule in local.app.url_map.iter_rules()}
    api = {route for route in routes if route.startswith("/api/") and "/docs" not in route}
    assert api - described == {"/api/v1/openapi.json"}


def test_the_browsable_page_loads_nothing_from_elsewhere(api):
    page = api.send("GET", "/docs").data.decode()
    sources = re.findall(r'(?:src|href)="(.*?)"', page)
    assert len(sources) > 2
    assert all(api.transport("GET", source, None, {}).status == 200 for source in sources)
    assert '"validatorUrl": null' in page
