from contextlib import closing
from types import SimpleNamespace

import pytest

from mus.app.core.service import Service
from tests.audit.checking import Checker
from tests.support.api import WORKED_DEAL, LocalApi
from tests.support.servers import database_name


def play_a_dealt_deal(api, match):
    api.play(match, {"type": "start", "mode": "dealt"})
    seats = api.claim_seats(match)
    api.play(match, {"type": "signal", "gesture": "wink"}, token=seats[0])
    view = api.play(match, {"type": "cut"}, token=seats[0])
    while view["last_deal"] is None:
        view = api.play(match, {"type": "pass"}, token=seats[view["deal"]["to_act"][0]])
    return view


@pytest.fixture(scope="module")
def played(backends, tmp_path_factory):
    """A finished cup of a scribed, a dealt and a tallied match, and what a player kept of it."""
    data = tmp_path_factory.mktemp("played")
    with backends.settings(data) as settings:
        with closing(Service(settings)) as service:
            api = LocalApi(service)
            cup = api.tournament(4, draw="random")
            scribed, dealt = (match["id"] for match in cup.matches())
            api.play(scribed, {"type": "start", "mode": "scribed"}, *WORKED_DEAL)
            api.result(scribed)
            play_a_dealt_deal(api, dealt)
            api.result(dealt)
            final = cup.matches(status="scheduled")[0]["id"]
            win = {"type": "win_game", "side": 0}
            api.play(final, {"type": "start", "mode": "tally"}, win, win)
            api.work()
            played = SimpleNamespace(
                cup=cup.id,
                scribed=scribed,
                dealt=dealt,
                final=final,
                export=api.send("GET", f"{cup.path}/export").data,
                key=api.get("/key")["public_key"],
                receipts={m: api.get(f"/matches/{m}")["receipt"] for m in (scribed, dealt, final)},
                cup_receipt=api.get(f"{cup.path}/audit")["receipt"],
                signer=service.keys.signer,
                settings=settings,
                template=database_name(settings.database_url),
            )
        yield played


@pytest.fixture
def check(local, tmp_path):
    return Checker(local, tmp_path)
