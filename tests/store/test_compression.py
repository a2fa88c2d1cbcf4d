"""Nothing may depend on lz4, which conda-forge's Postgres 14 to 16 lack."""

import zipfile
from pathlib import Path

import psycopg
import pytest

from mus.store import schema
from tests.support.servers import call_mus

RELEASED = Path(__file__).parents[1] / "upgrades/releases/1.0.0/mus.backup"
COLUMNS_WITH_LZ4 = "SELECT attname FROM pg_attribute WHERE attcompression = 'l'"


def dump_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return archive.read("database.dump")


@pytest.fixture
def cup(local):
    """A tournament whose documents are stored as release 1.0.0 stored them."""
    database = local.service.database
    assert database.rows(COLUMNS_WITH_LZ4) == []
    try:
        database.run("ALTER TABLE documents ALTER body SET COMPRESSION lz4")
    except psycopg.NotSupportedError:
        pytest.skip("this Postgres has no lz4")
    database.run("ALTER TABLE documents ALTER body SET STORAGE EXTENDED")
    database.run("DROP INDEX events_finishing")
    cup = local.tournament(8)
    local.work()
    assert "lz4" in compressions(local)
    return cup


def compressions(local):
    rows = local.service.database.rows("SELECT pg_column_compression(body) FROM documents")
    return {method for (method,) in rows}


def test_documents_in_lz4_are_made_again_without_it(local, cup):
    before = cup.read("/bracket")

    local.service.database.run(schema.migrations()[5])

    assert local.get(f"{cup.path}/bracket") == before
    assert [each["id"] for each in local.get("/tournaments")["items"]] == [cup.id]
    local.work()
    assert compressions(local) == {None}
    assert cup.read("/bracket") == before
    assert local.service.database.rows(COLUMNS_WITH_LZ4) == []


def test_a_backup_of_such_a_database_reads_no_document(cup, settings, tmp_path):
    file = tmp_path / "saved"

    call_mus("backup", file, "--data", settings.data, MUS_DATABASE_URL=settings.database_url)

    assert b"COPY public.events" in dump_in(file)
    assert b"COPY public.documents" not in dump_in(file)
    assert b"COMPRESSION lz4" not in dump_in(file)


def test_a_released_backup_is_loaded_without_asking_for_lz4(database_url, tmp_path, monkeypatch):
    assert b"COMPRESSION lz4" in dump_in(RELEASED)
    monkeypatch.setattr(schema, "migrate", lambda _: None)

    call_mus("restore", RELEASED, "--data", tmp_path, MUS_DATABASE_URL=database_url)

    with psycopg.connect(database_url) as connection:
        assert connection.execute("SELECT 1 FROM documents").fetchone()
        assert connection.execute(COLUMNS_WITH_LZ4).fetchall() == []
