"""What a server holds besides the types of event: books, people, mirrors and every option."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

import msgspec
from werkzeug.serving import make_server

from mus.app.core.context import RequestContext
from mus.app.history.checking import exports
from mus.app.history.checking.orders import carry_out
from mus.app.history.mirrors.sending import send_due
from mus.app.ops.printed_codes import note_printed
from tests.audit import forging
from tests.support.api import WORKED_DEAL
from tests.support.clubs import Club, people_in
from tests.upgrades.history import PAST_RESULTS

TYPED_SHEET = """jugadores: Iñaki y Jon contra Begoña y Maite
reglas: estándar
mano: Iñaki
reparto: Iñaki rey caballo 7 4, Begoña dos caballos sota 4, Jon par de reyes 5 as, Maite 7641
mus: Iñaki corto
grande: Iñaki paso, Begoña ¡envido!, Jon tres más, Maite quiero
chica: en paso
pares: Begoña envido, Jon no quiero
juego: Iñaki paso y Begoña paso
tanteo: 8 a 3
resultado: 2-1
""".encode()

LINKED_STAGES = [
    {
        "format": "round_robin",
        "name": "Liga",
        "groups": 2,
        "rank_by": ["points", "head_to_head_games", "stones_won"],
        "points": {"win": 2, "loss": 1, "game": 1},
        "minutes": 50,
        "lateness": {"grace": 10, "every": 5},
        "keep_clubs_apart": True,
    },
    {"format": "tiers", "rounds": 1, "from": {"stage": 1, "places": [1, 2]}},
    {"format": "round_robin", "carry": True, "from": [{"stage": 1, "places": [3, 3]}]},
]


def association(local):
    """Give the club and its tournaments. Its merge, import, season and question all stand."""
    club = Club(local, "Federazioa")
    club.post("/results/import", PAST_RESULTS)
    season = club.post("/seasons", {"name": "2027", "points": [5, 2], "best": 2})["id"]
    town = club.cup("Ane Arana/Maite Urrutia", "Koldo Sarasola/Pello Ibarra", season=season)
    town.play_out()
    club.post(f"/players/{town.pairs[1]['players'][1]['id']}/link")
    misspelt = people_in(town)["Pello Ibarra"]
    club.post(f"/people/{misspelt}/merge", {"into": club.person("Peio Ibarra")["id"]})
    final = club.cup("Ane/Unai Lasa", start=False, season=season, weight=2)
    local.post(f"{final.path}/pairs/qualify", {"from": town.id, "places": 1, "club": "Tolosa"})
    local.post(f"{final.path}/start")
    final.play_out()
    local.patch(town.path, {"archived": True})
    return club, [town.id, final.id]


def entry_book(local):
    """Sign-up is still open, and the book has a row in each state."""
    terms = {"places": 2, "fee": 12.5, "contact": "required", "closes_at": "2999-01-01T12:00:00Z"}
    about = {"venue": "Frontoia", "description": "Supper too", "starts_at": "2999-01-01T19:00:00Z"}
    cup = local.tournament(0, start=False, signup=terms, timezone="Europe/Madrid", **about)
    book = f"{cup.path}/signups"

    def sign_up(*players):
        body = {"players": players, "contact": f"{players[0].lower()}@example.org"}
        return local.post(book, body, token=None)

    entered, cancelled = sign_up("Ane", "Jon"), sign_up("Eva", "Unai")
    local.patch(f"{book}/{entered['id']}", {"paid": True, "present": True})
    local.post(f"{book}/enter", {"only_present": True})
    local.patch(f"{book}/{cancelled['id']}", {"paid": True})
    local.ok("DELETE", f"{book}/{cancelled['id']}", token=cancelled["token"])
    accepted, waiting = sign_up("Miren", "Peio"), sign_up("Koldo", "Maite")
    first, second, _ = map(sign_up, ("Ada", "Bo", "Cleo"))
    local.patch(f"{book}/{first['id']}", {"partner": second["id"]})
    return {"id": cup.id, "accepted": accepted, "waiting": waiting}


def half_played_league(local):
    cup = local.tournament(0, start=False, stages=LINKED_STAGES, tables=2, draw="random")
    for number in range(6):
        cup.enter(
            f"Ane {number}", f"Bo {number}", club=f"Club {number % 2}", reserve=f"Jo {number}"
        )
    local.post(f"{cup.path}/start")
    local.result(cup.matches()[0]["id"], None, stones=[[40, 9], [12, 40], [40, 38]])
    dates = {"first": "2999-01-01T19:00", "timezone": "Europe/Madrid", "weekdays": ["tue"]}
    local.post(f"{cup.path}/schedule", {"stage": 1, **dates})
    cup.token("scorer")
    desk = RequestContext(local.service, cup.organiser)
    note_printed(desk, cup.id, "pairs", "http://localhost")
    return cup.id


def from_a_typed_sheet(local):
    match = local.friendly(players=("Iñaki", "Begoña", "Jon", "Maite"), preset="standard")["id"]
    local.put(f"/matches/{match}/record", TYPED_SHEET)
    return match


def under_house_rules(local):
    match = local.friendly("scribed", deje=True, deciding_target=30)["id"]
    ruling = {"type": "rule", "side": 1, "reason": "Late"}
    local.play(match, *WORKED_DEAL, ruling | {"award": "game"}, ruling | {"award": "revoke_game"})
    local.result(match, None, stones=[[40, 9], [12, 40], [25, 18]], reason="Time ran out")
    return match


def checking_in_process():
    """Spares starting Python for each export that is received."""
    return patch.object(
        exports, "run_child", lambda order, *_: carry_out(msgspec.json.encode(order))
    )


def mirror(club, laptop):
    """Mirror half a tournament and refuse a rewrite of it. Give its id and its final export."""
    cup = laptop.tournament(3)
    laptop.result(cup.matches()[0]["id"])
    laptop.work()
    half = laptop.send("GET", f"{cup.path}/export").data
    lines = forging.parsed(half)
    forging.events_of(lines, cup.id)[1]["at"] = "2020-01-01T00:00:00.000000Z"
    forging.rechain(lines, cup.id)
    rewritten = forging.resigned(lines, laptop.service.keys.signer)
    with checking_in_process():
        club.api.post("/mirrors", half, token=club.secretary)
        refused = club.api.send("POST", "/mirrors", rewritten, token=club.secretary)
    assert refused.problem == (409, "history_rewritten")
    return cup.id, laptop.send("GET", f"{cup.play_out().path}/export").data


def publication(local, other, tournament):
    """It has been sent, so whoever restores it sends nothing until the tournament changes."""
    path, token = f"/tournaments/{tournament}/publication", Club(other).secretary
    with _serving(other.app) as url, checking_in_process():
        local.put(path, {"url": url, "token": token})
        send_due(local.service)
    assert local.get(path, token=local.admin)["status"] == "sent"
    return {"id": tournament, "url": url, "token": token}


@contextmanager
def _serving(app):
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        server.server_close()
