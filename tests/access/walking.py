"""Making a route's request as one role, and leaving the world as it was."""

import json
import re
from contextlib import contextmanager, nullcontext, suppress
from string import Template
from typing import NamedTuple

from tests.access.rules import API, PAGES

_SHORT_NAMES = {"t": "tournament", "m": "match", "p": "pair", "n": "table", "a": "association"}
_ANY_WILL_DO = {"filename": "base.css", "path": "x", "language": "eu", "token": "x", "code": "x"}
_BROWSER = "a-browser"
_ROWS = """
    SELECT (SELECT count(*) FROM events), (SELECT count(*) FROM deliveries),
           (SELECT count(*) FROM grants WHERE revoked_at IS NULL),
           (SELECT count(*) FROM webhooks WHERE status = 'active'),
           (SELECT string_agg(signups::text, '' ORDER BY id) FROM signups)
"""


class Route(NamedTuple):
    method: str
    rule: object
    action: str | None

    @property
    def key(self):
        return f"{self.method} " + re.sub(r"<[^>]*:", "<", self.rule.rule)

    @property
    def is_page(self):
        return self.rule.endpoint.startswith("web.")


class Seen(NamedTuple):
    status: int
    text: str
    wrote: bool


def routes_of(app):
    for rule in app.url_map.iter_rules():
        page = getattr(app.view_functions[rule.endpoint], "__self__", None)
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            actions = getattr(page, "_actions", None) if method == "POST" else None
            yield from (Route(method, rule, action) for action in actions or [None])


def all_rules():
    return {
        key: rules if isinstance(rules, list) else [rules]
        for keys, rules in (API | PAGES).items()
        for key in _spelt_out(keys)
    }


def path_in(world, route):
    """None if the world has no such thing, as a friendly has no tournament."""
    known = _ANY_WILL_DO | world.ids
    path = re.sub(r"<any\((\w+).*?>", r"\1", route.rule.rule)
    with suppress(KeyError):
        return re.sub(r"<(?:[^>]*:)?(\w+)>", lambda m: str(known[long_name(m[1])]), path)


def visit(site, world, route, body, token):
    grant = site.service.keys.grant_id(token or "") or "admin"
    if body and not isinstance(body, bytes):
        values = world.ids | {"grant": grant, "admin_token": site.admin}
        body = json.loads(Template(json.dumps(body)).substitute(values))
    options = _as_browser(site, route, body, token) if route.is_page else _as_program(body, token)
    if route.method == "GET" and not route.is_page:
        options |= {"data": None, "query_string": body}
    client, database = site.app.test_client(use_cookies=False), site.service.database
    with nullcontext(list) if route.method == "GET" else _taken_back(database) as rows:
        before = rows()
        with client.open(path_in(world, route), method=route.method, **options) as reply:
            endless = reply.mimetype == "text/event-stream"
            text = "" if endless else reply.data.decode(errors="replace")
            return Seen(reply.status_code, text, rows() != before)


def _as_program(body, token):
    data = body if isinstance(body, bytes | None) else json.dumps(body)
    return {"data": data, "headers": {"Authorization": f"Bearer {token}"} if token else {}}


def _as_browser(site, route, body, token):
    """The cookie is its holder's to edit, so it claims each token to be good everywhere."""
    cookie = f"mus_browser={_BROWSER}" + (f"; mus_keys=:{token}" if token else "")
    csrf = site.service.keys.derive("csrf", _BROWSER.encode()).hex()
    form = {**(body or {}), "_action": route.action, "_csrf": csrf}
    return {"data": form if route.method == "POST" else None, "headers": {"Cookie": cookie}}


@contextmanager
def _taken_back(database):
    """The app runs in this thread, so all that it writes goes into this transaction."""
    with database.transaction():
        database.run("SAVEPOINT visit")
        yield lambda: database.rows(_ROWS)
        database.run("ROLLBACK TO visit")


def long_name(name):
    return _SHORT_NAMES.get(name, name)


def _spelt_out(text):
    if not (choice := re.search(r"\{(.*?)\}", text)):
        return [text]
    start, end = text[: choice.start()], text[choice.end() :]
    return [key for each in choice[1].split(",") for key in _spelt_out(start + each + end)]
