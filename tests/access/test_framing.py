"""Only the displays and the embedded pages may be framed: on the rest a click can be stolen."""

from tests.access.walking import path_in, routes_of
from tests.access.world import tournament_world

FRAMEABLE = {
    "GET /t/<t>/hall",
    "GET /t/<t>/tables/<n>/<kind>",
    "GET /m/<m>/<kind>",
    "GET /t/<t>/embed/<kind>",
}


def test_every_page_but_those_forbids_framing_also_when_it_refuses(site):
    world = tournament_world(site, private=True)
    site.work()
    client, pages, frameable = site.app.test_client(use_cookies=False), set(), set()
    for route in routes_of(site.app):
        path = path_in(world, route)
        if route.method != "GET" or not path or path.endswith("/stream") or "/static" in path:
            continue
        for cookie in ("", f"mus_keys=:{site.admin}"):
            with client.get(path, headers={"Cookie": cookie}) as reply:
                if reply.mimetype != "text/html":
                    continue
                pages.add(route.key)
                if "frame-ancestors 'none'" not in reply.headers.get("Content-Security-Policy", ""):
                    frameable.add(route.key)
                    assert "<form" not in reply.text and "<button" not in reply.text, path
    assert frameable == FRAMEABLE
    assert {"GET /api/v1/docs/", "GET /t/<t>/desk", "GET /t/<t>/share"} < pages
