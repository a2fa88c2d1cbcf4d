"""When a server backs up unasked, what it keeps, and what it says about the files."""

import shutil
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import click
import pytest

from mus.app.core.service import Service
from mus.app.ops import health
from mus.app.ops.settings import Settings
from mus.app.ops.setup import prepare
from mus.cli.automatic_backups import BackupSchedule, prepare_with_backup
from mus.store import backups, schema
from mus.store.database import Database
from tests.support.clock import MovableClock
from tests.support.servers import ADMIN_TOKEN, call_mus
from tests.web.pages import Visitor, with_pages


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def service(settings, stick):
    own = replace(settings, own_postgres=True, backup_folder=stick)
    with Service(own, MovableClock()) as service:
        service.clock.stop()
        yield service


@pytest.fixture
def later(service):
    """Moves the clock on, lets the schedule look, and gives the occasions of all the backups."""
    schedule = BackupSchedule(service)

    def look(**span):
        service.clock.advance(**span)
        schedule.look()
        return [file.occasion for file in backups.files_in(service.backups.first)]

    return look


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def fill(monkeypatch, folder):
    real = shutil.disk_usage
    monkeypatch.setattr(
        shutil,
        "disk_usage",
        lambda path: real(path)._replace(free=0) if path == folder else real(path),
    )


def test_play_is_backed_up_by_the_clock_and_a_final_at_once(
    local, later, service, backends, tmp_path
):
    assert later() == []
    cup = local.tournament(2)
    assert later(minutes=9) == []
    assert later(minutes=1) == ["play"]
    assert later(minutes=30) == ["play"], "nothing has happened since"

    cup.play_out()

    assert later(seconds=5) == ["finish", "play"]
    assert later(minutes=30) == ["finish", "play"]
    assert names_in(service.backups.second) == names_in(service.backups.first)
    copy = backups.files_in(service.backups.second)[0].path
    with backends.database() as url:
        restored = call_mus("restore", copy, "--data", tmp_path / "new", MUS_DATABASE_URL=url)
    assert f"Verified {service.events.total()} events" in restored.output


def test_the_latest_of_each_occasion_are_kept_even_if_the_clock_went_back(local, later, service):
    folder = service.backups.first
    folder.mkdir()
    for occasion in ["finish", *["play"] * backups.KEPT["play"]]:
        (folder / service.backups.next_name(datetime(2099, 1, 1, tzinfo=UTC), occasion)).touch()
    (folder / "my-own.backup").touch()
    (folder / ".mus-backup-interrupted").touch()
    before = names_in(folder)
    local.friendly()

    later()

    newest = service.backups.newest()
    assert newest.contents().events == service.events.total()
    assert set(before) ^ set(names_in(folder)) == {before[0], before[2], newest.path.name}


def test_a_stick_that_is_out_is_reported_holds_nothing_up_and_catches_up(
    local, later, service, stick
):
    stick.rmdir()
    cup = local.tournament(2)
    assert later() == ["play"]
    assert str(stick) in health.storage_trouble(service).backup_failed
    desk = Visitor(with_pages(service), cup.organiser).open(f"/t/{cup.id}/desk")
    assert "automatic backup, or its copy, has failed" in desk.text
    assert str(stick) not in desk.text
    cup.play_out()
    assert later(seconds=5) == ["finish", "play"]
    assert not stick.exists()

    stick.mkdir()
    later(minutes=1)

    assert [file.occasion for file in backups.files_in(service.backups.second)] == ["finish"]
    assert local.get("/backups", token=local.admin)["trouble"] is None


def test_a_misspelt_second_folder_is_reported_before_there_is_a_backup(
    local, later, service, stick
):
    stick.rmdir()

    assert later() == []
    assert f"{stick} is missing" in health.storage_trouble(service).backup_failed
    admin = Visitor(with_pages(service), local.admin).open("/backups")
    assert "The second folder is missing" in admin.text


def test_the_second_folder_takes_a_backup_that_the_first_cannot(local, later, service):
    service.backups.first.write_text("a file in its place")
    local.friendly()

    assert later() == []
    assert len(backups.files_in(service.backups.second)) == 1


def test_a_backup_never_takes_the_last_room_from_postgres(local, later, service, monkeypatch):
    fill(monkeypatch, service.settings.data)
    local.friendly()

    assert later() == []
    assert len(backups.files_in(service.backups.second)) == 1


def test_an_erasure_names_just_the_backups_that_hold_the_name(local, later, service):
    cup = local.tournament(2, start=False)
    later()
    player = cup.enter("Zuriñe", "Xabi")["players"][0]["id"]
    later(minutes=10)
    holding, erase = service.backups.newest().path.name, f"{cup.path}/players/{player}/erase"

    assert local.post(erase, dry_run="true")["backups"] == [holding]
    assert local.post(erase)["backups"] == [holding]
    later(minutes=10)

    assert local.post(erase)["backups"] == [holding]
    listed = local.get("/backups", token=local.admin)["items"]
    assert [each["holds_erased"] for each in listed] == [False, True, False]
    admin = Visitor(with_pages(service), local.admin).open("/backups")
    assert holding in admin.text
    assert admin.text.count("Holds an erased name") == 1
    assert not any(".backup" in given.get("href", "") for _, given in admin.page.tags)
    for path in (f"/backups/{holding}", f"/api/v1/backups/{holding}"):
        assert admin.open(path).status == 404
    admin.open(f"/t/{cup.id}/desk/pairs/{cup.pairs[-1]['id']}")
    assert holding in admin.send("erase_name", player=player).text
    assert holding in admin.send("confirm", confirmed="yes").text


class TestBeforeAMigration:
    @pytest.fixture
    def old(self, database_url, redis_url, tmp_path, stick, monkeypatch):
        """The settings of a database as release 1.0.0 left it."""
        settings = Settings(database_url, redis_url, tmp_path, admin_token=ADMIN_TOKEN)
        released = {n: script for n, script in schema.migrations().items() if n <= 2}
        with monkeypatch.context() as patch:
            patch.setattr(schema, "migrations", released.copy)
            prepare(settings)
        return replace(settings, own_postgres=True, backup_folder=stick)

    def version(self, settings):
        with closing(Database(settings.database_url)) as database:
            return schema.version(database)

    def test_the_old_database_is_saved_once(self, old, stick):
        prepare_with_backup(old)
        prepare_with_backup(old)

        [saved] = backups.files_in(old.data / "backups")
        assert (saved.occasion, self.version(old)) == ("upgrade", max(schema.migrations()))
        with zipfile.ZipFile(next(stick.glob(f"*/{saved.path.name}"))) as archive:
            dump = archive.read("database.dump")
        assert b"revoked_at" in dump
        assert b"revoked_by" not in dump

    def test_without_a_backup_nothing_is_migrated_unless_they_are_turned_off(
        self, old, monkeypatch
    ):
        fill(monkeypatch, old.data)
        alone = replace(old, backup_folder=None)

        with pytest.raises(click.ClickException, match="too little room"):
            prepare_with_backup(alone)
        assert self.version(old) == 2

        prepare_with_backup(replace(alone, backup_minutes=0))
        assert self.version(old) > 2

    def test_a_new_database_needs_none(self, database_url, redis_url, tmp_path):
        prepare_with_backup(Settings(database_url, redis_url, tmp_path, own_postgres=True))

        assert not (tmp_path / "backups").exists()
