"""Every route of the API and the pages, with every role, against the table in rules.py."""

import pytest

from tests.access.rules import ANYONE, INSIDERS, READERS, UNGUARDED, Rule
from tests.access.walking import all_rules, long_name, path_in, routes_of, visit
from tests.access.world import (
    SECRET_NAME,
    friendly_world,
    tournament_world,
    with_strangers,
    with_webhook,
)

NOT_VALID = {"forged", "revoked"}


@pytest.fixture(scope="module")
def worlds(site, own_url):
    elsewhere = tournament_world(site)
    made = (tournament_world(site), tournament_world(site, private=True), friendly_world(site))
    hooked = [with_strangers(with_webhook(site, world, own_url), elsewhere) for world in made]
    site.work()
    return {world.kind: world._replace(ids=world.ids | {"url": own_url}) for world in hooked}


def allowed_by(rule, route, world):
    everyone = set(world.tokens)
    if rule.allowed == READERS and world.kind == "private":
        return INSIDERS
    if rule.allowed in (READERS, ANYONE):
        # A page passes over a dead token, which must not lock its holder out of public pages.
        return everyone if route.is_page else everyone - NOT_VALID
    return everyone if rule.allowed == UNGUARDED else rule.allowed


def breaches(site, world, route, rule):
    allowed = allowed_by(rule, route, world)
    for role, token in world.tokens.items():
        seen = visit(site, world, route, rule.body, token)
        refused, who = seen.status in (401, 403), f"{route.key} {route.action or ''} as {role}"
        if seen.status >= 500 and route.key != "GET /readyz":
            yield f"{who}: failed with {seen.status}"
        elif refused == (role in allowed):
            yield f"{who}: {seen.status}"
        elif refused and seen.wrote:
            yield f"{who}: refused, and yet stored"
        elif refused and world.kind == "private" and role not in INSIDERS:
            yield from [f"{who}: shown a name"] * (SECRET_NAME in seen.text)


def test_every_route_has_a_rule(site):
    assert {route.key for route in routes_of(site.app)} - all_rules().keys() == set()


def test_every_rule_has_a_route(site):
    assert all_rules().keys() - {route.key for route in routes_of(site.app)} == set()


@pytest.mark.parametrize("kind", ["public", "private", "friendly"])
def test_each_role_may_do_just_what_the_rules_say(site, worlds, kind):
    world, rules, found = worlds[kind], all_rules(), []
    for route in routes_of(site.app):
        for rule in rules.get(route.key, ()):
            # Being private bears only on reading, and on what any reader may do.
            if kind == "private" and route.method != "GET" and rule.allowed != READERS:
                continue
            if path_in(world, route) and rule.only in (None, kind):
                found += breaches(site, world, route, rule)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("odd", ["%00", "9" * 30])
def test_no_route_fails_on_an_odd_id(site, worlds, odd):
    world, rules = worlds["public"], all_rules()
    for route in routes_of(site.app):
        for name in filter(world.ids.__contains__, map(long_name, route.rule.arguments)):
            body = rules[route.key][0].body
            seen = visit(site, world._replace(ids=world.ids | {name: odd}), route, body, site.admin)
            assert seen.status < 500, (route.key, route.action, name)


def test_every_route_is_reached_in_some_world(site, worlds):
    for route in routes_of(site.app):
        assert any(path_in(world, route) for world in worlds.values()), route.key


def test_a_route_that_lets_in_more_than_its_rule_says_is_found(site, worlds):
    [route] = [each for each in routes_of(site.app) if each.key == "GET /api/v1/matches/<match>"]
    found = "\n".join(breaches(site, worlds["private"], route, Rule({"admin"})))
    assert "as viewer: 200" in found
