"""What goes wrong on the night, through the API. tests/tournament has each row's fine points."""

import csv
import io

import openpyxl

LEAGUE = [{"format": "round_robin"}]


def rows(cup):
    return {r["pair"]: r for r in cup.read("/standings")["stages"][0]["groups"][0]["rows"]}


def test_the_format_is_chosen_after_counting_the_pairs(api):
    cup = api.tournament(13, start=False)
    stages = [
        {"format": "round_robin", "groups": 4, "qualifiers": 2},
        {"format": "single_elimination"},
    ]
    assert api.post(f"{cup.path}/plan", {"stages": stages})["matches"] == 15 + 7
    api.patch(cup.path, {"stages": stages})
    api.post(f"{cup.path}/start")
    assert len(cup.play_out().matches()) == 22
    assert len(cup.read("/standings")["final"]) == 13


def test_a_plan_of_over_20000_matches_is_refused(api):
    cup = api.tournament(0, start=False, stages=LEAGUE)
    api.post(f"{cup.path}/pairs/import", "\n".join(f"Ane{n} y Bo{n}" for n in range(201)).encode())
    reply = api.send("POST", f"{cup.path}/start", token=api.admin)
    assert reply.status == 422
    assert "20" in reply.json["detail"]


def test_a_late_pair_joins_a_group(api):
    cup = api.tournament(3, stages=LEAGUE)
    late = cup.enter("Late", "Later")
    assert len(cup.matches(pair=late["id"])) == 3


def test_the_referee_awards_a_game_before_play_starts(api):
    match = api.tournament(2).matches()[0]["id"]
    api.play(match, {"type": "rule", "award": "game", "side": 1, "reason": "20 minutes late"})
    ended = api.play(match, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 1})
    assert (ended["games"], ended["winner"]) == ([0, 2], 1)


def test_when_both_pairs_are_absent_the_next_opponent_goes_through(api):
    cup = api.tournament(4)
    first, second = cup.matches()
    api.result(first["id"], None, absent=[0, 1])
    api.result(second["id"], None, absent=[0])
    assert cup.read("/standings")["final"][0]["pair"] == second["pairs"][1]


def test_a_pair_that_leaves_keeps_what_it_played_and_walks_over_the_rest(api):
    cup = api.tournament(4, stages=LEAGUE)
    played = cup.matches()[0]
    leaver = played["pairs"][0]
    api.result(played["id"])
    api.post(f"{cup.path}/pairs/{leaver}/withdraw", {"reason": "last bus"})
    assert [m["status"] for m in cup.matches(pair=leaver)] == ["settled"] * 3
    assert (rows(cup)[leaver]["won"], rows(cup)[leaver]["lost"]) == (1, 2)
    assert api.get(f"/matches/{cup.matches(pair=leaver)[1]['id']}")["absent"]
    assert not api.post(f"{cup.path}/pairs/{leaver}/reinstate")["withdrawn"]


def test_a_match_won_a_moment_before_leaving_is_not_walked_over(local):
    cup = local.tournament(3, stages=LEAGUE)
    match = cup.matches()[0]
    local.play(match["id"], {"type": "start", "mode": "tally"})
    local.play(match["id"], *[{"type": "win_game", "side": 0}] * 2)
    local.post(f"{cup.path}/pairs/{match['pairs'][0]}/withdraw")
    assert rows(cup)[match["pairs"][0]]["won"] == 1


def test_each_match_records_who_played_it(api):
    cup = api.tournament(3, stages=LEAGUE)
    pair = cup.pairs[0]
    first, second = (match["id"] for match in cup.matches(pair=pair["id"]))
    api.result(first)
    replacement = {"player": pair["players"][0]["id"], "name": "Sub", "reason": "unwell"}
    api.post(f"{cup.path}/pairs/{pair['id']}/replace", replacement)
    api.result(second)
    names = [{p["name"] for p in api.get(f"/matches/{m}")["players"]} for m in (first, second)]
    assert "Ane 1" in names[0] - names[1]
    assert "Sub" in names[1] - names[0]


def test_a_typing_error_in_a_name_is_mended(api):
    cup = api.tournament(2)
    match = api.play(cup.matches()[0]["id"], {"type": "start", "mode": "tally"})
    mended = {"name": None, "player_names": ["Iñaki", "Begoña"], "club": "Irun"}
    api.patch(f"{cup.path}/pairs/{cup.pairs[0]['id']}", mended)
    assert "Iñaki / Begoña" in cup.matches()[0]["names"]
    assert api.get(f"/matches/{match['id']}")["players"][0]["name"] == "Iñaki"


def test_two_pairs_are_swapped_with_a_reason(api):
    cup = api.tournament(4)
    one, two, three, four = (pair["id"] for pair in cup.pairs)
    api.post(f"{cup.path}/swap", {"pairs": [four, three], "reason": "same family"})
    meetings = {frozenset(match["pairs"]) for match in cup.matches(status="scheduled")}
    assert meetings == {frozenset((one, three)), frozenset((two, four))}


def test_a_freed_table_goes_to_the_next_match_and_a_match_can_be_given_a_date(api):
    cup = api.tournament(4, tables=1)
    first, second = cup.matches()
    assert (first["table"], second["table"]) == (1, None)
    api.result(first["id"])
    assert cup.matches()[1]["table"] == 1
    dated = api.patch(f"/matches/{second['id']}", {"scheduled_at": "2027-03-01T20:00:00+01:00"})
    assert dated["scheduled_at"] == "2027-03-01T19:00:00Z"


def test_a_pairs_report_counts_once_the_other_pair_says_the_same(api):
    cup = api.tournament(4)
    match, other = cup.matches()
    home, away = map(cup.token_of, match["pairs"])
    assert (
        api.send("PUT", f"/matches/{other['id']}/result", {"games": [2, 0]}, token=home).status
        == 403
    )
    reported = api.result(match["id"], [2, 1], token=home)
    assert (reported["winner"], reported["report"]["games"]) == (None, [2, 1])
    assert api.result(match["id"], [2, 1], token=home)["winner"] is None
    assert api.result(match["id"], [2, 1], token=away)["winner"] == 0


def test_a_disagreement_goes_to_the_organiser(api):
    cup = api.tournament(2)
    match = cup.matches()[0]
    for pair, games in zip(match["pairs"], ([2, 1], [1, 2]), strict=True):
        assert api.result(match["id"], games, token=cup.token_of(pair))["winner"] is None
    assert cup.matches()[0]["disputed"]
    api.result(match["id"], [1, 2], token=cup.organiser)
    assert (cup.matches()[0]["winner"], cup.matches()[0]["disputed"]) == (1, False)


def test_a_short_result_needs_the_organiser_and_a_reason(api):
    cup = api.tournament(2, tables=1, rules={"games_to_win": 4})
    path, short = f"/matches/{cup.matches()[0]['id']}/result", {"games": [2, 1]}
    table, with_reason = cup.token("table", table=1), short | {"reason": "closing time"}
    assert api.send("PUT", path, short, token=cup.organiser).problem == (422, "short_result")
    assert api.send("PUT", path, with_reason, token=table).status == 422
    assert api.put(path, with_reason)["winner"] == 0


def test_without_auto_advance_the_organiser_draws_each_round(api):
    cup = api.tournament(4, auto_advance=False, stages=[{"format": "swiss", "rounds": 2}])
    assert api.send("POST", f"{cup.path}/advance", token=api.admin).status == 409
    for match in cup.matches():
        api.result(match["id"])
    api.post(f"{cup.path}/advance")
    assert [match["round"] for match in cup.matches(status="scheduled")] == [2, 2]


def test_an_entry_list_is_previewed_then_imported_whole_or_not_at_all(api):
    cup = api.tournament(0, start=False)
    sheet = "Pareja;Jugador 1;Jugador 2;Teléfono\r\nLos Txikis;Iñaki;Begoña;600\r\n".encode(
        "cp1252"
    )
    preview = api.post(f"{cup.path}/pairs/import", sheet, dry_run="true")
    assert [p["name"] for p in preview["items"][0]["players"]] == ["Iñaki", "Begoña"]
    assert preview["reading"] and not api.items(f"{cup.path}/pairs")
    assert api.post(f"{cup.path}/pairs/import", sheet)["items"][0]["token"]
    again = "Ane y Bo\nbegoña y IÑAKI".encode()
    refused = api.send("POST", f"{cup.path}/pairs/import", again, token=api.admin)
    assert (refused.problem, refused.json["row"]) == ((422, "already_entered"), 2)
    assert len(api.items(f"{cup.path}/pairs")) == 1


def test_a_club_is_spread_over_the_groups_however_it_was_typed(api):
    cup = api.tournament(0, start=False, stages=[{"format": "round_robin", "groups": 2}])
    for number, club in enumerate(["Irun", None, None, "IRUN"]):
        cup.enter(f"a{number}", f"b{number}", **({"club": club} if club else {}))
    api.post(f"{cup.path}/start")
    from_irun = {cup.pairs[0]["id"], cup.pairs[3]["id"]}
    assert [len(from_irun & set(match["pairs"])) for match in cup.matches()] == [1, 1]


def test_a_name_like_a_formula_stays_text_in_spreadsheets(api):
    cup = api.tournament(1, start=False)
    cup.enter("a", "b", name="=1+1")
    api.post(f"{cup.path}/start")
    cup.play_out()
    for sheet in ("standings", "results"):
        text = api.send("GET", f"{cup.path}/{sheet}.csv").data.decode("utf-8-sig")
        assert "'=1+1" in [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        book = openpyxl.load_workbook(io.BytesIO(api.send("GET", f"{cup.path}/{sheet}.xlsx").data))
        assert {c.data_type for row in book.active for c in row if c.value == "=1+1"} == {"s"}


def test_an_organiser_who_confirms_the_games_keeps_the_stones_reported(api):
    cup = api.tournament(2)
    match, stones = cup.matches()[0], [[40, 31], [40, 2]]
    api.result(match["id"], None, stones=stones, token=cup.token_of(match["pairs"][0]))
    assert api.result(match["id"], [2, 0])["finished_games"] == stones
