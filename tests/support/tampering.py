"""What a superuser could do to the test's own database."""

import psycopg


def as_superuser(service, statement, params=None):
    with psycopg.connect(service.settings.database_url) as connection:
        connection.execute("SET session_replication_role = replica")
        connection.execute(statement, params)


def read_models(service):
    return [
        service.database.rows(f"SELECT * FROM {table} ORDER BY 1, 2")
        for table in ("documents", "match_states")
    ]
