import json

import pytest

from mus.app.core.context import RequestContext
from mus.app.core.handler import perform_optimistically
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import Isolation
from mus.rules.commands import WinGame
from mus.rules.match import decide
from mus.tournament.commands import Amend
from tests.support.api import LocalApi
from tests.support.sharing import local
from tests.support.tampering import as_superuser

__all__ = ["local"]

TALLY = {"type": "start", "mode": "tally"}
WIN = {"type": "win_game", "side": 0}


def test_work_that_decides_on_a_tournament_is_run_again_under_its_lock(local):
    cup, isolations = local.tournament(), []

    def work(unit):
        isolations.append(unit.isolation)
        TournamentWriter(unit).decide(Amend(tables=3))

    perform_optimistically(RequestContext(local.service, local.admin), cup.id, work)
    assert isolations == [Isolation.CACHED, Isolation.LOCKED]
    assert cup.read()["tables"] == 3


def test_a_tournament_hears_at_once_that_play_has_ended_a_match(local):
    cup = local.tournament()
    match = cup.matches()[0]["id"]
    local.play(match, TALLY, WIN)
    local.play(match, WIN)
    last = local.get(f"{cup.path}/events")["items"][-1]
    assert (last["type"], last["match"], last["by_play"]) == ("fixture_finished", match, True)
    assert local.get(f"{cup.path}/audit")["interventions"] == []


def test_the_next_round_is_drawn_without_waiting_for_a_worker(local):
    cup = local.tournament(stages=[{"format": "swiss"}], auto_advance=False)
    played, entered = (match["id"] for match in cup.matches())
    local.play(played, TALLY, WIN, WIN)
    local.result(entered)
    assert local.post(f"{cup.path}/advance")["match_count"] == 4


def test_a_win_that_the_first_release_left_to_its_worker_is_not_walked_over(local):
    cup = local.tournament(rules={"games_to_win": 1})
    match = cup.matches()[0]
    local.play(match["id"], TALLY)

    def win_untold(unit):
        matches = unit.service.matches
        stream = unit.stream(matches, matches.current(match["id"]))
        stream.add(decide(stream.state.match, WinGame(0)))

    perform_optimistically(RequestContext(local.service), cup.id, win_untold)
    withdraw = f"{cup.path}/pairs/{match['pairs'][0]}/withdraw"
    assert local.send("POST", withdraw, token=local.admin).problem == (503, "workers_behind")
    local.work()
    local.post(withdraw)
    assert local.fresh(f"/matches/{match['id']}")["winner"] == 0


@pytest.mark.parametrize("write", ["token", "import", "erase"])
def test_a_key_that_the_first_release_stored_gets_its_first_answer(local, write):
    cup = local.tournament(start=False)
    path, body = {
        "token": ("tokens", {"role": "viewer"}),
        "import": ("pairs/import", b"Maite y Koldo\nMiren y Jon"),
        "erase": (f"players/{cup.pairs[0]['players'][0]['id']}/erase", {}),
    }[write]
    first = local.post(f"{cup.path}/{path}", body, key=write)
    made = {
        "token": lambda: [first["id"]],
        "import": lambda: [x for p in first["items"] for x in (p["id"], p["token"].split("_")[0])],
        "erase": lambda: ["text:" + "0" * 64] * first["erased"],
    }[write]()
    stored = json.loads(local.service.events.request("admin", write).outcome)
    as_then = json.dumps({"scope": cup.id, "versions": stored["versions"], "made": made})
    as_superuser(local.service, "UPDATE requests SET outcome = %s WHERE key = %s", [as_then, write])
    assert local.post(f"{cup.path}/{path}", body, key=write) == first


@pytest.mark.parametrize("way_back", ["tournament", "match", "retry"])
def test_no_way_into_the_past_shows_a_name_that_another_process_erased(local, way_back):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    look = {
        "tournament": lambda: local.get(f"{cup.path}/matches", at=cup.read()["seq"] - 3),
        "match": lambda: local.get(f"/matches/{match}", at=1),
        "retry": lambda: local.play(match, TALLY, key=match),
    }[way_back]
    local.play(match, TALLY, key=match)
    for tables in (1, 2, 3):
        local.patch(cup.path, {"tables": tables})
    assert "Ane 1" in str(look())
    with Service(local.service.settings) as other:
        LocalApi(other).post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")
    assert "Ane 1" not in str(look())
