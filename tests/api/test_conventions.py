"""What api.md promises of every route: errors, idempotency keys, ETags and paging."""

import pytest

from tests.support.api import WORKED_DEAL


def test_a_wrong_move_says_why_and_stores_nothing(api):
    match = api.friendly("scribed")["id"]
    before = api.play(match, *WORKED_DEAL[:8])
    wrong = {"type": "bet", "seat": 2, "stones": 2}
    reply = api.send("POST", f"/matches/{match}/commands", wrong, token=api.admin)
    assert (reply.status, reply.json["detail"]) == (
        422,
        "seat 2 cannot bet in pares: they hold none",
    )
    assert api.get(f"/matches/{match}")["seq"] == before["seq"]


def test_an_array_of_commands_is_all_or_nothing_and_names_the_one_refused(api):
    match = api.friendly("scribed")["id"]
    commands = [*WORKED_DEAL[:3], {"type": "mus", "seat": 0}]
    reply = api.send("POST", f"/matches/{match}/commands", commands, token=api.admin)
    assert (reply.status, reply.json["index"]) == (422, 3)
    assert api.get(f"/matches/{match}")["deal"] is None


def test_a_command_made_on_an_old_seq_is_a_conflict(api):
    match = api.friendly("tally")["id"]
    stones = {"type": "stones", "side": 0, "stones": 3, "seq": api.get(f"/matches/{match}")["seq"]}
    api.play(match, stones)
    reply = api.send("POST", f"/matches/{match}/commands", stones, token=api.admin)
    assert reply.problem == (409, "moved_on")


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{not json", 400, "not JSON"),
        (b'{"name": NaN}', 400, "not JSON"),
        (b'{"name": "\\ud800"}', 400, "not JSON"),
        (b'{"name": "\xff"}', 400, "not JSON"),
        (b"[" * 100_000, 400, "nested"),
        (b'{"name": "a\\u0000b"}', 422, "name: Must not hold control characters"),
        (b'{"name": "   "}', 422, "name: Length"),
        (b'{"name": "Cup", "tables": "4"}', 422, "tables: Not a valid integer"),
        (b'{"name": "Cup", "colour": 1}', 422, "colour: Unknown field"),
        (b'{"name": "Cup", "stages": [{"format": "ladder"}]}', 422, "stages[0].format"),
        (b'{"name": "Cup", "rules": {"kings": 6}}', 422, "rules.kings"),
        (b"[]", 422, "the body"),
        (b"", 422, "name: Missing"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_body_gets_its_cause(api, body, status, cause):
    reply = api.send("POST", "/tournaments", body, token=api.admin)
    assert reply.problem[0] == status
    assert cause in reply.json["detail"]


def test_json_is_read_with_a_bom_and_without_a_content_type(api):
    assert api.post("/tournaments", '\ufeff{"name": " Ñ  a "}'.encode())["name"] == "Ñ a"


@pytest.mark.parametrize(
    "path",
    ["/nothing", "/tournaments/t00000000000", "/tournaments/%00/standings", "/matches/%00",
     "/tournaments/t00000000000/standings", "/matches/t00000000000-m1", "/matches/f00000000000"],
)  # fmt: skip
def test_what_does_not_exist_is_404(api, path):
    assert api.send("GET", path, fresh="true").problem[0] == 404


def test_a_retry_gets_the_first_answer_even_after_the_match_has_moved_on(api):
    match = api.friendly("tally")["id"]
    stones = {"type": "stones", "side": 0, "stones": 3}
    first = api.play(match, stones, key=f"{match}-1")
    api.play(match, stones)
    assert api.play(match, stones, key=f"{match}-1") == first
    assert api.get(f"/matches/{match}")["stones"] == [6, 0]


def test_a_key_is_looked_at_before_the_seq(api):
    match = api.friendly("scribed")["id"]
    deal = WORKED_DEAL[0] | {"seq": api.get(f"/matches/{match}")["seq"]}
    assert api.play(match, deal, key=match) == api.play(match, deal, key=match)


def test_retried_creations_give_the_same_ids_and_tokens(api):
    cup = api.tournament(0, start=False)
    for path, body in (
        ("/tournaments", {"name": "Once"}),
        ("/matches", {"players": list("abcd")}),
        (f"{cup.path}/pairs", {"players": ["Iñaki", "Begoña"]}),
        (f"{cup.path}/pairs/import", b"Ane y Bo\nAda y Cleo"),
        (f"{cup.path}/tokens", {"role": "viewer"}),
    ):
        key = f"{cup.id}{path}"
        assert api.post(path, body, key=key) == api.post(path, body, key=key)
    assert len(api.items(f"{cup.path}/pairs")) == 3


def test_the_same_key_on_another_request_is_refused(api):
    cup = api.tournament(0, start=False)
    api.post(f"{cup.path}/pairs", {"players": ["a", "b"]}, key=cup.id)
    other = {"players": ["c", "d"]}
    reply = api.send("POST", f"{cup.path}/pairs", other, token=api.admin, key=cup.id)
    assert reply.problem == (422, "key_reused")
    assert len(api.items(f"{cup.path}/pairs")) == 1


@pytest.mark.parametrize(
    "part", ["", "/matches", "/bracket", "/standings", "/events", "/export", "/results.xlsx"]
)
def test_an_etag_holds_until_something_changes(api, part):
    cup = api.tournament(2)
    known = {"If-None-Match": api.send("GET", cup.path + part, fresh="true").headers["ETag"]}
    unchanged = api.send("GET", cup.path + part, headers=known)
    assert (unchanged.status, unchanged.data) == (304, b"")
    cup.play_out()
    assert api.send("GET", cup.path + part, headers=known).status == 200


def test_pages_join_up_to_the_whole_list(api):
    cup = api.tournament(5, stages=[{"format": "round_robin"}])
    match = api.friendly("scribed")["id"]
    api.play(match, *WORKED_DEAL)
    lists = [f"{cup.path}/{part}" for part in ("pairs", "matches", "events")]
    for path in (*lists, f"/matches/{match}/events"):
        pages = [api.get(path, limit=2)]
        while pages[-1]["next"]:
            pages.append(api.get(path, limit=2, cursor=pages[-1]["next"]))
        assert len(pages) > 2
        assert [item for page in pages for item in page["items"]] == api.items(path)


def test_tournaments_are_listed_newest_first_a_page_at_a_time(local):
    made = [local.tournament(0, start=False, private=n == 1).id for n in range(4)]
    for _ in ("before the workers have been there", "after"):
        first = local.get("/tournaments", limit=2)
        second = local.get("/tournaments", limit=2, cursor=first["next"])
        assert [t["id"] for t in first["items"] + second["items"]] == [made[3], made[2], made[0]]
        assert second["next"] is None
        local.work()
    assert len(local.get("/tournaments", token=local.admin)["items"]) == 4


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 1001}, {"cursor": "x"}, {"fresh": "?"}])
def test_a_bad_query_is_refused(api, query):
    assert api.send("GET", "/tournaments", **query).problem == (422, "invalid")


def test_an_earlier_moment_is_served_as_it_stood(api):
    cup = api.tournament(4)
    drawn, standings, bracket = cup.read()["seq"], cup.read("/standings"), cup.read("/bracket")
    match = cup.matches()[0]["id"]
    then = api.play(match, {"type": "start", "mode": "scribed"}, *WORKED_DEAL[:4])
    api.play(match, *WORKED_DEAL[4:])
    api.result(match)
    cup.play_out()
    assert cup.read("/standings", at=drawn) == standings != cup.read("/standings")
    assert cup.read("/bracket", at=drawn) == bracket
    earlier = api.get(f"/matches/{match}", at=then["seq"])
    assert (earlier["stones"], earlier["deal"]) == ([1, 0], then["deal"])
    for seq in range(1, api.get(f"/matches/{match}")["seq"] + 1):
        assert api.get(f"/matches/{match}", at=seq)["seq"] == seq
    for seq in range(1, cup.read()["seq"] + 1):
        assert cup.read("/bracket", at=seq)["stages"] and cup.read("/standings", at=seq)["stages"]
    assert api.send("GET", f"/matches/{match}", at=9999).problem == (422, "no_such_moment")


def test_null_for_an_optional_field_is_as_good_as_leaving_it_out(api):
    made = api.post("/tournaments", {"name": "Cup", "rules": None, "tables": None})
    assert (made["rules"]["preset"], made["tables"]) == ("basic", 0)
    assert api.send("POST", "/tournaments", {"name": None}, token=api.admin).status == 422
