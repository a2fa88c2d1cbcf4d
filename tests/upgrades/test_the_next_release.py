"""`make release-fixtures` works today, and would keep everything that today's code can store."""

import pytest

from mus.association import events as association_events
from mus.audit.encoding import type_name
from mus.rules import events as match_events
from mus.tournament import events as tournament_events
from tests.audit.published import misfits
from tests.upgrades.freezing import freeze

# Empty whenever the workers have caught up.
QUEUES = {"association_jobs"}


@pytest.fixture(scope="module")
def tables(backends, tmp_path_factory):
    """The rows of each table, and of `events` only the type, schema and body."""
    found = {}

    def read(service):
        rows = service.database.rows
        for (table,) in rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"):
            found[table] = rows(f"SELECT * FROM {table}")
        found["events"] = rows("SELECT type, schema, body FROM events")

    freeze(backends, tmp_path_factory.mktemp("release"), read)
    return found


def test_it_will_keep_every_type_of_event(tables):
    assert not misfits(tables["events"])
    made = {name for name, _, _ in tables["events"]}
    kinds = (match_events, tournament_events, association_events)
    types = {type_name(each) for kind in kinds for each in kind.EVENT_TYPES}
    assert not types - made, "add them to history.py"


def test_it_will_keep_a_row_of_every_table(tables):
    empty = {table for table, rows in tables.items() if not rows}
    assert not empty - QUEUES, "fill them in holdings.py"
