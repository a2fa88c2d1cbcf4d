"""The data folder's own Postgres and Redis."""

import os
import shutil
import stat
from pathlib import Path

import platformdirs
import psycopg
import pytest
import redis

from mus.cli.launcher import conda, programs
from mus.cli.launcher.account import Account
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.postgres import server_settings, start_postgres
from mus.cli.launcher.redis_server import start_redis
from mus.cli.launcher.supervisor import supervising


def ask(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone() if cursor.description else None


def test_data_survives_an_awkward_folder_a_copy_without_empty_folders_and_a_stale_lock(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PGPORT", "1")
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    tmp_path.chmod(0o700)
    awkward = tmp_path / ('Peña "El Órdago", it\'s 100% $HOME ' * 4) / "data"
    (awkward / "postgres.new").mkdir(parents=True)
    (awkward / "postgres.new" / "PG_VERSION").write_text("of an interrupted first start")

    with supervising(awkward) as supervisor:
        ask(start_postgres(supervisor), "CREATE TABLE kept AS SELECT 'Iñaki'::text AS name")
    copy = shutil.copytree(awkward, tmp_path / "copy")
    for folder in sorted(copy.rglob("*/"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    (copy / "postgres").chmod(0o755)
    (copy / "postgres" / "postmaster.pid").write_text(f"{os.getpid()}\n")

    with supervising(copy) as supervisor:
        url = start_postgres(supervisor)
        ask(url, "CHECKPOINT")
        assert ask(url, "SELECT name FROM kept") == ("Iñaki",)


def test_redis_is_spared_a_locale_that_is_not_installed(tmp_path, monkeypatch):
    """Only some versions would refuse it, and Redis overwrites what `ps` shows of its variables."""
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")

    with supervising(tmp_path) as supervisor:
        start_redis(supervisor)

        assert supervisor.children[0].program.options["env"]["LC_ALL"] == "C"


def test_on_macos_a_commit_goes_through_the_drives_cache():
    assert server_settings("darwin")["wal_sync_method"] == "fsync_writethrough"
    assert "wal_sync_method" not in server_settings("linux")


@pytest.fixture
def older(tmp_path, monkeypatch):
    """A server that release 1.0.0 downloaded, in the home of a user who is not root."""
    monkeypatch.setattr(conda, "is_root", lambda: False)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("MUS_CACHE", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(conda, "_download", lambda _, prefix: prefix.mkdir())
    older = platformdirs.user_cache_path("mus") / "postgresql-15"
    older.mkdir(parents=True)
    (older / ".complete").touch()
    return older


@pytest.mark.parametrize("on_another_disk", [False, True])
def test_an_older_download_is_moved_and_outlives_a_cleaner(
    older, tmp_path, monkeypatch, on_another_disk
):
    (older / "UTC").write_text("a file that is opened by its built-in path")
    rename = type(older).rename

    def across_disks(path, target):
        if path == older:
            raise OSError("Invalid cross-device link")
        return rename(path, target)

    if on_another_disk:
        monkeypatch.setattr(type(older), "rename", across_disks)

    conda.move_out_of_cache()
    assert older.is_symlink()
    shutil.rmtree(older.parent)
    conda.move_out_of_cache()

    safe = tmp_path / ".local/share/mus-servers/postgresql-15"
    assert conda.installed("postgresql")[0] == safe / "bin"
    assert (older / "UTC").samefile(safe / "UTC")


def test_downloads_go_outside_the_cache_but_older_ones_are_still_found(older, tmp_path):
    assert conda.installed("postgresql") == [older / "bin"]
    assert conda.install("postgresql", 18).is_relative_to(tmp_path / ".local/share/mus-servers")


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("fsync", "on"),
        ("synchronous_commit", "on"),
        ("data_checksums", "on"),
        ("server_encoding", "UTF8"),
        ("listen_addresses", ""),
        ("unix_socket_permissions", "0700"),
    ],
)
def test_postgres_is_durable_and_private(server, setting, value):
    assert ask(server.settings.database_url, f"SHOW {setting}") == (value,)


def test_postgres_trusts_nobody_unasked(database_url):
    methods = ask(database_url, "SELECT array_agg(auth_method) FROM pg_hba_file_rules")

    assert methods == (["peer", "scram-sha-256"],)


def test_redis_is_private(redis_url):
    with redis.Redis.from_url(redis_url, decode_responses=True) as client:
        settings = client.config_get("port", "unixsocket")

    assert settings["port"] == "0"
    assert stat.S_IMODE(Path(settings["unixsocket"]).stat().st_mode) == 0o700


def test_a_damaged_database_is_reported_and_kept(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "precious").touch()

    with supervising(tmp_path) as supervisor, pytest.raises(LaunchError, match="PG_VERSION"):
        start_postgres(supervisor)

    assert (tmp_path / "postgres" / "precious").exists()


def test_a_start_that_fails_on_a_full_disk_says_so(tmp_path, monkeypatch, database_url):
    (tmp_path / "postgres").mkdir()
    (major,) = ask(database_url, "SELECT current_setting('server_version_num')::int / 10000")
    (tmp_path / "postgres" / "PG_VERSION").write_text(str(major))
    usage = shutil.disk_usage(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))

    with supervising(tmp_path) as supervisor, pytest.raises(LaunchError) as failed:
        start_postgres(supervisor)

    assert failed.value.format_message().startswith("The disk is full")


class TestChoosingAVersion:
    @pytest.fixture
    def cache(self, tmp_path, monkeypatch):
        """Holds scripts that answer `--version` as Postgres does; downloading adds one."""

        def install(package, major, chosen=None):
            folder = tmp_path / f"{package}-{major}" / "bin"
            folder.mkdir(parents=True)
            for name in ("postgres", "initdb", "pg_dump"):
                (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) {major}.2'")
                (folder / name).chmod(0o755)
            (folder.parent / ".complete").touch()
            return folder

        monkeypatch.setenv("MUS_SERVERS", "download")
        monkeypatch.setenv("MUS_CACHE", str(tmp_path))
        monkeypatch.setattr(conda, "install", install)
        for major in (13, 15, 17):
            install("postgresql", major)
        return tmp_path

    @pytest.mark.parametrize(
        ("wish", "major"),
        [({}, 17), ({"exactly": 15}, 15), ({"exactly": 16}, 16), ({"at_least": 18}, 18)],
    )
    def test_a_folder_keeps_its_version_and_a_new_one_takes_the_latest(self, cache, wish, major):
        found = programs.find_postgres(Account.current(), **wish)

        assert found == cache / f"postgresql-{major}" / "bin"

    @pytest.mark.parametrize(("server", "tool"), [(15, 15), (16, 17), (18, 18)])
    def test_pg_dump_is_never_older_than_the_server(self, cache, server, tool):
        found = programs.find_postgres_tool("pg_dump", server)

        assert found == cache / f"postgresql-{tool}" / "bin" / "pg_dump"

    def test_an_interrupted_download_does_not_count(self, cache):
        (cache / "postgresql-17" / ".complete").unlink()

        assert programs.find_postgres(Account.current()) == cache / "postgresql-15" / "bin"
