"""Read models that release 1.0.0 stored are served whole before any worker has replaced them."""

import json

import pytest

from mus.app.core.read_models import STORED_AS
from tests.web.pages import Visitor, with_pages

ADDED = {"score", "total_games", "vaca_games"}


def as_stored_then(body):
    def without_added(fields):
        return {key: value for key, value in fields.items() if key not in ADDED}

    return json.dumps(json.loads(body, object_hook=without_added)).encode()


def set_read_models_back(service):
    database = service.database
    scopes = list(service.streams.scopes())
    brackets = service.read_models.documents(scopes, STORED_AS["bracket"])
    database.run("DELETE FROM documents WHERE name LIKE 'bracket%%'")
    for scope, bracket in brackets.items():
        query = "INSERT INTO documents VALUES (%s, 'bracket', false, %s)"
        database.run(query, (scope, as_stored_then(bracket.body)))
    for match, body in database.rows("SELECT match, body FROM match_states"):
        query = "UPDATE match_states SET body = %s WHERE match = %s"
        database.run(query, (as_stored_then(body), match))
    service.redis.connection.flushdb()


@pytest.fixture
def cup(local):
    cup = local.tournament(4, rules={"vacas_to_win": 2})
    decided, in_play = cup.matches()
    local.result(decided["id"], None, vacas=[[2, 1], [2, 0]])
    game = {"type": "stones", "side": 1, "stones": 40}
    local.play(in_play["id"], {"type": "start", "mode": "tally"}, game)
    local.work()
    return cup


def test_the_bracket_and_live_scores_have_the_added_fields(local, service, cup):
    paths = [f"{cup.path}/bracket", f"{cup.path}/matches"]
    today = [local.get(path) for path in paths]
    assert today[1]["items"][1]["vaca_games"] == [0, 1]
    set_read_models_back(service)
    assert [local.get(path) for path in paths] == today
    assert "Pair 3 (1 game) 0" in Visitor(with_pages(service)).open(f"/t/{cup.id}/bracket").text


def test_an_erased_name_does_not_stay_in_an_old_document(local, service, cup):
    set_read_models_back(service)
    local.get(f"{cup.path}/bracket")
    player = cup.pairs[0]["players"][0]["id"]
    local.post(f"{cup.path}/players/{player}/erase", {"also": ["Pair 1"]})
    stored = b"".join(body for (body,) in service.database.rows("SELECT body FROM documents"))
    for text in (stored.decode(), str(local.get(f"{cup.path}/bracket"))):
        assert ("Pair 1" in text, "Pair 2" in text) == (False, True)
