"""What must hold afterwards. Each check yields what it finds wrong."""

import json
from collections import Counter, defaultdict
from contextlib import closing

import msgspec

from mus.app.core.service import Service
from mus.app.projections.rebuild import rebuild_read_models
from mus.audit import verifier
from mus.audit.encoding import MATCH_CODEC
from mus.audit.faults import Fault
from mus.cli.launcher.processes import wait_until
from mus.rules.replay import commands_of
from tests.chaos.evening import PAIRS
from tests.support.api import Api
from tests.support.servers import PATIENCE
from tests.support.tampering import read_models

_COMPARED = ("type", "mode", "seat", "side", "stones", "gesture", "toward", "has")


def every_acknowledged_command_is_stored_exactly_once(evening):
    """Judged by the events alone, not by the server's own record of idempotency keys."""
    sent = defaultdict(list)
    for write in evening.acknowledged:
        if write.path.startswith("/matches/"):
            sent[write.path.split("/")[2]].append(_as_command(write))
    with Service(evening.server.settings) as service:
        for match in {*sent, *evening.played}:
            stored = _stored_commands(service, match)
            if len(stored) != len(sent[match]):
                yield f"{match}: {len(sent[match])} commands acknowledged, {len(stored)} stored"
            elif any(a.items() - b.items() for a, b in zip(sent[match], stored, strict=True)):
                yield f"{match}: the commands stored are not those acknowledged"


def every_tournament_pair_and_token_was_made_exactly_once(evening):
    made = Counter(write.path for write in evening.acknowledged)
    with Service(evening.server.settings) as service:
        scopes = [scope for scope in service.streams.scopes() if scope.startswith("t")]
        if len(scopes) != made["/tournaments"] + 1:  # The bystander has one too.
            yield f"{made['/tournaments']} tournaments acknowledged, {len(scopes) - 1} stored"
        for scope in evening.tournaments:
            roles = Counter(grant.role for grant in service.grants.of_scope(scope))
            pairs = len(service.tournaments.replay(scope).now.pairs)
            if (pairs, roles["table"]) != (PAIRS, made[f"/tournaments/{scope}/tokens"]):
                yield f"{scope}: {pairs} pairs and {roles['table']} tokens for tables"


def every_series_is_settled_exactly_once(evening):
    with Service(evening.server.settings) as service:
        rows = service.database.rows("SELECT body FROM events WHERE type = 'fixture_settled'")
        settled = defaultdict(list)
        for (body,) in rows:
            settled[json.loads(body)["match"]].append(json.loads(body)["final_hash"])
        for match in {*settled, *evening.played}:
            *_, last = service.events.read(match)
            if settled[match] != [last.hash.hex()]:
                yield f"{match}: settled {len(settled[match])} times, or not on its last event"


def the_read_models_equal_a_rebuild(evening):
    with Service(evening.server.settings) as service:
        if not wait_until(lambda: not service.streams.pending_scopes(), PATIENCE):
            yield "the workers never caught up"
        yield from (f"{each.stream} is parked: {each.parked}" for each in service.streams.parked())
        before = read_models(service)
        yield from (
            f"{each.stream}: {each.fault}" for each in rebuild_read_models(service) if each.fault
        )
        for old, new in zip(before, read_models(service), strict=True):
            for name in sorted({row[:2] for row in set(old) ^ set(new)}):
                yield f"{' '.join(name)} differs from its rebuild"


def every_export_verifies(evening):
    with closing(Api(evening.server.url, evening.server.admin_token)) as api:
        key = api.get("/key")["public_key"]
        for tournament in evening.tournaments:
            export = api.send("GET", f"/tournaments/{tournament}/export", token=api.admin)
            try:
                verifier.verify(export.data.decode().splitlines(keepends=True), key)
            except Fault as fault:
                yield f"{tournament} ({export.status}): {fault}"


CHECKS = (
    every_acknowledged_command_is_stored_exactly_once,
    every_tournament_pair_and_token_was_made_exactly_once,
    every_series_is_settled_exactly_once,
    the_read_models_equal_a_rebuild,
    every_export_verifies,
)


def _as_command(write):
    if "/seats/" in write.path:
        return {"type": "claim_seat", "seat": int(write.path[-1])}
    return {"type": "enter_result"} if write.path.endswith("/result") else _gist(write.body)


def _stored_commands(service, match):
    events = [MATCH_CODEC.decode(record) for record in service.events.read(match)]
    return [_gist(msgspec.to_builtins(command)) for _, command in commands_of(events)]


def _gist(command):
    return {key: command[key] for key in _COMPARED if key in command}
