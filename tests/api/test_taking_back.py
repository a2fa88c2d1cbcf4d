"""Reopening, undrawing, removing, replaying and archiving, through the API."""

import pytest

from mus.audit.verifier import verify

WHY = {"reason": "A slip"}
LEAGUE, SWISS = [{"format": "round_robin"}], [{"format": "swiss", "rounds": 3}]


def exported(cup):
    cup.api.work()
    return cup.api.send("GET", f"{cup.path}/export").data.decode()


def assert_verifies(cup):
    assert verify(exported(cup).splitlines(keepends=True)).events > 1


def refused(api, method, path, body=None):
    return api.send(method, path, body, token=api.admin).problem


def meetings(matches):
    return {frozenset(match["pairs"]) for match in matches}


@pytest.mark.parametrize("result", [{"games": [2, 0]}, {"absent": [1]}])
@pytest.mark.parametrize("settled", [False, True])
def test_a_result_at_the_wrong_table_goes_back_to_not_played(local, result, settled):
    cup = local.tournament(4, stages=LEAGUE, tables=2)
    before = cup.matches()
    match = before[0]["id"]
    local.put(f"/matches/{match}/result", result)
    if settled:
        local.work()
    reopened = local.post(f"/matches/{match}/reopen", WHY)
    assert (reopened["id"], reopened["status"], reopened["winner"]) == (match, "scheduled", None)
    assert [each | {"corrections": 0} for each in cup.matches()] == before
    assert refused(local, "POST", f"/matches/{match}/reopen", WHY) == (409, "no_result")
    assert_verifies(cup)
    assert cup.play_out().read()["status"] == "finished"
    assert_verifies(cup)


def test_a_reopened_match_takes_substitutes_and_mended_names(local):
    cup = local.tournament(2)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    local.result(match)
    path = f"{cup.path}/pairs/{pair['id']}"
    local.post(f"{path}/replace", {"player": pair["players"][0]["id"], "name": "Miren"})
    local.post(f"/matches/{match}/reopen", WHY)
    local.post(f"{path}/replace", {"player": pair["players"][1]["id"], "name": "Jon"})
    local.patch(f"{cup.path}/pairs/{cup.pairs[1]['id']}", {"player_names": ["Åsa", "Bo"]})
    started = local.play(match, {"type": "start", "mode": "tally"})
    assert [player["name"] for player in started["players"]] == ["Miren", "Åsa", "Jon", "Bo"]
    local.result(match)
    assert_verifies(cup)


def test_reopening_voids_a_later_match_only_by_name(local):
    cup = local.tournament(4).play_out()
    first, _, final = (match["id"] for match in cup.matches())
    asked = local.send("POST", f"/matches/{first}/reopen", WHY, token=local.admin)
    assert (asked.problem, asked.json["matches"]) == ((409, "would_void"), [final])
    local.post(f"/matches/{first}/reopen", WHY | {"void": [final]})
    assert [match["status"] for match in cup.matches()] == ["scheduled", "settled", "void"]
    assert cup.read()["status"] == "running"
    assert_verifies(cup.play_out())


@pytest.mark.parametrize("consent", [{}, {"keep_draw": True}])
def test_a_dealt_match_is_voided_and_replaced_at_its_table(local, consent):
    cup = local.tournament(4, tables=2)
    other, old = cup.matches()
    local.play(old["id"], {"type": "start", "mode": "dealt"})
    local.claim_seats(old["id"])
    local.result(old["id"])
    local.result(other["id"])
    local.work()
    new = local.post(f"/matches/{old['id']}/reopen", WHY | consent, key="once")
    assert (new["status"], new["pairs"], new["table"]) == ("scheduled", old["pairs"], 2)
    assert local.get(f"/matches/{old['id']}")["status"] == "void"
    assert local.post(f"/matches/{old['id']}/reopen", WHY | consent, key="once") == new
    assert len(cup.matches(status="scheduled")) == 1 + len(consent)
    assert_verifies(cup.play_out())


def test_friendlies_are_reopened_or_replaced_too(local):
    tally, dealt = (local.friendly(mode, target=30)["id"] for mode in ("tally", "dealt"))
    local.play(tally, {"type": "stones", "side": 1, "stones": 7})
    local.result(tally)
    local.result(dealt)
    local.work()
    assert local.post(f"/matches/{tally}/reopen", WHY)["stones"] == [0, 7]
    old, new = local.get(f"/matches/{dealt}"), local.post(f"/matches/{dealt}/reopen", WHY, key="k")
    assert (new["status"], new["rules"]) == ("scheduled", old["rules"])
    assert local.post(f"/matches/{dealt}/reopen", WHY, key="k")["id"] == new["id"] != dealt
    local.result(new["id"], token=new["table_token"])
    local.result(tally)
    assert local.fresh(f"/matches/{tally}")["status"] == "settled"
    for match in (tally, dealt):
        verify(local.send("GET", f"/matches/{match}/export").data.decode().splitlines(True))


def test_an_awarded_game_is_taken_back_before_and_after_the_start(local):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    award = {"type": "rule", "award": "game", "side": 1, "reason": "Late"}
    local.play(match, award)
    assert local.post(f"/matches/{match}/reopen", WHY)["games"] == [0, 0]
    assert cup.matches()[0]["status"] == "scheduled"
    local.play(match, award, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 0})
    assert local.post(f"/matches/{match}/reopen", WHY)["games"] == [1, 0]
    local.result(match)
    assert_verifies(cup)


def test_the_first_draw_is_taken_back_and_made_again_with_a_fresh_seed(local):
    cup = local.tournament(4, draw="random")
    first, begun = cup.read(), cup.matches()[0]["id"]
    local.result(begun)
    assert refused(local, "POST", f"{cup.path}/undraw", WHY) == (409, "would_void")
    undrawn = local.post(f"{cup.path}/undraw", WHY | {"void": [begun]})
    assert (undrawn["status"], undrawn["redraws"], undrawn["seed"]) == ("open", 1, None)
    assert refused(local, "POST", f"{cup.path}/undraw", WHY) == (409, "not_started")
    assert_verifies(cup)
    local.patch(cup.path, {"stages": LEAGUE, "rules": {"games_to_win": 1}})
    cup.enter("Iñaki", "Begoña")
    seen = exported(cup) + str([cup.events(), cup.read()])
    second = local.post(f"{cup.path}/start")
    assert (second["match_count"], second["earlier_seeds"]) == (10, [first["seed"]])
    assert second["seed"] not in seen + str(cup.read(at=undrawn["seq"]))
    assert cup.read(at=first["seq"])["seed"] == first["seed"]
    assert exported(cup).count('"type":"stage_drawn"') == 2
    assert "draw_taken_back" in [each["kind"] for each in cup.read("/audit")["interventions"]]
    assert_verifies(cup.play_out())


def test_a_round_taken_back_waits_until_the_absent_pairs_are_withdrawn(local):
    cup = local.tournament(8, stages=SWISS)
    for match in cup.matches():
        local.result(match["id"])
    (away, left), (gone, stranded) = (match["pairs"] for match in cup.matches(round=2)[:2])
    assert local.post(f"{cup.path}/undraw", WHY)["awaits_redraw"]
    for pair in (away, gone):
        local.post(f"{cup.path}/pairs/{pair}/withdraw")
    assert cup.matches(status="scheduled") == []
    assert_verifies(cup)
    assert not local.post(f"{cup.path}/advance")["awaits_redraw"]
    assert {left, stranded} in meetings(cup.matches(status="scheduled"))
    assert cup.play_out().read()["status"] == "finished"
    assert_verifies(cup)


def test_a_redraw_leaves_the_lots_of_the_stage_as_they_were(local):
    cup = local.tournament(8, stages=SWISS)
    for match in cup.matches():
        local.result(match["id"])

    def order():
        return [row["pair"] for row in cup.read("/standings")["stages"][0]["groups"][0]["rows"]]

    def redrawn():
        local.post(f"{cup.path}/undraw", WHY)
        local.post(f"{cup.path}/advance")
        local.post(f"{cup.path}/undraw", WHY)
        before = order()
        local.post(f"{cup.path}/advance")
        return before

    cup.read()
    assert redrawn() == redrawn()


def test_a_later_stage_taken_back_can_change_its_format(local):
    stages = [{"format": "round_robin", "qualifiers": 4}, {"format": "single_elimination"}]
    cup = local.tournament(4, stages=stages)
    for match in cup.matches():
        local.result(match["id"])
    assert cup.read()["stages_drawn"] == [1, 2]
    assert local.post(f"{cup.path}/undraw", WHY)["stages_drawn"] == [1]
    local.patch(cup.path, {"stages": [stages[0], {"format": "double_elimination"}]})
    local.post(f"{cup.path}/advance")
    assert cup.play_out().read()["status"] == "finished"
    assert_verifies(cup)


def test_a_pair_taken_back_with_replay_has_its_matches_to_play(local):
    cup = local.tournament(4, stages=LEAGUE)
    late = f"{cup.path}/pairs/{cup.pairs[0]['id']}"
    dealt, *_ = before = cup.matches(pair=cup.pairs[0]["id"])
    local.play(dealt["id"], {"type": "start", "mode": "dealt"})
    local.post(f"{late}/withdraw")
    local.work()
    assert refused(local, "POST", f"/matches/{dealt['id']}/reopen", WHY) == (409, "pair_withdrawn")
    local.post(f"{late}/reinstate", {"replay": True})
    assert meetings(cup.matches(status="scheduled", pair=cup.pairs[0]["id"])) == meetings(before)
    assert [match["id"] for match in cup.matches(status="void")] == [dealt["id"]]
    assert_verifies(cup.play_out())


def test_a_replay_leaves_a_walkover_against_a_pair_that_is_still_away(local):
    cup = local.tournament(3, stages=LEAGUE)
    first, second, _ = (pair["id"] for pair in cup.pairs)
    for pair in (first, second):
        local.post(f"{cup.path}/pairs/{pair}/withdraw")
    local.post(f"{cup.path}/pairs/{first}/reinstate", {"replay": True})
    [between] = (match for match in cup.matches(pair=first) if second in match["pairs"])
    assert between["pairs"][between["winner"]] == first
    assert_verifies(cup.play_out())


@pytest.mark.parametrize("start", [False, True])
def test_a_removed_pair_is_on_no_list(local, start):
    cup = local.tournament(4, stages=LEAGUE, start=start)
    pair = cup.pairs[1]
    path = f"{cup.path}/pairs/{pair['id']}"
    local.ok("DELETE", path)
    assert refused(local, "GET", path) == refused(local, "DELETE", path) == (404, "pair_not_found")
    assert local.send("GET", cup.path, token=pair["token"]).problem == (401, "revoked_token")
    assert cup.read()["pair_count"] == 3
    if not start:
        local.post(f"{cup.path}/start")
    cup.play_out()
    for part in ("/pairs", "/matches", "/standings", "/bracket", "/results.csv", "/standings.csv"):
        shown = local.send("GET", cup.path + part).data
        assert b"Pair 1" in shown
        assert b"Pair 2" not in shown, part
    played = f"{cup.path}/pairs/{cup.pairs[0]['id']}"
    assert refused(local, "DELETE", played) == (409, "pair_has_begun")
    assert_verifies(cup)


def test_a_restored_pair_gets_its_place_back(local):
    cup = local.tournament(8)
    before, path = meetings(cup.matches()), f"{cup.path}/pairs/{cup.pairs[5]['id']}"
    local.ok("DELETE", path)
    local.post(f"{path}/restore")
    assert meetings(cup.matches(status="scheduled")) == before
    assert refused(local, "POST", f"{path}/restore") == (409, "not_removed")


def test_a_list_pasted_again_enters_only_what_is_new(local):
    cup = local.tournament(0, start=False)
    path, grown = f"{cup.path}/pairs/import", b"Ane / Bo\nCleo / Dan\nEli / Fia"
    local.post(path, b"Bo / Ane\nCleo / Dan")
    assert refused(local, "POST", path, grown) == (422, "already_entered")
    for options in ({"dry_run": "true"}, {"key": "k"}, {"key": "k"}):
        imported = local.post(path, grown, skip_entered="true", **options)
        assert [pair["name"] for pair in imported["items"]] == ["Eli / Fia"]
        assert imported["already_entered"] == [1, 2]
    assert local.post(path, grown, skip_entered="true")["items"] == []


def test_names_entered_twice_are_warned_of(local):
    cup = local.tournament(0, start=False)

    def codes(reply):
        return [warning["code"] for warning in reply["warnings"]]

    assert codes(cup.enter("Ane Ruiz", "Jon")) == codes(cup.enter("Jon", "Bo")) == []
    assert codes(cup.enter("bo", "JON")) == ["duplicate_pair"]
    assert codes(cup.enter("Eli Paz", "Eli Paz")) == ["same_player_twice"]
    [warning] = cup.enter("ane ruiz", "Cleo")["warnings"]
    assert warning["detail"] == "ane ruiz is already in the pair Ane Ruiz / Jon"
    for options in ({"dry_run": "true"}, {}):
        listed = local.post(f"{cup.path}/pairs/import", b"Dan Oro / A\nDan Oro / B", **options)
        assert codes(listed) == ["duplicate_player"]
    pair = cup.pairs[1]
    coming = {"player": pair["players"][0]["id"], "name": "Dan Oro"}
    assert codes(local.post(f"{cup.path}/pairs/{pair['id']}/replace", coming)) == [
        "duplicate_player"
    ]


def test_lists_can_be_filtered(local):
    trial = local.tournament(2, name="Trial", start=False)
    cup = local.tournament(4, name="Campeonato de Otoño", stages=LEAGUE, tables=2)
    assert local.patch(trial.path, {"archived": True})["archived"]

    def listed(**query):
        return [each["id"] for each in local.items("/tournaments", **query)]

    assert listed() == listed(q="OTONO camp", archived="true") == [cup.id]
    assert listed(archived="true") == [cup.id, trial.id]
    assert listed(archived="true", status="open") == [trial.id]
    counts = [len(cup.matches(**query)) for query in ({"round": 2}, {"table": 1}, {"stage": 2})]
    assert counts == [2, 1, 0]
