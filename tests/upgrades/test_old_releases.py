"""What each release wrote must open whole in this one. Never edit the files in releases/."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from mus.app.core.service import Service
from mus.app.history.integrity import verify_database
from mus.app.ops.settings import LOOPBACK, Settings
from mus.app.projections.analyses import analyse_due
from mus.app.projections.rebuild import rebuild_read_models
from mus.association import events as association_events
from mus.audit.encoding import type_name
from mus.rules import events as match_events
from mus.tournament import events as tournament_events
from tests.audit.published import misfits
from tests.support.api import LocalApi
from tests.support.servers import ADMIN_TOKEN, call_mus
from tests.upgrades.history import make_history

RELEASES = Path(__file__).parent / "releases"
# Where a release answered wrongly: these were the stones of a game that a bare result overtook.
MENDED = {"/matches/fg8f329n5461": {"stones": [0, 0]}}


def kept(pattern):
    files = sorted(RELEASES.glob(f"*/{pattern}"))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}/{f.name}")


def facts_beside(file):
    return json.loads(gzip.decompress(file.with_name("facts.json.gz").read_bytes()))


def as_far_as(now, then):
    """A later release may add fields to an answer, and change nothing else."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_far_as(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def assert_answers_as_then(local, facts):
    for path, answer in facts["answers"].items():
        then = answer | MENDED[path] if path in MENDED else answer
        assert as_far_as(local.fresh(path, token=facts["in_play"]["seats"][0]), then) == then


def assert_settled_matches_get_analysed(local, facts):
    matches = [each for path, each in facts["answers"].items() if path.count("/") == 2]
    played = {each["id"] for each in matches if each["status"] == "settled" and each["mode"]}
    local.work()
    assert not any(each.failed for each in analyse_due(local.service))
    stored = dict(local.service.database.rows("SELECT match, body FROM analyses"))
    assert played and played <= stored.keys() and all(stored.values())
    assert facts["in_play"]["match"] not in stored


def assert_play_goes_on(local, match, organiser, seats):
    before = local.get(f"/matches/{match}", token=organiser)["seq"]
    assert local.play(match, {"type": "mus"}, token=seats[0], key="a-move")["seq"] == before
    assert local.play(match, {"type": "cut"}, token=seats[1])["seq"] > before
    local.result(match, token=organiser)
    assert local.fresh(f"/matches/{match}", token=organiser)["status"] == "settled"


@kept("mus.backup")
def test_a_backup_restores_answers_as_then_and_plays_on(file, database_url, redis_url, tmp_path):
    restored = call_mus("restore", file, "--data", tmp_path, MUS_DATABASE_URL=database_url)
    assert restored.exit_code == 0, restored.output
    facts = facts_beside(file)
    with Service(Settings(database_url, redis_url, tmp_path, admin_token=ADMIN_TOKEN)) as service:
        local = LocalApi(service)
        assert [(verify_database(service).events,)] == service.database.rows(
            "SELECT count(*) FROM events"
        )
        assert_settled_matches_get_analysed(local, facts)
        assert_answers_as_then(local, facts)
        assert not any(each.fault for each in rebuild_read_models(service))
        assert_answers_as_then(local, facts)
        assert_play_goes_on(local, **facts["in_play"])


@kept("*.jsonl.gz")
def test_an_export_verifies(file, tmp_path):
    (tmp_path / "export").write_bytes(gzip.decompress(file.read_bytes()))
    verified = call_mus("verify", tmp_path / "export")
    assert verified.exit_code == 0, verified.output


@kept("*.mus")
def test_a_text_record_replays_to_the_same_end(file):
    replayed = call_mus("replay", "--json", file)
    assert replayed.exit_code == 0, replayed.output
    now, then = json.loads(replayed.stdout), facts_beside(file)["answers"][f"/matches/{file.stem}"]
    for key in ("winner", "games", "finished_games"):
        assert now[key] == then[key]


def test_the_next_release_will_keep_every_type_of_event(settings):
    with Service(replace(settings, webhook_networks=LOOPBACK)) as service:
        local = LocalApi(service)  # No worker, so nothing is sent.
        make_history(local, "http://localhost/")
        local.work()
        stored = service.database.rows("SELECT type, schema, body FROM events")
    assert not misfits(stored)
    made = {name for name, _, _ in stored}
    kinds = (match_events, tournament_events, association_events)
    types = {type_name(each) for kind in kinds for each in kind.EVENT_TYPES}
    assert not types - made, "add them to history.py"
