"""A match in play, the ids around it, and a token for each role near it and far from it."""

from typing import NamedTuple

SECRET_NAME = "Zuriñe"


class World(NamedTuple):
    kind: str
    ids: dict
    tokens: dict


def tournament_world(api, *, private=False):
    """Its match is dealt, at table 1, and seat 1 is taken. `pair` plays on side 0."""
    club = api.post("/associations", {"name": "Club"})
    season = api.post(f"/associations/{club['id']}/seasons", {"name": "2027", "points": [3]})
    cup = api.tournament(0, start=False, tables=2, private=private, signup={}, season=season["id"])
    for number in range(4):
        cup.enter(f"{SECRET_NAME} {number}", f"Bo {number}")
    signup, other = (api.post(f"{cup.path}/signups", {"players": [name]}) for name in "AB")
    api.post(f"{cup.path}/start")
    here, there = sorted(cup.matches(), key=lambda match: match["table"])
    started = api.play(here["id"], {"type": "start", "mode": "dealt"})
    spare, revoked = (api.post(f"{cup.path}/tokens", {"role": "organiser"}) for _ in range(2))
    api.ok("DELETE", f"{cup.path}/tokens/{revoked['id']}")
    tokens = {
        "secretary": club["secretary_token"],
        "organiser": cup.organiser,
        "table": cup.token("table", table=1),
        "other table": cup.token("table", table=2),
        "pair": cup.token_of(here["pairs"][0]),
        "other pair": cup.token_of(there["pairs"][0]),
        "seat": api.post(f"/matches/{here['id']}/seats/1")["token"],
        "scorer": cup.token("scorer"),
        "viewer": cup.token("viewer"),
        "signup": signup["token"],
        "other signup": other["token"],
        "revoked": revoked["token"],
    }
    ids = _of_match(started) | {
        "association": club["id"],
        "person": f"{club['id']}-p1",
        "change": 1,
        "past_import": 1,
        "season": season["id"],
        "tournament": cup.id,
        "pair": here["pairs"][0],
        "other_pair": there["pairs"][0],
        "table": 1,
        "signup": signup["id"],
        "token_id": spare["id"],
    }
    return World("private" if private else "public", ids, _everywhere(api) | tokens)


def friendly_world(api):
    made = api.friendly("dealt")
    tokens = {
        "table": made["table_token"],
        "seat": api.post(f"/matches/{made['id']}/seats/1")["token"],
    }
    return World("friendly", _of_match(made), _everywhere(api) | tokens)


def with_webhook(local, world, url):
    """Only where no worker runs, so nothing is ever sent."""
    ids = world.ids
    owner = f"/matches/{ids['match']}"
    if "tournament" in ids:
        owner = f"/tournaments/{ids['tournament']}"
    webhook = local.post(f"{owner}/webhooks", {"url": url})["id"]
    delivery = local.post(f"/webhooks/{webhook}/ping")["id"]
    return world._replace(ids=ids | {"webhook": webhook, "delivery": delivery})


def with_strangers(world, elsewhere):
    roles = ("organiser", "scorer", "table", "pair", "seat", "viewer", "signup")
    strangers = {f"{role} elsewhere": elsewhere.tokens[role] for role in roles}
    strangers["other secretary"] = elsewhere.tokens["secretary"]
    return world._replace(tokens=world.tokens | strangers)


def _of_match(match):
    scope, player = match["tournament"] or match["id"], match["players"][0]["id"]
    return {"match": match["id"], "scope": scope, "check": "x", "seat": 0, "player": player}


def _everywhere(api):
    return {"nobody": None, "forged": "g00000000000_" + "a" * 32, "admin": api.admin}
