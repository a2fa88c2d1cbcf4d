"""What must hold afterwards. Each check yields what it finds wrong."""

import json
from collections import Counter, defaultdict
from contextlib import closing

import msgspec

from mus.app.core.service import Service
from mus.app.projections.analyses import analyse_due
from mus.app.projections.rebuild import rebuild_read_models
from mus.audit import verifier
from mus.audit.encoding import MATCH_CODEC
from mus.audit.faults import Fault
from mus.cli.launcher.processes import wait_until
from mus.rules.replay import commands_of
from tests.chaos.census import census
from tests.chaos.evening import PAIRS
from tests.chaos.kinds import KINDS, MIRRORING
from tests.support.api import Api
from tests.support.servers import PATIENCE

_COMPARED = ("type", "mode", "seat", "side", "stones", "gesture", "toward", "has")
_WHOLE_TABLES = """documents match_states alarms holdings tournament_facts players results
    person_links people ratings rating_spreads season_lines"""
_READ_MODELS = {
    **dict.fromkeys(_WHOLE_TABLES.split(), "*"),
    "analyses": "match, revision, method, body",  # Not when it was queued or taken.
}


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


def every_errand_got_the_answers_that_it_should(evening):
    """Also to each write that it sent again."""
    yield from evening.mishaps


def every_write_of_an_errand_left_its_traces_exactly_once(evening):
    due, kinds = Counter(), defaultdict(set)
    for deed in evening.deeds:
        for trace, times in deed.traces.items():
            due[deed.scope, trace] += times
            kinds[deed.scope, trace].add(deed.kind)
    with Service(evening.server.settings) as service:
        yield from _backlog(service)
        stored = census(service)
    for (scope, trace), times in due.items():
        if stored[scope, trace] != times:
            causes = ", ".join(sorted(kinds[scope, trace]))
            yield f"{scope}: {stored[scope, trace]} of {trace}, not {times}, after: {causes}"


def every_kind_of_write_was_made_among_the_faults(evening):
    made = {deed.kind for deed in evening.deeds[: evening.deeds_among_faults]}
    due = (kind for kind in KINDS if evening.peer or kind not in MIRRORING)
    yield from (f"never: {kind}" for kind in due if kind not in made)


def every_tournament_pair_and_token_was_made_exactly_once(evening):
    made = Counter(write.path for write in evening.acknowledged)
    with Service(evening.server.settings) as service:
        stored = Counter(scope[0] for scope in service.streams.scopes())
        stored["t"] -= len(service.database.rows("SELECT scope FROM mirrors"))
        for what, due in (
            ("tournaments", len(_tournaments(evening)) + 1),  # The bystander has one too.
            ("associations", len(_scopes_begun_by("association_founded", evening))),
        ):
            if stored[what[0]] != due:
                yield f"{due} {what} acknowledged, {stored[what[0]]} stored"
        for scope in evening.tournaments:
            roles = Counter(grant.role for grant in service.grants.of_scope(scope))
            pairs = len(service.tournaments.replay(scope).now.pairs)
            if (pairs, roles["table"]) != (PAIRS, made[f"/tournaments/{scope}/tokens"]):
                yield f"{scope}: {pairs} pairs and {roles['table']} tokens for tables"


def every_series_is_settled_exactly_once(evening):
    """The errands' matches are left out, as a correction settles one again."""
    errands = set(_scopes_begun_by("tournament_created", evening))
    with Service(evening.server.settings) as service:
        yield from _backlog(service)
        query = "SELECT stream, body FROM events WHERE type = 'fixture_settled'"
        settled = defaultdict(list)
        for stream, body in service.database.rows(query):
            if stream not in errands:
                settled[json.loads(body)["match"]].append(json.loads(body)["final_hash"])
        for match in {*settled, *evening.played}:
            *_, last = service.events.read(match)
            if settled[match] != [last.hash.hex()]:
                yield f"{match}: settled {len(settled[match])} times, or not on its last event"


def the_read_models_equal_a_rebuild(evening):
    with Service(evening.server.settings) as service:
        yield from _backlog(service)
        yield from (f"{each.stream} is parked: {each.parked}" for each in service.streams.parked())
        before = _read_models(service)
        yield from (
            f"{each.stream}: {each.fault}" for each in rebuild_read_models(service) if each.fault
        )
        list(analyse_due(service))  # As `mus rebuild` does. The workers take their share.
        yield from _backlog(service)
        for (match,) in service.database.rows("SELECT match FROM analyses WHERE body IS NULL"):
            yield f"{match} could not be analysed"
        for name in sorted({name for name, _ in before ^ _read_models(service)}):
            yield f"{name} differs from its rebuild"


def every_export_verifies(evening):
    with closing(Api(evening.server.url, evening.server.admin_token)) as api:
        key = api.get("/key")["public_key"]
        for tournament in _tournaments(evening):
            export = api.send("GET", f"/tournaments/{tournament}/export", token=api.admin)
            try:
                verifier.verify(export.data.decode().splitlines(keepends=True), key)
            except Fault as fault:
                yield f"{tournament} ({export.status}): {fault}"


def every_published_tournament_is_mirrored_whole(evening):
    published = Counter()
    for deed in evening.deeds:
        published[deed.scope] += deed.traces.get("publication", 0)
    with closing(Api(evening.server.url, evening.server.admin_token)) as api:
        behind = {f"/tournaments/{scope}" for scope in +published}

        def have_all_arrived():
            for path in sorted(behind):
                mirror = evening.peer.send("GET", path)
                if mirror.status == 200 and mirror.json["seq"] == api.get(path)["seq"]:
                    behind.remove(path)
            return not behind

        wait_until(have_all_arrived, PATIENCE, every=1)
        yield from (f"{path}: {api.get(f'{path}/publication', token=api.admin)}" for path in behind)


CHECKS = (
    every_acknowledged_command_is_stored_exactly_once,
    every_errand_got_the_answers_that_it_should,
    every_write_of_an_errand_left_its_traces_exactly_once,
    every_tournament_pair_and_token_was_made_exactly_once,
    every_series_is_settled_exactly_once,
    the_read_models_equal_a_rebuild,
    every_export_verifies,
    every_published_tournament_is_mirrored_whole,
)


LONG_RUN = 200
"""Faults. On a busy machine, a hundred can be over before every errand has had its turn."""
CHECKS_OF_A_LONG_RUN = (*CHECKS, every_kind_of_write_was_made_among_the_faults)


def _tournaments(evening):
    return [*evening.tournaments, *_scopes_begun_by("tournament_created", evening)]


def _scopes_begun_by(event, evening):
    return [deed.scope for deed in evening.deeds if event in deed.traces]


def _backlog(service):
    """Waits for the workers, and is a finding if they leave anything undone."""

    def is_idle():
        return not (
            service.streams.pending_scopes()
            or service.analyses.count_due()
            or service.database.row("SELECT FROM association_jobs") is not None
        )

    if not wait_until(is_idle, PATIENCE):
        yield "the workers never caught up"


def _read_models(service):
    """Each row's hash, under a name made of its table and its first two columns."""
    query = "SELECT left(btrim(it::text, '()'), 70), md5(it::text) FROM (SELECT {} FROM {}) it"
    return {
        (" ".join((table, *start.split(",")[:2])), digest)
        for table, columns in _READ_MODELS.items()
        for start, digest in service.database.rows(query.format(columns, table))
    }


def _as_command(write):
    if "/seats/" in write.path:
        return {"type": "claim_seat", "seat": int(write.path[-1])}
    return {"type": "enter_result"} if write.path.endswith("/result") else _gist(write.body)


def _stored_commands(service, match):
    events = [MATCH_CODEC.decode(record) for record in service.events.read(match)]
    return [_gist(msgspec.to_builtins(command)) for _, command in commands_of(events)]


def _gist(command):
    return {key: command[key] for key in _COMPARED if key in command}
