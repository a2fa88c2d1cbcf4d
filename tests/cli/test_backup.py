import json
import stat
import zipfile
from contextlib import closing

import psycopg
import pytest

from mus.cli.launcher import cluster, conda, programs
from mus.cli.launcher.data_folder import LaunchRecord
from mus.cli.launcher.processes import wait_until
from tests.cli.evening import Caller
from tests.support.api import Api
from tests.support.clubs import Club
from tests.support.servers import PATIENCE, RunningServer, call_mus, run_mus

PAST_RESULT = "Year;Pair 1;Pair 2;Score\n2019;Eva Ruiz/Jon Goñi;Luis Sanz/Olle Berg;3-1"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    data = tmp_path_factory.mktemp("source") / "data"
    options = ["--api-processes", "1", "--backup-folder", data.parent]
    with RunningServer(data, arguments=options) as server:
        server.tournament = Caller(server.url, server.admin_token).play_a_final()
        with closing(Api(server.url, server.admin_token)) as api:
            server.club = Club(api)
            server.club.cup("Ane Arana/Jon Goñi", "Karin Lind/Olle Berg").play_out()
            server.club.post("/results/import", PAST_RESULT.encode())
            server.people = server.club.everyone()
        yield server


@pytest.fixture(scope="module")
def backup(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stick")
    result = source.mus("backup", folder)
    assert result.returncode == 0, result.stderr
    [file] = folder.iterdir()
    return file


def repacked(backup, path, member, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path


def test_a_backup_taken_while_running_restores_data_and_tokens(
    source, backup, tmp_path, start_server
):
    result = run_mus("restore", backup, "--data", tmp_path / "new")
    assert result.returncode == 0, result.stderr
    assert "Verified" in result.stdout

    restored = start_server(tmp_path / "new", arguments=["--api-processes", "1"])

    organiser = Caller(restored.url, source.tournament["organiser_token"])
    assert "Iñaki" in organiser.champion(source.tournament)
    organiser.api("POST", f"/tournaments/{source.tournament['id']}/tokens", {"role": "viewer"})
    admin = Caller(restored.url, restored.admin_token)
    assert "Iñaki" in admin.champion(admin.play_a_final())
    with closing(Api(restored.url, source.club.secretary)) as source.club.api:
        assert source.club.everyone() == source.people
        source.club.cup("Ane Arana/Olle Berg", start=False)
        assert source.club.person("Ane Arana")["tournaments"] == 2


def test_a_finished_tournament_is_backed_up_unasked_to_both_folders(source):
    def finals():
        listed = Caller(source.url, source.admin_token).api("GET", "/backups")["items"]
        return [
            each for each in listed if (each["occasion"], len(each["folders"])) == ("finish", 2)
        ]

    assert wait_until(finals, PATIENCE, every=0.2)


def test_a_backup_uses_the_programs_that_the_running_server_downloaded(
    source, tmp_path, monkeypatch
):
    real = programs.find_postgres_tool("pg_dump", cluster.major_version(source.data / "postgres"))
    downloaded = tmp_path / "servers" / "postgresql-0"
    downloaded.mkdir(parents=True)
    (downloaded / "bin").symlink_to(real.parent)
    (downloaded / ".complete").touch()
    its_own = source.record.settings() | {"MUS_CACHE": str(downloaded.parent)}
    monkeypatch.setattr(LaunchRecord, "settings", lambda _: its_own)
    monkeypatch.setattr(conda, "install", lambda *_: pytest.fail("there is no internet"))

    result = call_mus(
        "backup", tmp_path, "--data", source.data, MUS_SERVERS="download", MUS_CACHE=None
    )

    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("command", ["token", "migrate", "rebuild", "backup", "status"])
def test_a_folder_that_has_lost_its_key_is_not_given_a_wrong_one(settings, command, monkeypatch):
    (settings.data / "secret.key").unlink()
    monkeypatch.chdir(settings.data)
    urls = {"MUS_DATABASE_URL": settings.database_url, "MUS_REDIS_URL": settings.redis_url}

    result = call_mus(command, "--data", settings.data, **urls)

    assert ("answers" if command == "status" else "secret.key is missing") in result.output
    assert list(settings.data.iterdir()) == []


def test_a_backup_is_private_and_never_overwritten(source, backup):
    before = backup.read_bytes()

    result = call_mus("backup", backup, "--data", source.data)

    assert (result.exit_code, backup.read_bytes()) == (1, before)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_with_the_wrong_key_is_refused(source, tmp_path):
    result = call_mus("backup", tmp_path, "--data", source.data, MUS_SECRET_KEY="k" * 64)

    assert "another server key" in result.output
    assert list(tmp_path.iterdir()) == []


def test_a_restore_overwrites_nothing(source, backup, tmp_path):
    (tmp_path / "minutes.txt").write_text("precious")
    in_use = source.settings.database_url

    assert "is not empty" in call_mus("restore", backup, "--data", tmp_path).output
    assert (
        "not empty"
        in call_mus("restore", backup, "--data", tmp_path, MUS_DATABASE_URL=in_use).output
    )
    assert [path.name for path in tmp_path.iterdir()] == ["minutes.txt"]


def flip_a_late_byte(content):
    at = len(content) * 3 // 4
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda _: b"name,club\n", lambda whole: whole[:-99], flip_a_late_byte]
)
def test_a_damaged_file_is_refused_before_anything_is_made(backup, tmp_path, damage):
    file = tmp_path / "damaged.backup"
    file.write_bytes(damage(backup.read_bytes()))

    result = call_mus("restore", file, "--data", tmp_path / "new")

    assert (result.exit_code, (tmp_path / "new").exists()) == (1, False)
    assert "is not a Mus backup, or is damaged" in result.output


def test_a_backup_in_a_later_format_asks_for_a_later_release(backup, tmp_path):
    later = json.dumps({"format": 2})
    file = repacked(backup, tmp_path / "later", "mus-backup.json", lambda _: later)

    assert "newer release" in call_mus("restore", file, "--data", tmp_path / "new").output


def test_a_restore_that_fails_halfway_leaves_the_folder_empty(backup, tmp_path):
    file = repacked(
        backup, tmp_path / "short", "database.dump", lambda dump: dump[: len(dump) // 3]
    )

    result = call_mus("restore", file, "--data", tmp_path / "new")

    assert "pg_restore failed" in result.output
    assert list((tmp_path / "new").iterdir()) == []


def test_a_tampered_history_is_restored_but_reported(backup, backends, tmp_path):
    with backends.database() as first, backends.database() as second:
        assert (
            call_mus("restore", backup, "--data", tmp_path, MUS_DATABASE_URL=first).exit_code == 0
        )
        with psycopg.connect(first) as connection:
            connection.execute("ALTER TABLE events DISABLE TRIGGER USER")
            connection.execute("UPDATE events SET actor = 'someone' WHERE version = 2")
        call_mus("backup", tmp_path / "forged", "--data", tmp_path, MUS_DATABASE_URL=first)

        result = call_mus(
            "restore", tmp_path / "forged", "--data", tmp_path, MUS_DATABASE_URL=second
        )

    assert result.exit_code == 1
    assert "restored, but it does not verify" in result.output
