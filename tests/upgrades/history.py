"""A short history, made through the API, that holds every type of event."""

from datetime import timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch

from mus.app.core.context import RequestContext
from mus.app.projections.alarms import call_due_matches
from mus.app.tournaments.undoing import UndoRequest, undo
from mus.cli import bots
from tests.support.api import WORKED_DEAL
from tests.support.clock import MovableClock
from tests.support.clubs import Club, people_in

PAPER_SHEET = Path(__file__).parents[2] / "docs" / "examples" / "paper-sheet.mus"
PAST_RESULTS = b"""Date,Tournament,Player 1,Player 2,Player 3,Player 4,Games 1,Games 2
2019-03-14,Spring,Ane Arana,Maite Urrutia,Koldo Sarasola,Peio Ibarra,3,1
"""
REASON = {"reason": "Read the wrong way round"}


def make_history(local, webhook_url):
    """Gives the scopes that are over, and a tournament with a dealt match still in play."""
    makers = (_groups_and_final, _swiss, _knockout, _taken_back, _dealt, _scribed, _from_paper)
    makers += (_from_a_hat, _in_a_club, _qualified, _dated)
    return [make(local) for make in (*makers, _tied)], _in_play(local, webhook_url)


def _correct(local, match, **options):
    local.work()
    body = {"games": [1, 2], **REASON, **options}
    reply = local.send("PUT", f"/matches/{match}/result", body, token=local.admin)
    if reply.status != 200:
        local.put(f"/matches/{match}/result", body | {"void": reply.json["matches"]})
    local.work()


def _groups_and_final(local):
    stages = [{"format": "round_robin", "groups": 2, "qualifiers": 1}]
    stages += [{"format": "single_elimination"}]
    cup = local.tournament(4, stages=stages, tables=2, auto_advance=False)
    pairs = [pair["id"] for pair in cup.pairs]
    local.patch(cup.path, {"name": "Txapelketa"})
    local.patch(f"{cup.path}/pairs/{pairs[0]}", {"club": "Gure Txokoa"})
    local.post(f"{cup.path}/swap", {"pairs": pairs[:2], "reason": "One car"})
    leaving = cup.pairs[3]["players"][0]["id"]
    local.post(f"{cup.path}/pairs/{pairs[3]}/replace", {"player": leaving, "name": "Åsa"})
    local.post(f"{cup.path}/players/{leaving}/erase")
    first, second = cup.matches(status="scheduled")
    local.patch(f"/matches/{first['id']}", {"scheduled_at": "2027-03-14T21:00:00Z"})
    for pair in first["pairs"]:
        local.result(first["id"], token=cup.token_of(pair))
    cup.play_out()
    local.post(f"{cup.path}/advance")
    _correct(local, first["id"])
    cup.play_out()
    _correct(local, second["id"], keep_draw=True)
    return cup.id


def _qualified(local):
    town, final = local.tournament(2).play_out(), local.tournament(0, start=False)
    local.post(f"{final.path}/pairs/qualify", {"from": town.id, "places": 2})
    local.post(f"{final.path}/start")
    return final.play_out().id


def _swiss(local):
    cup = local.tournament(4, stages=[{"format": "swiss", "rounds": 2}], reporting="either")
    first, second = cup.matches(status="scheduled")
    for pair, games in zip(first["pairs"], ([2, 0], [0, 2]), strict=True):
        local.result(first["id"], games, token=cup.token_of(pair))
    local.post(f"{cup.path}/clock", {"action": "start", "minutes": 50})
    local.post(f"{cup.path}/clock", {"action": "pause"}, key="pause")
    undo(RequestContext(local.service, local.admin), cup.id, UndoRequest(key="pause"))
    local.put(f"/matches/{second['id']}/attendance", {"present": True})
    local.result(first["id"])
    local.result(second["id"], None, stones=[[40, 9], [12, 40], [25, 18]], reason="Time ran out")
    _correct(local, first["id"])
    leaving = f"{cup.path}/pairs/{cup.pairs[3]['id']}"
    local.post(f"{leaving}/withdraw", {"reason": "The last bus"})
    local.work()
    local.post(f"{leaving}/reinstate")
    return cup.play_out().id


def _knockout(local):
    cup = local.tournament(3)
    cup.enter("Iñaki", "Begoña")
    first, second = cup.matches(status="scheduled")
    win = {"type": "win_game", "side": 0}
    started = local.play(first["id"], {"type": "start", "mode": "tally"})
    substitution = {"player": started["players"][0]["id"], "name": "Miren"}
    local.post(f"{cup.path}/pairs/{first['pairs'][0]}/replace", substitution)
    local.play(first["id"], win)
    relief = {"player": started["players"][2]["id"], "name": "Unai"}
    local.post(f"{cup.path}/pairs/{first['pairs'][0]}/replace", relief)
    local.play(first["id"], {"type": "stones", "side": 0, "stones": 40}, {"type": "undo"})
    local.play(first["id"], {"type": "rule", "award": "match", "side": 0, "reason": "Cheating"})
    sheet = local.send("GET", f"/matches/{second['id']}/record").data.decode()
    winner = local.get(f"/matches/{second['id']}")["players"][0]["name"]
    sheet += f'\nstart: tally\ntally: "{winner}" game, "{winner}" game\n'
    local.put(f"/matches/{second['id']}/record", sheet.encode())
    local.play(second["id"], {"type": "undo", **REASON}, win)
    cup.play_out()
    _correct(local, first["id"], keep_draw=True)
    _correct(local, second["id"])
    return cup.play_out().id


def _taken_back(local):
    cup = local.tournament(5)
    local.post(f"{cup.path}/undraw", REASON)
    mistyped = f"{cup.path}/pairs/{cup.pairs[4]['id']}"
    local.ok("DELETE", mistyped)
    local.post(f"{mistyped}/restore")
    local.ok("DELETE", mistyped)
    local.post(f"{cup.path}/start")
    first, second = (match["id"] for match in cup.matches(status="scheduled"))
    local.result(first)
    local.post(f"/matches/{first}/reopen", REASON)
    local.play(first, {"type": "rule", "award": "game", "side": 1, "reason": "Late"})
    local.play(first, {"type": "start", "mode": "tally"})
    local.post(f"/matches/{first}/reopen", REASON)
    local.play(second, {"type": "start", "mode": "dealt"})
    local.result(second)
    local.post(f"/matches/{second}/reopen", REASON)
    local.result(first)
    return cup.play_out().id


def _tied(local):
    cup = local.tournament(2, stages=[{"format": "round_robin", "legs": 2, "ties": "organiser"}])
    order = {"stage": 1, "order": [pair["id"] for pair in cup.play_out().pairs], **REASON}
    local.post(f"{cup.path}/ties", order, key="play-off")
    desk = RequestContext(local.service, local.admin)
    undo(desk, cup.id, UndoRequest(key="play-off", confirmed=True, **REASON))
    local.post(f"{cup.path}/ties", order)
    return cup.id


def _from_a_hat(local):
    cup = local.tournament(2, start=False)
    hat, (first, second) = f"{cup.path}/hat", (pair["id"] for pair in cup.pairs)
    local.post(hat)
    local.post(f"{hat}/{first}")
    local.ok("DELETE", f"{hat}/{first}")
    local.ok("DELETE", hat)
    local.post(f"{cup.path}/start", {"pairings": [[second, first]]})
    return cup.play_out().id


def _dated(local):
    cup = local.tournament(3, stages=[{"format": "round_robin"}], tables=1)
    clock = local.service.clock
    dates = {"first": "2999-01-01T19:00", "timezone": "Europe/Madrid", "weekdays": ["tue"]}
    local.post(f"{cup.path}/schedule", {"stage": 1, **dates})
    match, soon = cup.matches()[0], (clock.now() + timedelta(hours=1)).isoformat()
    for pair in match["pairs"]:
        local.post(f"/matches/{match['id']}/date", {"scheduled_at": soon}, token=cup.token_of(pair))
    local.work()
    later = MovableClock()
    later.advance(hours=1)
    with patch.object(local.service, "clock", later):
        call_due_matches(local.service)
    return cup.play_out().id


def _in_a_club(local):
    club = Club(local)
    local.patch(club.path, {"name": "Gure Txokoa"})
    cup = club.cup("Ane Arana/Jon", "Miren Goñi/Peio Ibarra").play_out()
    leaving = club.cup("Ane Arana/Unai Lasa", start=False)
    kept, mistaken = (club.post("/seasons", {"name": it, "points": [3, 1]})["id"] for it in "AB")
    local.patch(cup.path, {"season": kept})
    local.ok("DELETE", f"{club.path}/seasons/{mistaken}")
    people = people_in(cup) | people_in(leaving)
    club.post(f"/players/{cup.pairs[0]['players'][1]['id']}/link")
    merged = club.post(f"/people/{people['Miren Goñi']}/merge", {"into": people["Peio Ibarra"]})
    club.post(f"/changes/{merged['change']}/undo")
    ane, unai = (player["id"] for player in leaving.pairs[0]["players"])
    club.post(f"/people/{people['Ane Arana']}/split", {"players": [ane]})
    local.post(f"{leaving.path}/players/{unai}/erase")
    local.work()
    local.patch(leaving.path, {"association": None})
    past = club.post("/results/import", PAST_RESULTS)
    club.post(f"/people/{club.person('Maite Urrutia')['id']}/erase")
    local.ok("DELETE", f"{club.path}/results/imports/{past['number']}")
    return cup.id


def _dealt(local):
    rules = {"preset": "standard", "mus_corrido": True, "games_to_win": 1, "target": 10}
    match = local.friendly("dealt", **rules)["id"]
    local.post(f"/matches/{match}/seats/0")
    local.ok("DELETE", f"/matches/{match}/seats/0")
    mistaken = local.post(f"/matches/{match}/seats/1")["token"]
    local.ok("DELETE", f"/matches/{match}/seats/1", token=mistaken)
    seats, chance = local.claim_seats(match), Random(1)
    local.play(match, {"type": "look", "toward": 2}, token=seats[0])

    def act(choose):
        seat = local.get(f"/matches/{match}")["deal"]["to_act"][0]
        local.play(
            match, choose(local.get(f"/matches/{match}", token=seats[seat])), token=seats[seat]
        )

    for _ in range(2):  # Until the stock runs out.
        for _ in seats:
            act(lambda _: {"type": "mus"})
        for _ in seats:
            act(lambda view: {"type": "discard", "cards": view["hand"]})
    while local.get(f"/matches/{match}")["deal"]:
        act(lambda view: bots.choose_move(view, chance))
    return match


def _scribed(local):
    made = local.friendly("scribed", games_to_win=1, vacas_to_win=2)
    match, gesture = made["id"], next(iter(local.get(f"/matches/{made['id']}")["gestures"]))
    signal = {"type": "signal", "seat": 0, "gesture": gesture}
    local.play(match, WORKED_DEAL[0], signal, {"type": "undo"}, *WORKED_DEAL[1:])
    local.play(match, {"type": "deal"}, {"type": "cut", "seat": 1})
    local.play(match, *[{"type": "pass", "seat": seat} for seat in (1, 2, 3, 0)] * 2)
    local.play(match, *({"type": "declare", "seat": s, "has": s < 2} for s in (1, 2, 3, 0)))
    local.play(match, {"type": "ordago", "seat": 1}, {"type": "accept", "seat": 0})
    local.play(match, {"type": "show", "hands": WORKED_DEAL[0]["hands"]})
    local.play(match, {"type": "rule", "award": "match", "side": 0, "reason": "A false pares"})
    local.work()
    local.post(f"/matches/{match}/players/{made['players'][1]['id']}/erase")
    return match


def _from_paper(local):
    players = ("Iñaki Etxeberria", "Begoña", "Jon", "Maite")
    match = local.friendly(players=players, preset="standard", target=30)["id"]
    local.put(f"/matches/{match}/record", PAPER_SHEET.read_bytes())
    return match


def _in_play(local, webhook_url):
    cup = local.tournament(2, private=True)
    webhook = local.post(f"{cup.path}/webhooks", {"url": webhook_url})["id"]
    local.post(f"/webhooks/{webhook}/ping")
    local.ok("DELETE", f"/webhooks/{webhook}")  # Whoever restores this must not send anything.
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "dealt"})
    seats = local.claim_seats(match)
    local.play(match, {"type": "mus"}, token=seats[0], key="a-move")
    return {"match": match, "organiser": cup.organiser, "seats": seats}
