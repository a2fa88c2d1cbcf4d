"""Plant a telephone number, and search every route, table, file, message and log for it."""

import io
import logging
import re
from dataclasses import replace
from itertools import islice

import pytest

from mus.app.projections.rebuild import rebuild_read_models
from mus.app.webhooks.dispatcher import Dispatcher
from mus.cli.archive import read_backup
from mus.cli.automatic_backups import BackupSchedule
from mus.cli.backup import save_backup
from mus.cli.dumps import load_database
from mus.store.database import Database
from mus.store.signups import Signups
from tests.access.searching import NUMBER, dumped, files_holding, unpacked
from tests.access.walking import path_in, routes_of
from tests.access.world import tournament_world, with_webhook
from tests.app.webhooks.receiver import receiving
from tests.web.pages import Visitor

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
        site.service.clock.tick = 0  # Or a stream's reader would seem to have stalled.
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


def replies(site, world, role):
    """What each route gives, and the first frame of each stream, those of pages included."""
    token, client = world.tokens[role], site.app.test_client(use_cookies=False)
    headers = {"Authorization": f"Bearer {token}", "Cookie": f"mus_keys=:{token}"} if token else {}
    for route in routes_of(site.app):
        if route.method == "GET" and (path := path_in(world, route)):
            with client.get(path, headers=headers) as reply:
                body = first_frame(reply) or unpacked(reply.data)
                yield route.rule.rule, body
            if b"stream=1" in body:
                with client.get(f"{path}?stream=1", headers=headers) as reply:
                    yield f"{route.rule.rule}?stream=1", first_frame(reply) or b""


def first_frame(reply):
    if reply.mimetype == "text/event-stream":
        return next(it for it in islice(reply.response, 4) if re.search(rb'data: [{["]', it))
    return None


def showing(seen, sought):
    return {route for route, body in seen.items() if sought.encode() in body}


def test_only_the_organisers_entry_book_shows_the_number(site, planted):
    world, log, messages = planted
    seen = dict(replies(site, world, "admin"))
    assert showing(seen, NUMBER) == BOOK
    streams = {"/api/v1/matches/<match>/stream", "/t/<t>/standings?stream=1"}
    assert streams <= showing(seen, "Ane"), "the search must see into streams"
    assert showing(dict(replies(site, world, "pair")), NUMBER) == set()
    assert "/signups" in log.getvalue() and NUMBER not in log.getvalue()
    assert any(b"Kepa" in body for body in messages)
    assert not any(NUMBER.encode() in body for body in messages)


def test_what_a_stranger_types_is_not_public_until_it_is_entered(site, planted):
    assert showing(dict(replies(site, planted[0], "nobody")), STRANGER) == set()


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
    assert NUMBER in dumped(service.settings, tmp_path / "by-hand")
    assert NUMBER not in dumped(service.settings, service.backups.newest().path)
    assert list(files_holding(service.settings.data)) == []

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
