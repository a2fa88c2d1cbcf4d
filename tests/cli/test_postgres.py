"""The data folder's own Postgres and Redis."""

import os
import shutil
import stat
from pathlib import Path

import psycopg
import pytest
import redis

from mus.cli.launcher import conda, programs
from mus.cli.launcher.account import Account
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.postgres import start_postgres
from mus.cli.launcher.supervisor import supervising


def ask(url, query):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone() if cursor.description else None


def test_data_survives_an_awkward_folder_a_copy_and_a_stale_lock(tmp_path, monkeypatch):
    monkeypatch.setenv("PGPORT", "1")
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    tmp_path.chmod(0o700)
    awkward = tmp_path / ('Peña "El Órdago", it\'s 100% $HOME ' * 4) / "data"
    (awkward / "postgres.new").mkdir(parents=True)
    (awkward / "postgres.new" / "PG_VERSION").write_text("of an interrupted first start")

    with supervising(awkward) as supervisor:
        ask(start_postgres(supervisor), "CREATE TABLE kept AS SELECT 'Iñaki'::text AS name")
    copy = shutil.copytree(awkward, tmp_path / "copy")
    (copy / "postgres").chmod(0o755)
    (copy / "postgres" / "postmaster.pid").write_text(f"{os.getpid()}\n")

    with supervising(copy) as supervisor:
        assert ask(start_postgres(supervisor), "SELECT name FROM kept") == ("Iñaki",)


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
def test_postgres_is_durable_and_private(database_url, setting, value):
    assert ask(database_url, f"SHOW {setting}") == (value,)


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


class TestChoosingAVersion:
    @pytest.fixture
    def cache(self, tmp_path, monkeypatch):
        """Holds scripts that answer `--version` as Postgres does; downloading adds one."""

        def install(package, major):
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
