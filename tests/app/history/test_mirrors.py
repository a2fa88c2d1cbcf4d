"""A laptop's tournament, mirrored by a federation's server."""

import io
import json
import socket
import threading
from ipaddress import ip_network
from unittest.mock import Mock

import msgspec
import psycopg
import pytest
from werkzeug.serving import make_server

from mus.app.history.checking import exports
from mus.app.history.checking.orders import carry_out
from mus.app.history.integrity import verify_database
from mus.app.history.mirrors import sending
from mus.app.projections.rebuild import rebuild_read_models
from mus.audit.chain import text_ref
from mus.audit.signing import Signer
from mus.audit.verifier import verify
from tests.audit import forging
from tests.support.api import LocalApi
from tests.support.clubs import Club
from tests.support.servers import call_mus
from tests.web.pages import Visitor, with_pages

PAGES = ("", "/matches", "/hall", "/desk", "/desk/association", "/print/draw", "/site.zip")
MARK_AS_MIRROR = "INSERT INTO mirrors VALUES (%s, '', '', now(), '', '', '')"
LOOPBACK = (ip_network("127.0.0.0/8"),)


def whole_app(service):
    server = LocalApi(service)
    server.app = with_pages(service)
    return server


@pytest.fixture(scope="module")
def laptop(backends, tmp_path_factory):
    with backends.service(tmp_path_factory.mktemp("laptop"), webhook_networks=LOOPBACK) as service:
        yield whole_app(service)


@pytest.fixture(scope="module")
def federation(backends, tmp_path_factory):
    with backends.service(tmp_path_factory.mktemp("federation")) as service:
        yield whole_app(service)


@pytest.fixture(autouse=True)
def _without_a_child(monkeypatch):
    monkeypatch.setattr(
        exports, "run_child", lambda order, *_: carry_out(msgspec.json.encode(order))
    )


@pytest.fixture
def address(federation):
    """The federation's server, on a loopback port."""
    server = make_server("127.0.0.1", 0, federation.app)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()
    server.server_close()


def export_of(cup):
    cup.api.work()
    return cup.api.send("GET", f"{cup.path}/export", token=cup.organiser).data


def offer(server, export, token=None):
    return server.send("POST", "/mirrors", export, token=token or server.admin)


def mirror(server, cup, token=None):
    reply = offer(server, export := export_of(cup), token)
    assert reply.status in (200, 201), reply.data
    server.work()
    return export


def erase_first_player(cup):
    cup.api.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")


def test_a_mirror_serves_what_the_laptop_does_and_says_what_it_is(laptop, federation):
    cup = laptop.tournament()
    mirror(federation, cup)
    export = mirror(federation, cup.play_out())
    for part in ("/bracket", "/standings", "/matches", "/events"):
        assert federation.get(cup.path + part) == laptop.get(cup.path + part)
    key = laptop.get("/key")["key_id"]
    assert federation.get(cup.path)["mirror"]["key_id"] == key
    assert laptop.get(cup.path)["mirror"] is None
    assert federation.send("GET", f"{cup.path}/export").data == export
    assert verify(io.StringIO(export.decode()), key).champions == ["Pair 1"]
    tabs = ("", "/bracket", "/standings", "/matches", "/pairs", "/mirror")
    for page in (*(f"/t/{cup.id}{tab}" for tab in tabs), f"/m/{cup.id}-m1"):
        assert "read-only mirror" in Visitor(federation.app).open(page).text, page
    assert "read-only mirror" not in Visitor(laptop.app).open(f"/t/{cup.id}").text


def test_a_mirror_signs_nothing(laptop, federation):
    cup = laptop.tournament(2).play_out()
    mirror(federation, cup)
    match = federation.get(f"/matches/{cup.id}-m1")
    assert (match["status"], match["receipt"], match["statement"]) == ("settled", None, None)
    assert federation.get(f"/matches/{cup.id}-m1/audit")["receipts"] == []
    assert federation.get(f"{cup.path}/audit")["receipt"] is None
    for page in ("print/standings", "desk/records", "desk/mirror", "desk/links"):
        shown = Visitor(federation.app, federation.admin).open(f"/t/{cup.id}/{page}").text
        assert "Cup" in shown
        assert federation.get("/key")["key_id"] not in shown
    evidence = federation.app.test_client().get(f"/evidence/{cup.id}.json?{cup.id}-m1=0").json
    assert (evidence["public_key"], evidence["streams"]) == (laptop.get("/key")["public_key"], [])
    for page in (f"/m/{cup.id}-m1", f"/t/{cup.id}/pairs/{cup.id}-p1", f"/m/{cup.id}-m1/pad"):
        pages = (server.app.test_client().get(page).text for server in (laptop, federation))
        assert ["witness.js" in each for each in pages] == [True, False], page


def test_no_write_reaches_a_mirror(laptop, federation):
    cup = laptop.tournament()
    laptop.play(f"{cup.id}-m1", {"type": "start", "mode": "tally"})
    mirror(federation, cup)
    before, player = federation.service.events.total(), cup.pairs[0]["players"][0]["id"]
    for method, path, body in [
        ("PATCH", cup.path, {"name": "Bowl"}),
        ("PUT", f"/matches/{cup.id}-m2/result", {"games": [2, 0]}),
        ("POST", f"/matches/{cup.id}-m1/commands", [{"type": "start", "mode": "tally"}]),
        ("POST", f"{cup.path}/tokens", {"role": "organiser"}),
        ("POST", f"{cup.path}/players/{player}/erase", None),
        ("POST", f"{cup.path}/signups", {"players": ["Eva", "Jon"]}),
        ("PUT", f"{cup.path}/publication", {"url": "https://example.org", "token": "x"}),
    ]:
        reply = federation.send(method, path, body, token=federation.admin)
        assert reply.problem == (409, "mirror_read_only"), path
    assert federation.service.events.total() == before
    assert federation.get(f"{cup.path}/pairs")["items"][0]["players"][0]["name"] == "Ane 1"


def test_a_match_in_play_is_withheld(laptop, federation):
    cup = laptop.tournament(2)
    laptop.play(match := f"{cup.id}-m1", {"type": "start", "mode": "dealt"})
    mirror(federation, cup)
    assert federation.get(f"/matches/{match}")["status"] == "playing"
    assert list(federation.service.events.read(match)) == []
    assert "once it has ended" in Visitor(federation.app).open(f"/m/{match}").text
    of_pair = Visitor(federation.app).open(f"/t/{cup.id}/pairs/{cup.id}-p1").text
    assert ("read-only mirror" in of_pair, "Stones 0" in of_pair) == (True, False)
    for part in ("events", "audit", "record", "analysis", "scoreboard.json"):
        assert federation.send("GET", f"/matches/{match}/{part}").status < 500, part
    for page in (f"/m/{match}", f"/m/{match}/desk", *(f"/t/{cup.id}{it}" for it in PAGES)):
        assert Visitor(federation.app, federation.admin).open(page).status == 200, page


def test_no_alarm_is_set_for_a_mirrors_dates(laptop, federation):
    cup = laptop.tournament(2)
    laptop.post(f"/matches/{cup.id}-m1/date", {"scheduled_at": "2099-01-01T19:00:00Z"})
    mirror(federation, cup)
    later = laptop.service.clock.now().replace(year=2104)
    assert cup.id in laptop.service.read_models.alarms_due(later)
    assert cup.id not in federation.service.read_models.alarms_due(later)


def test_a_reopened_match_is_left_alone_until_its_server_settles_it(laptop, federation):
    cup = laptop.tournament(2).play_out()
    mirror(federation, cup)
    laptop.post(f"/matches/{cup.id}-m1/reopen", {"reason": "Wrong table"})
    laptop.play(f"{cup.id}-m1", {"type": "start", "mode": "tally"})
    mirror(federation, cup)
    assert federation.service.streams.parked() == []
    match = federation.get(f"/matches/{cup.id}-m1")
    assert (match["status"], match["winner"]) == ("playing", None)
    for page in (f"/m/{cup.id}-m1", f"/m/{cup.id}-m1/board", f"/t/{cup.id}"):
        assert Visitor(federation.app).open(page).status == 200
    assert federation.get(f"/matches/{cup.id}-m1/events")["items"] == []
    assert federation.get(cup.path)["seq"] == laptop.get(cup.path)["seq"]
    laptop.result(f"{cup.id}-m1", (0, 2))
    mirror(federation, cup)
    assert federation.get(f"/matches/{cup.id}-m1")["winner"] == 1


def test_corrections_and_erasures_carry_over_for_good(laptop, federation):
    cup = laptop.tournament(2).play_out()
    older = mirror(federation, cup)
    assert "Ane 1" in json.dumps(federation.get(f"{cup.path}/pairs"))
    laptop.result(f"{cup.id}-m1", (0, 2), reason="Misread", token=cup.organiser)
    erase_first_player(cup)
    mirror(federation, cup)
    assert offer(federation, older).status == 200
    assert federation.get(f"{cup.path}/standings") == laptop.get(f"{cup.path}/standings")
    acts = [it.get(f"{cup.path}/audit")["interventions"] for it in (laptop, federation)]
    assert acts[0] == acts[1] != []
    for part in ("/pairs", "/events", "/export"):
        assert b"Ane 1" not in federation.send("GET", cup.path + part).data
    federation.ok("DELETE", f"/mirrors/{cup.id}")
    assert offer(federation, older).status == 201
    assert b"Ane 1" not in federation.send("GET", f"{cup.path}/pairs").data
    assert federation.send("GET", f"{cup.path}/export").problem == (409, "export_not_kept")


def rewritten(cup, export, signer, at="2020-01-01T00:00:00.000000Z"):
    lines = forging.parsed(export)
    forging.events_of(lines, cup.id)[1]["at"] = at
    forging.rechain(lines, cup.id)
    return forging.resigned(lines, signer)


def test_a_rewrite_is_refused_and_kept_as_evidence(laptop, federation):
    cup = laptop.tournament(2)
    export = mirror(federation, cup)
    forged = rewritten(cup, export, laptop.service.keys.signer)
    for _ in range(2):
        assert offer(federation, forged).problem == (409, "history_rewritten")
    [kept] = federation.get(f"/mirrors/{cup.id}")["rewrites"]
    assert (kept["stream"], kept["departs_at"]) == (cup.id, 2)
    for side, file in (("held", export), ("offered", forged)):
        lines = forging.parsed(file)
        assert kept[side]["hash"] == forging.events_of(lines, cup.id)[-1]["hash"]
        assert kept[side]["export_signature"] == lines[-1]["signature"]
    assert kept["offered"]["hash"] in Visitor(federation.app).open(f"/t/{cup.id}/mirror").text
    assert federation.send("GET", f"{cup.path}/export").data == export
    desk = Visitor(federation.app, federation.admin).open(f"/t/{cup.id}/desk")
    assert desk.path == f"/t/{cup.id}/desk/mirror"
    desk.open(f"{desk.path}/delete").send("delete")
    for part in ("", "/standings", "/export"):
        assert federation.send("GET", cup.path + part).status == 404
    assert offer(federation, forged).json["rewrites"] == [kept]


def test_a_mirror_sent_again_shows_nothing_of_the_history_that_was_deleted(laptop, federation):
    """As after the laptop is restored from a backup, and the evening is entered again."""
    cup, visitor = laptop.tournament(2).play_out(), Visitor(federation.app)
    lines = forging.parsed(export := mirror(federation, cup))
    parts = [f"/t/{cup.id}{tab}" for tab in ("", "/bracket", "/standings")]
    assert all("Pair 1" in visitor.open(part).text for part in parts)
    federation.ok("DELETE", f"/mirrors/{cup.id}")
    [name] = (line for line in lines if line.get("text") == "Pair 1")
    new_ref = text_ref(bytes.fromhex(name["salt"]), "Others")
    other = export.replace(name["ref"].encode(), new_ref.encode()).replace(b"Pair 1", b"Others")
    other = rewritten(cup, other, laptop.service.keys.signer)
    assert offer(federation, other).status == 201
    assert "Others" in json.dumps(federation.get(f"{cup.path}/bracket"))
    assert all("Others" in visitor.open(part).text for part in parts)


def test_a_person_is_erased_at_home_and_the_mirror_is_named(laptop, federation):
    club, pairs = Club(federation), ("Ane Arana/Bo Berg", "Eva Eguia/Jon Jauregi")
    own, cup = club.cup(*pairs), Club(laptop).cup(*pairs)
    mirror(federation, cup, club.secretary)
    person = club.person("Ane Arana")["id"]
    page = Visitor(federation.app, club.secretary).open(f"/a/{club.id}/people/{person}")
    assert "These mirrors keep the name" in page.send("erase").text
    outcome = club.post(f"/people/{person}/erase")
    assert (outcome["erased"] > 0, outcome["mirrors"]) == (True, [cup.id])
    assert "Ane Arana" not in json.dumps(own.read("/pairs"))
    assert "Ane Arana" in club.names()
    erase_first_player(cup)
    mirror(federation, cup, club.secretary)
    assert "Ane Arana" not in club.names()


def test_what_cannot_be_mirrored_is_refused_with_its_cause(laptop, federation):
    cup = laptop.tournament(2)
    export, stranger = mirror(federation, cup), Signer(bytes(32))
    own_key = laptop.service.keys.signer
    other = export.replace(own_key.public_key.hex().encode(), stranger.public_key.hex().encode())
    friendly = laptop.send("GET", f"/matches/{laptop.friendly()['id']}/export").data
    for file, problem in [
        (b"", (422, "export_unverified")),
        (b"\xff\x00", (422, "export_unverified")),
        (export.replace(b"Ane 1", b"Eva 1"), (422, "export_unverified")),
        (rewritten(cup, export, own_key, "2020-01-01T00:00:00Z"), (422, "export_unverified")),
        (rewritten(cup, other, stranger), (409, "key_changed")),
        (export_of(laptop.tournament(2, start=False)), (422, "not_drawn_yet")),
        (friendly, (422, "not_a_tournament")),
    ]:
        assert offer(federation, file).problem == problem
    assert offer(federation, export.decode().replace("\n", "\r\n").encode("utf-16")).status == 200
    assert offer(laptop, export).problem == (409, "local_tournament")
    assert laptop.send("DELETE", f"/mirrors/{cup.id}", token=laptop.admin).status == 404


@pytest.mark.parametrize(
    "statement",
    ["SELECT delete_mirror(%s)", "DELETE FROM events WHERE stream = %s", MARK_AS_MIRROR],
)
def test_the_database_takes_no_local_tournament_for_a_mirror(laptop, statement):
    with pytest.raises(psycopg.errors.RaiseException):
        laptop.service.database.run(statement, (laptop.tournament(2).id,))


def test_a_snapshot_from_before_a_tournament_cannot_mark_it_as_a_mirror(laptop):
    with psycopg.connect(laptop.service.settings.database_url) as connection:
        connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        connection.execute("SELECT count(*) FROM events")
        with pytest.raises(psycopg.errors.RaiseException):
            connection.execute(MARK_AS_MIRROR, (laptop.tournament(2).id,))


def test_a_private_mirror_has_its_own_viewers(laptop, federation):
    cup = laptop.tournament(2, private=True)
    export = mirror(federation, cup)
    viewer = federation.post(f"{cup.path}/tokens", {"role": "viewer", "label": "Press"})
    for path in (cup.path, f"{cup.path}/standings", f"{cup.path}/export", f"/mirrors/{cup.id}"):
        tokens = (None, cup.organiser, viewer["token"])
        assert [federation.send("GET", path, token=it).status for it in tokens] == [401, 401, 200]
    federation.ok("DELETE", f"{cup.path}/tokens/{viewer['id']}")
    assert federation.send("GET", cup.path, token=viewer["token"]).status == 401
    assert offer(federation, export).status == 200
    assert federation.get(cup.path, token=federation.admin)["seq"] == cup.read()["seq"]


def test_a_secretarys_mirror_counts_for_their_association_and_survives_a_rebuild(
    laptop, federation
):
    club, other = Club(federation), Club(federation, "Other")
    cup = Club(laptop).cup("Ane Arana/Bo Berg", "Eva Eguia/Jon Jauregi").play_out()
    export = mirror(federation, cup, club.secretary)
    assert offer(federation, export, other.secretary).problem == (403, "not_the_sender")
    season = club.post("/seasons", {"name": "2027", "points": [3, 1]})["id"]
    federation.put(f"{club.path}/seasons/{season}/tournaments/{cup.id}", {}, token=club.secretary)
    ranking = club.read(f"/seasons/{season}/ranking")
    assert "Ane Arana" in json.dumps(ranking)
    assert "Ane Arana" in json.dumps(club.read("/ratings"))
    assert not any(each.fault for each in rebuild_read_models(federation.service))
    assert verify_database(federation.service).events == federation.service.events.total()
    assert club.read(f"/seasons/{season}/ranking") == ranking
    federation.ok("DELETE", f"/mirrors/{cup.id}")
    assert "Ane Arana" not in json.dumps(club.read(f"/seasons/{season}/ranking"))


@pytest.mark.parametrize("span", [{"minutes": 1}, {"hours": -1}])
def test_a_dead_worker_or_a_clock_set_back_holds_up_no_sending(laptop, federation, address, span):
    cup, service = laptop.tournament(2), laptop.service
    laptop.put(f"{cup.path}/publication", {"url": address, "token": federation.admin})
    assert service.publications.claim(service.clock.now(), sending.LEASE).scope == cup.id
    sending.send_due(service)
    assert cup.read("/publication")["status"] == "waiting"
    service.clock.advance(**span)
    sending.send_due(service)
    assert cup.read("/publication")["status"] == "sent"
    laptop.ok("DELETE", f"{cup.path}/publication")


def test_the_laptop_sends_each_change_and_backs_off(laptop, federation, address, caplog):
    cup, clock, club = laptop.tournament(2, start=False), laptop.service.clock, Club(federation)
    desk = Visitor(laptop.app, cup.organiser).open(f"/t/{cup.id}/desk/mirror")

    def after(**span):
        clock.advance(**span)
        sending.send_due(laptop.service)
        return cup.read("/publication")

    desk.send("publish", url=address, token="mistyped")
    assert after(seconds=1)["status"] == "awaits_draw"
    laptop.post(f"{cup.path}/start")
    first = after(seconds=1)
    assert (first["status"], first["trouble"]) == ("failing", "token_refused")
    assert "does not accept the link" in desk.open(f"/t/{cup.id}/desk/mirror").text
    assert after(seconds=1) == first
    second = after(seconds=30)
    assert second["next_try_at"] > first["next_try_at"]
    assert after(seconds=30) == second
    link = f"{address}/enter/{club.secretary}"
    desk.send("publish", url=link, token=link)
    sent = after(seconds=1)
    assert (sent["status"], sent["url"]) == ("sent", address)
    assert after(hours=1) == sent
    cup.play_out()
    assert after(seconds=1)["sent_at"] > sent["sent_at"]
    assert federation.get(cup.path)["status"] == "finished"
    stored = laptop.service.publications.get(cup.id)
    seen = desk.open(f"/t/{cup.id}/desk/records").text, caplog.text, export_of(cup), stored
    assert "Last sent" in seen[0]
    assert club.secretary not in str(seen)
    assert laptop.ok("DELETE", f"{cup.path}/publication")["status"] == "off"


def test_a_note_on_a_settled_match_is_sent_but_a_move_is_not(laptop, federation, address):
    cup, service = laptop.tournament(), laptop.service
    laptop.result(f"{cup.id}-m1")
    laptop.play(f"{cup.id}-m2", {"type": "start", "mode": "tally"})
    link = f"{address}/enter/{federation.admin}/?from=chat"
    laptop.put(f"{cup.path}/publication", {"url": link, "token": link})

    def later():
        laptop.work()
        service.clock.advance(minutes=1)
        sending.send_due(service)
        return cup.read("/publication")

    sent = later()
    laptop.play(f"{cup.id}-m2", {"type": "stones", "side": 0, "stones": 1})
    assert later() == sent
    laptop.play(f"{cup.id}-m1", {"type": "rule", "award": "note", "reason": "Shouting"})
    assert cup.read("/publication")["status"] == "waiting"
    assert later()["status"] == "sent"
    assert "Shouting" in json.dumps(federation.get(f"/matches/{cup.id}-m1/events"))
    laptop.ok("DELETE", f"{cup.path}/publication")


def test_without_a_connection_it_is_tried_every_five_minutes(laptop, federation, address):
    cup, service, pauses = laptop.tournament(2), laptop.service, []
    laptop.put(f"{cup.path}/publication", {"url": address, "token": federation.admin})
    with pytest.MonkeyPatch.context() as offline:
        offline.setattr(socket.socket, "connect", Mock(side_effect=OSError("no network")))
        for _ in range(6):
            sending.send_due(service)
            it = service.publications.get(cup.id)
            pauses.append(round((it.due_at - service.clock.now()).total_seconds() / 30) * 30)
            service.clock.advance(seconds=pauses[-1] + 1)
    assert (it.trouble, pauses) == ("unreachable", [30, 60, 120, 240, 300, 300])
    sending.send_due(service)
    assert cup.read("/publication")["status"] == "sent"
    laptop.ok("DELETE", f"{cup.path}/publication")


def test_sending_goes_through_the_webhooks_guard(federation, address):
    body = {"url": address, "token": federation.admin}
    path = f"{federation.tournament(2).path}/publication"
    assert (
        federation.send("PUT", path, body, token=federation.admin).problem[1] == "private_address"
    )


def test_the_command_publishes_to_a_real_server(laptop, api):
    cup, settings = laptop.tournament(2).play_out(), laptop.service.settings
    done = call_mus(
        *("publish", cup.id, "--to", api.url, "--token", api.admin, "--data", settings.data),
        MUS_DATABASE_URL=settings.database_url,
        MUS_ADMIN_TOKEN=settings.admin_token,
        MUS_WEBHOOK_NETWORKS="127.0.0.0/8",
    )
    assert done.stdout == f"Published at {api.url}/t/{cup.id}\n", done.stderr
    assert api.fresh(f"{cup.path}/standings") == cup.read("/standings")
