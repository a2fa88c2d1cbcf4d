"""Plant a telephone number, and search every route, table, file, message and log for it."""

import io
import logging
import subprocess
import zipfile
from dataclasses import replace

import pytest

from mus.app.projections.rebuild import rebuild_read_models
from mus.app.webhooks.dispatcher import Dispatcher
from mus.cli.archive import read_backup
from mus.cli.automatic_backups import BackupSchedule
from mus.cli.backup import save_backup
from mus.cli.dumps import load_database
from mus.cli.launcher.programs import find_postgres_tool
from mus.store.database import Database
from mus.store.signups import Signups
from tests.access.walking import path_in, routes_of
from tests.access.world import tournament_world, with_webhook
from tests.app.webhooks.receiver import receiving
from tests.web.pages import Visitor

NUMBER = "688123987"
STRANGER = "Neverentered"
BOOK = {
    "/api/v1/tournaments/<tournament>/signups",
    "/api/v1/tournaments/<tournament>/signups.csv",
    "/api/v1/tournaments/<tournament>/signups.xlsx",
    "/api/v1/tournaments/<tournament>/signups/<signup>",
    "/t/<t>/desk/signups",
    "/t/<t>/desk/signups.<any(csv, xlsx):kind>",
    "/t/<t>/desk/signups/<signup>",
}


def unpacked(data):
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "".join(unpacked(archive.read(name)) for name in archive.namelist())


@pytest.fixture(scope="module")
def planted(site):
    """The number comes in by every way there is. Gives the world, the log and the messages."""
    log, logger = io.StringIO(), logging.getLogger("mus")
    handler, level = logging.StreamHandler(log), logger.level
    handler.format = lambda record: repr(vars(record))
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    with receiving() as receiver:
        world = plant(site, with_webhook(site, tournament_world(site), receiver.url))
        site.work()
        for thread in Dispatcher(site.service).send_due():
            thread.join()
        yield world, log, [message.body for message in receiver.taken()]
    logger.removeHandler(handler)
    logger.setLevel(level)


def plant(site, world):
    path = f"/tournaments/{world.ids['tournament']}"
    site.post(f"{path}/undraw", {"reason": "More came", "void": [world.ids["match"]]})
    body = {"players": [f"Ane {NUMBER}", "Bo"], "contact": NUMBER}
    made = site.post(f"{path}/signups", body, token=None, key="a-random-key-of-22-char")
    site.post(f"{path}/signups", {"players": [STRANGER], "contact": NUMBER}, token=None)
    site.send("POST", f"{path}/signups", body | {"paid": NUMBER})
    site.patch(f"{path}/signups/{made['id']}", {"contact": NUMBER}, key="mend")
    site.post(f"{path}/signups/import", f"Jon y Eva {NUMBER}".encode(), keep_contacts="true")
    form = Visitor(site.app).open(f"/t/{world.ids['tournament']}/signup")
    form.send("sign_up", first="Kepa", second="Miren", contact=NUMBER)
    pair = site.post(f"{path}/signups/enter")["items"][0]["id"]
    site.post(f"{path}/start")
    match = site.items(f"{path}/matches", pair=pair)[0]["id"]
    site.result(match)
    ids = world.ids | {"signup": made["id"], "pair": pair, "match": match}
    return world._replace(ids=ids, tokens=world.tokens | {"pair": made["token"]})


def routes_showing(site, world, role, sought):
    token, found = world.tokens[role], set()
    headers = {"Authorization": f"Bearer {token}", "Cookie": f"mus_keys=:{token}"} if token else {}
    for route in routes_of(site.app):
        if route.method == "GET" and (path := path_in(world, route)):
            with site.app.test_client(use_cookies=False).get(path, headers=headers) as reply:
                if reply.mimetype != "text/event-stream" and sought in unpacked(reply.data):
                    found.add(route.rule.rule)
    return found


def test_only_the_organisers_entry_book_shows_the_number(site, planted):
    world, log, messages = planted
    assert routes_showing(site, world, "admin", NUMBER) == BOOK
    assert routes_showing(site, world, "pair", NUMBER) == set()
    assert "/signups" in log.getvalue() and NUMBER not in log.getvalue()
    assert any(b"Kepa" in body for body in messages)
    assert not any(NUMBER.encode() in body for body in messages)


def test_what_a_stranger_types_is_not_public_until_it_is_entered(site, planted):
    assert routes_showing(site, planted[0], "nobody", STRANGER) == set()


@pytest.mark.usefixtures("planted")
def test_one_table_holds_the_number_and_a_rebuild_leaves_it(site):
    assert list(rebuild_read_models(site.service))
    database, redis = site.service.database, site.service.redis.connection
    tables = database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    holding = {it for (it,) in tables if NUMBER in str(database.rows(f"SELECT * FROM {it}"))}
    assert holding == {"signup_contacts"}
    assert NUMBER not in str([(key, redis.dump(key)) for key in redis.scan_iter()])
    assert (
        database.rows("SELECT FROM requests WHERE key IN ('mend', 'a-random-key-of-22-char')") == []
    )


def test_an_automatic_backup_restores_the_sign_ups_without_their_contacts(
    site, planted, database_url, tmp_path
):
    service, scope = site.service, planted[0].ids["tournament"]
    schedule, kept = BackupSchedule(service), service.signups.of_scope(scope)
    schedule.look()
    save_backup(service.settings, tmp_path / "by-hand", service.clock.now())
    assert NUMBER in dumped(service, tmp_path / "by-hand")
    assert NUMBER not in dumped(service, service.backups.newest().path)
    files = [path for path in service.settings.data.rglob("*") if path.is_file()]
    assert not [path for path in files if NUMBER in unpacked(path.read_bytes())]

    with read_backup(service.backups.newest().path) as backup:
        empty = replace(service.settings, database_url=database_url)
        load_database(empty, backup.dump, backup.manifest.postgres)
    restored = Database(database_url)
    signups = Signups(restored).of_scope(scope)
    restored.close()
    assert [(it.id, it.players, it.contact) for it in signups] == [
        (it.id, it.players, None) for it in kept
    ]

    before = service.backups.newest().number
    site.patch(f"/tournaments/{scope}/signups/{kept[0].id}", {"paid": True})
    service.clock.advance(minutes=service.settings.backup_minutes)
    schedule.look()
    assert service.backups.newest().number == before + 1, "a change to the book alone is backed up"


def dumped(service, path):
    with read_backup(path) as backup:
        tool = find_postgres_tool("pg_restore", backup.manifest.postgres, service.settings.cache)
        command = [tool, "--file=-"]
        return subprocess.run(
            command, stdin=backup.dump, capture_output=True, check=True
        ).stdout.decode()
