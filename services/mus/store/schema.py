"""Versioned migrations: the numbered files in `migrations/`, each run once."""

from importlib.resources import files

from mus.rules.refusal import Conflict
from mus.store.database import Database, Lock


def migrations() -> dict[int, bytes]:
    scripts = files("mus.store").joinpath("migrations").iterdir()
    return dict(sorted((int(script.name[:4]), script.read_bytes()) for script in scripts))


def version(database: Database) -> int:
    if database.row("SELECT to_regclass('migrations') IS NULL") == (True,):
        return 0
    return int(database.rows("SELECT coalesce(max(version), 0) FROM migrations")[0][0])


def migrate(database: Database) -> None:
    """Run the migrations that are due. If none is, it needs no right to create anything."""
    scripts = migrations()
    with database.transaction(), database.connection() as connection:
        database.lock(Lock.SCHEMA, "")
        current = version(database)
        _refuse_newer(current, max(scripts))
        if current == 0:
            database.run(
                "CREATE TABLE migrations (version integer PRIMARY KEY,"
                " applied_at timestamptz NOT NULL DEFAULT now())"
            )
        for number in due(database):
            connection.execute(scripts[number])
            database.run("INSERT INTO migrations (version) VALUES (%s)", (number,))


def due(database: Database) -> list[int]:
    """The migrations that the database lacks, in order."""
    current = version(database)
    return [number for number in migrations() if number > current]


def bound_key(database: Database) -> str | None:
    """The id of the server key that the database is tied to. A new one has none."""
    row = database.row("SELECT key_id FROM server_key") if version(database) else None
    return str(row[0]) if row else None


def bind_key(database: Database, key_id: str) -> str:
    """Tie a new database to this server key. Gives the id of the key that it is tied to."""
    database.run("INSERT INTO server_key (key_id) VALUES (%s) ON CONFLICT DO NOTHING", (key_id,))
    return str(database.rows("SELECT key_id FROM server_key")[0][0])


def _refuse_newer(current: int, known: int) -> None:
    if current > known:
        raise Conflict(
            "newer_database",
            "the database is at version {current}, and this release knows only {known}:"
            " install a newer release",
            current=current,
            known=known,
        )
