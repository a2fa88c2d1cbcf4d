"""A server that has shown two histories of one cup, and what a player kept of each."""

from typing import NamedTuple

from tests.support.tampering import as_superuser


class Shown(NamedTuple):
    export: bytes
    semi: dict
    """The receipt of the first semi-final, with its statement."""

    other_semi: dict


def wind_back_to_the_entry(local, cup):
    last = next(e["seq"] for e in cup.events() if e["type"] == "tournament_started") - 1
    for statement, values in (
        ("DELETE FROM events WHERE stream LIKE %s", [f"{cup.id}-%"]),
        ("DELETE FROM events WHERE stream = %s AND version > %s", [cup.id, last]),
        ("DELETE FROM streams WHERE id LIKE %s", [f"{cup.id}-%"]),
        ("UPDATE streams SET version = %s, checkpoint = 0 WHERE id = %s", [last, cup.id]),
    ):
        as_superuser(local.service, statement, values)


def two_histories(local):
    """Pair 1 wins its semi-final in the first, and loses it to Pair 4 in the second."""
    cup = local.tournament(4)
    first = _played(local, cup, [2, 0])
    wind_back_to_the_entry(local, cup)
    local.post(f"{cup.path}/start")
    return first, _played(local, cup, [1, 2])


def _played(local, cup, games):
    kept = []
    for match in (f"{cup.id}-m1", f"{cup.id}-m2"):
        view = local.result(match, games)
        kept.append(view["receipt"] | {"statement": view["statement"]})
    local.work()
    return Shown(local.send("GET", f"{cup.path}/export").data, *kept)
