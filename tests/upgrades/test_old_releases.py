"""What each release wrote must open whole in this one. Never edit the files in releases/."""

import gzip
import json
import zipfile
from datetime import datetime
from unittest.mock import patch

import pytest

from mus.app.core.service import Service
from mus.app.history.integrity import verify_database
from mus.app.history.mirrors.sending import send_due
from mus.app.ops.settings import Settings
from mus.app.projections.analyses import analyse_due
from mus.app.projections.rebuild import rebuild_read_models
from mus.app.webhooks.posting import Poster, PostResult
from mus.audit.verifier import verify
from tests.support.api import LocalApi
from tests.support.clock import MovableClock
from tests.support.clubs import Club, people_in
from tests.support.servers import ADMIN_TOKEN, call_mus
from tests.upgrades.answers import assert_as_then
from tests.upgrades.freezing import RELEASES, path_of
from tests.upgrades.holdings import checking_in_process
from tests.upgrades.phone import signed_since
from tests.upgrades.scripts import play_to_the_end
from tests.web.pages import with_pages

# Where a release answered wrongly: these were the stones of a game that a bare result overtook.
MENDED = {"/matches/fg8f329n5461": {"stones": [0, 0]}}


def kept(pattern):
    files = sorted(RELEASES.glob(f"*/{pattern}"))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda f: f"{f.parent.name}/{f.name}")


def scope_of(file):
    return file.name.partition(".")[0]


def facts_beside(file):
    return json.loads(gzip.decompress(file.with_name("facts.json.gz").read_bytes()))


def clock_of(backup):
    """It starts when the backup was made, so that no date or rating has aged."""
    with zipfile.ZipFile(backup) as archive:
        made_at = datetime.fromisoformat(json.loads(archive.read("mus-backup.json"))["made_at"])
    clock = MovableClock()
    clock.advance(seconds=(made_at - clock.now()).total_seconds() + 1)
    return clock


def assert_answers_as_then(local, facts):
    local.work()
    assert not any(each.failed for each in analyse_due(local.service))
    for path, answer in facts["answers"].items():
        now = local.get(path, token=facts["in_play"]["seats"][0])
        assert_as_then(path, now, answer | MENDED.get(path, {}))
    for path, answer in facts.get("admin_answers", {}).items():
        assert_as_then(path, local.get(path, token=local.admin), answer)


def assert_settled_matches_are_analysed(local, facts):
    matches = [each for path, each in facts["answers"].items() if path.count("/") == 2]
    played = {each["id"] for each in matches if each["status"] == "settled" and each["mode"]}
    stored = dict(local.service.database.rows("SELECT match, body FROM analyses"))
    assert played and played <= stored.keys() and all(stored.values())
    assert facts["in_play"]["match"] not in stored


def assert_play_goes_on(local, match, organiser, seats):
    before = local.get(f"/matches/{match}", token=organiser)["seq"]
    assert local.play(match, {"type": "mus"}, token=seats[0], key="a-move")["seq"] == before
    assert local.play(match, {"type": "cut"}, token=seats[1])["seq"] > before
    local.result(match, token=organiser)
    assert local.fresh(f"/matches/{match}", token=organiser)["status"] == "settled"


def export_of(local, scope):
    local.work()
    return local.send("GET", f"{path_of(scope)}/export", token=local.admin).data


def assert_the_book_goes_on(local, book):
    path, accepted, waiting = f"{path_of(book['id'])}/signups", book["accepted"], book["waiting"]
    local.ok("DELETE", f"{path}/{accepted['id']}", token=accepted["token"])
    moved_up = local.get(f"{path}/{waiting['id']}", token=waiting["token"])
    assert (moved_up["status"], moved_up["contact"]) == ("accepted", waiting["contact"])


def assert_the_league_ends_as_then(local, league):
    play_to_the_end(local, league["id"])
    path = f"{path_of(league['id'])}/standings"
    assert_as_then(path, local.fresh(path), league["end"])
    assert verify(export_of(local, league["id"]).decode().splitlines()).champions


def assert_the_association_goes_on(local, folder, association):
    club = Club(local, created=association)
    known = club.person("Ane Arana")
    cup = club.cup("Ane Arana/Eider Otegi", "Gorka Zabala/Leire Mendia").play_out()
    assert people_in(cup)["Ane Arana"] == known["id"]
    assert club.person("Ane Arana")["wins"] == known["wins"] + 1
    later = gzip.decompress((folder / f"{association['mirror']}.jsonl.gz").read_bytes())
    with checking_in_process():
        assert local.send("POST", "/mirrors", later, token=club.secretary).status == 200
    assert local.fresh(path_of(association["mirror"]))["status"] == "finished"


def assert_a_change_is_published(local, publication):
    local.patch(path_of(publication["id"]), {"name": "Renamed"})
    with patch.object(Poster, "post", return_value=PostResult(200)) as post:
        local.service.clock.advance(minutes=1)
        send_due(local.service)
    [(url, headers, _)] = (call.args for call in post.call_args_list)
    assert url.startswith(publication["url"])
    assert headers["Authorization"] == f"Bearer {publication['token']}"


def assert_the_phone_sees_nothing_amiss(local, file, scratch):
    evidence = json.loads(file.read_text())
    scope, latest = evidence["scope"], evidence["latest"]
    answer = signed_since(local, scope, {stream: it["seq"] for stream, it in latest.items()})
    assert answer["public_key"] == evidence["public_key"]
    signed = {each["stream"]: each["receipts"][0]["hash"] for each in answer["streams"]}
    assert signed == {stream: it["hash"] for stream, it in latest.items()}
    verified_report(export_of(local, scope), scratch, file)


def verified_report(export, scratch, evidence=None):
    (scratch / "export").write_bytes(export)
    given = ("--receipt", evidence) if evidence else ()
    verified = call_mus("verify", "--json", scratch / "export", *given)
    assert verified.exit_code == 0, verified.output
    return json.loads(verified.stdout)


def assert_all_goes_on(local, folder, facts):
    assert_play_goes_on(local, **facts["in_play"])
    if folder.name != "1.0.0":  # It could hold none of these.
        assert_the_book_goes_on(local, facts["book"])
        assert_the_league_ends_as_then(local, facts["league"])
        assert_the_association_goes_on(local, folder, facts["association"])
        assert_a_change_is_published(local, facts["publication"])


@kept("mus.backup")
def test_a_backup_restores_answers_as_then_and_plays_on(file, database_url, redis_url, tmp_path):
    restored = call_mus("restore", file, "--data", tmp_path, MUS_DATABASE_URL=database_url)
    assert restored.exit_code == 0, restored.output
    facts = facts_beside(file)
    settings = Settings(database_url, redis_url, tmp_path, admin_token=ADMIN_TOKEN)
    with Service(settings, clock_of(file)) as service:
        local = LocalApi(service)
        local.app = with_pages(service)
        assert [(verify_database(service).events,)] == service.database.rows(
            "SELECT count(*) FROM events"
        )
        assert_answers_as_then(local, facts)
        assert_settled_matches_are_analysed(local, facts)
        assert not any(each.fault for each in rebuild_read_models(service))
        assert_answers_as_then(local, facts)
        assert_all_goes_on(local, file.parent, facts)
        verified_report(export_of(local, facts["in_play"]["match"].split("-")[0]), tmp_path)
        for evidence in file.parent.glob("*.evidence.json"):
            assert_the_phone_sees_nothing_amiss(local, evidence, tmp_path)


@kept("*.jsonl.gz")
def test_an_export_verifies_alone_and_with_all_that_was_kept_of_it(file, tmp_path):
    export, scope = gzip.decompress(file.read_bytes()), scope_of(file)
    verified_report(export, tmp_path)
    for printed in file.parent.glob(f"{scope}.printed.txt"):
        assert verified_report(export, tmp_path, printed)["receipts"] == 1
    for saved in file.parent.glob(f"{scope}.evidence.json"):
        report, evidence = verified_report(export, tmp_path, saved), json.loads(saved.read_text())
        assert len(report["statements"]) == len(evidence["statements"]) > 0
        for kind in ("receipts", "commitments", "contributions"):
            assert report[kind] == len(evidence[kind]) > 0, kind


@kept("*.mus")
def test_a_text_record_replays_to_the_same_end(file):
    replayed = call_mus("replay", "--json", file)
    assert replayed.exit_code == 0, replayed.output
    now, then = json.loads(replayed.stdout), facts_beside(file)["answers"][path_of(scope_of(file))]
    for key in ("winner", "games", "finished_games"):
        assert now[key] == then[key]
