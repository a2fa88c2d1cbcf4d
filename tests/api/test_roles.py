import pytest

START = {"type": "start", "mode": "tally"}


def command(api, match, body, token):
    return api.send("POST", f"/matches/{match}/commands", body, token=token)


def test_writing_needs_a_token_of_this_server(api):
    assert api.send("POST", "/tournaments", {}).problem == (401, "token_needed")
    for token in ("guess", "g00000000000_" + "a" * 32, "ñ"):
        assert api.send("POST", "/tournaments", {}, token=token).problem == (401, "invalid_token")


def test_an_organiser_rules_one_tournament(api):
    own, other = api.tournament(2, start=False), api.tournament(2, start=False)
    assert api.send("POST", f"{other.path}/start", token=own.organiser).status == 403
    assert api.send("POST", "/tournaments", {"name": "x"}, token=own.organiser).status == 403
    assert api.post(f"{own.path}/start", token=own.organiser)["status"] == "running"


def test_a_table_scores_whatever_is_played_there_and_nothing_else(api):
    cup = api.tournament(4, tables=2)
    table = cup.token("table", table=1)
    here, there = sorted(cup.matches(), key=lambda match: match["table"])
    assert command(api, there["id"], START, table).problem == (403, "table_only")
    assert command(api, api.tournament(2, tables=1).matches()[0]["id"], START, table).status == 403
    ruling = {"type": "rule", "award": "game", "side": 0, "reason": "late"}
    assert command(api, here["id"], ruling, table).problem == (403, "organiser_only")
    api.result(here["id"], token=table)
    api.result(there["id"])
    (final,) = cup.matches(status="scheduled")
    api.patch(f"/matches/{final['id']}", {"table": 1})
    assert api.play(final["id"], START, token=table)["status"] == "playing"


def test_each_event_names_the_token_that_caused_it(api):
    cup = api.tournament(2, tables=1)
    made = api.post(f"{cup.path}/tokens", {"role": "table", "table": 1, "label": "By the door"})
    match = cup.matches()[0]["id"]
    api.play(match, START, token=made["token"])
    assert api.items(f"/matches/{match}/events")[-1]["actor"] == made["id"]


def test_a_token_can_be_shown_again_until_it_is_revoked(api):
    cup = api.tournament(2)
    made = api.post(f"{cup.path}/tokens", {"role": "organiser", "label": "Second laptop"})
    assert made in api.items(f"{cup.path}/tokens", token=made["token"])
    assert api.ok("DELETE", f"{cup.path}/tokens/{made['id']}")["token"] is None
    assert api.send("GET", cup.path, token=made["token"]).problem == (401, "revoked_token")


@pytest.mark.parametrize(
    "body", [{"role": "table"}, {"role": "table", "table": 3}, {"role": "viewer", "table": 1}]
)
def test_a_token_must_be_for_something_that_exists(api, body):
    cup = api.tournament(0, start=False, tables=2)
    assert api.send("POST", f"{cup.path}/tokens", body, token=api.admin).status == 422


def test_a_private_tournament_is_read_only_with_one_of_its_tokens(api):
    cup, other = api.tournament(2, private=True), api.tournament(2)
    viewer = cup.token("viewer")
    for path in (cup.path, f"{cup.path}/standings", f"/matches/{cup.matches()[0]['id']}"):
        assert api.send("GET", path).status == 401
        assert api.send("GET", path, token=other.organiser).status == 403
        assert api.send("GET", path, token=cup.pairs[0]["token"]).status == 200
        assert api.send("GET", f"{path}?token={viewer}").status == 200
        assert api.send("GET", f"{path}?token={cup.organiser}").problem == (401, "token_in_query")
    assert api.send("POST", f"{cup.path}/advance", token=viewer).status == 403


def test_turning_private_does_not_wait_for_a_worker(local):
    cup = local.tournament(2)
    local.fresh(f"{cup.path}/standings")
    local.patch(cup.path, {"private": True})
    assert local.send("GET", f"{cup.path}/standings").status == 401


def test_the_database_holds_no_token_and_events_hold_no_name(local, service):
    cup = local.tournament(0, start=False)
    pair = local.post(f"{cup.path}/pairs", {"players": ["Iñaki", "Begoña"]}, key="k")
    tables = service.database.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    stored = {name: str(service.database.rows(f"SELECT * FROM {name}")) for (name,) in tables}
    for token in (cup.organiser, pair["token"], local.admin):
        assert token.split("_")[-1] not in str(stored)
    assert [name for name, rows in stored.items() if "Begoña" in rows] == ["texts"]
