"""What an organiser may do passes, but the report says it, and first what is after a receipt."""

import pytest

from tests.audit.forging import find, rechain_all
from tests.support.api import WORKED_DEAL


def kinds(interventions):
    return [each["kind"] for each in interventions]


def test_champions_erased_and_renamed_come_first_in_the_report(local, check):
    cup = local.tournament(2).play_out()
    kept, champions = check.kept(f"{cup.id}-m1"), cup.pairs[0]
    honest = check.report(check.lines(cup.path), kept)
    assert (honest["since_receipts"], kinds(honest["interventions"])) == ([], ["fixture_finished"])
    for player in champions["players"]:
        local.post(f"{cup.path}/players/{player['id']}/erase")
    local.patch(f"{cup.path}/pairs/{champions['id']}", {"name": "Friends\u202e of the house"})
    lines = check.lines(cup.path)
    report = check.report(lines, kept)
    assert kinds(report["since_receipts"]) == ["texts_erased", "texts_erased", "pair_amended"]
    assert report["interventions"][1:] == report["since_receipts"]
    renamed = report["since_receipts"][-1]
    assert (renamed["by"]["role"], renamed["pairs"][0]["id"]) == ("admin", champions["id"])
    assert renamed["facts"]["name"] == report["champions"][0]
    verdict, heading, *rest = check.text(lines, kept).stdout.splitlines()
    assert verdict.endswith("but with later changes") and heading == "CHANGED SINCE YOUR RECEIPTS:"
    assert "pair amended" in rest[2] and "Friends of the house" in rest[2]
    assert sum("pair amended" in line for line in rest) == 1 and "Other interventions:" in rest


def test_a_later_correction_and_disqualification_are_told_to_those_they_concern(local, check):
    cup = local.tournament(4, stages=[{"format": "round_robin"}])
    ours, theirs = cup.matches(round=1)
    for match in (ours, theirs):
        local.result(match["id"], token=cup.token_of(match["pairs"][0]))
        local.result(match["id"], token=cup.token_of(match["pairs"][1]))
    kept, of_the_cup = check.kept(ours["id"]), cup.read("/audit")["receipt"]
    local.result(theirs["id"], [0, 2], reason="Theirs")
    local.result(ours["id"], [0, 2], reason="Ours")
    out = {"reason": "Out", "disqualified": True}
    local.post(f"{cup.path}/pairs/{ours['pairs'][0]}/withdraw", out)
    lines = check.lines(cup.path)

    def reasons(*kept):
        return [each["facts"]["reason"] for each in check.report(lines, *kept)["since_receipts"]]

    assert (reasons(), reasons(kept)) == ([], ["Ours", "Out"])
    assert reasons(of_the_cup) == ["Theirs", "Ours", "Out"]
    assert "pair disqualified: Pair" in check.text(lines).stdout
    # Backdating hides nothing, as order comes from the chain.
    corrected_at = find(lines, cup.id, "fixture_corrected")["at"]
    for event in (line for line in lines if line.get("at", "") >= corrected_at):
        event["at"] = "2020-01-01T00:00:00.000000Z"
    rechain_all(lines, cup.id)
    assert reasons(kept) == ["Ours", "Out"]


def test_a_redraw_a_ruling_and_a_reopening_are_listed(local, check):
    cup = local.tournament(2)
    local.post(f"{cup.path}/undraw", {"reason": "A pair is missing"})
    local.post(f"{cup.path}/start")
    match = cup.matches(status="scheduled")[0]["id"]
    local.play(match, {"type": "rule", "award": "match", "side": 0, "reason": "Renuncio"})
    kept = check.kept(match)
    local.post(f"/matches/{match}/reopen", {"reason": "Appeal"})
    local.result(match, [0, 2])
    report = check.report(check.lines(cup.path), kept)
    assert {"draw_taken_back", "tournament_started", "ruling"} < {*kinds(report["interventions"])}
    assert kinds(report["since_receipts"]) == ["fixture_corrected", "fixture_finished"]


def test_a_friendlys_result_taken_back_by_its_table_and_an_erasure_are_listed(local, check):
    made = local.friendly("tally")
    match, table, win = made["id"], made["table_token"], {"type": "win_game", "side": 0}
    local.play(match, win, {"type": "undo"}, win, win, token=table)
    kept = check.kept(match)
    local.play(match, {"type": "undo"}, win | {"side": 1}, win | {"side": 1}, token=table)
    local.post(f"/matches/{match}/players/{made['players'][0]['id']}/erase")
    report = check.report(check.lines(f"/matches/{match}"), kept)
    assert kinds(report["since_receipts"]) == ["undo", "correction", "texts_erased"]
    assert report["interventions"] == report["since_receipts"]


def test_results_that_a_later_receipt_covers_are_no_change_unless_they_cut_play_short(local, check):
    cup = local.tournament(4)
    watched, other = (match["id"] for match in cup.matches())
    early = cup.read("/audit")["receipt"]
    deal = local.play(watched, {"type": "start", "mode": "scribed"}, *WORKED_DEAL)["receipt"]
    local.play(other, {"type": "start", "mode": "tally"})
    for match in (watched, other):
        local.result(match)
    late, lines = cup.read("/audit")["receipt"], check.lines(cup.path)

    def since(*kept):
        return [(it["kind"], it["match"]) for it in check.report(lines, *kept)["since_receipts"]]

    assert ("fixture_finished", other) in since(early)
    assert since(early, late) == []
    assert since(early, deal, late) == [("result_over_unfinished_log", watched)]


def test_a_result_is_no_change_to_whoever_holds_its_own_receipt(local, check):
    cup = local.tournament(4).play_out()
    semi, final = (check.kept(f"{cup.id}-m{number}") for number in (1, 3))
    lines = check.lines(cup.path)
    assert kinds(check.report(lines, semi)["since_receipts"]) == ["fixture_finished"]
    assert check.report(lines, semi, final)["since_receipts"] == []


def test_the_text_gives_a_score_in_the_order_of_its_sides_and_names_the_winner(local, check):
    cup = local.tournament(2, start=False)
    first, second = (pair["id"] for pair in cup.pairs)
    local.post(f"{cup.path}/start", {"pairings": [[second, first]]})
    match = f"{cup.id}-m1"
    local.result(match, [2, 1])
    kept = check.kept(match)
    local.result(match, [0, 2], reason="Recount")
    lines = check.lines(cup.path)
    assert (
        f"fixture corrected: Pair 2 v Pair 1, {match}; by the admin; outcome: 0-2 in games, won by"
        ' Pair 1; previous: 2-1 in games, won by Pair 2; reason: "Recount"'
    ) in check.text(lines, kept).stdout
    find(lines, match, "match_opened")["salt"] = "00" * 16
    rechain_all(lines, cup.id)
    fault, heading, signed = check.text(lines, kept).stdout.splitlines()
    assert "is contradicted" in fault and heading == "The server signed:"
    assert "Pair 2 v Pair 1: 2-1 in games, won by Pair 2" in signed


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_false_start_that_a_receipt_covers_is_no_change_unless_one_played(local, check, by_hand):
    cup = local.tournament(3)
    early, match = cup.read("/audit")["receipt"], cup.matches()[0]["id"]
    deal = local.play(match, {"type": "start", "mode": "scribed"}, *WORKED_DEAL)["receipt"]
    local.post(f"{cup.path}/undraw", {"reason": "A pair is missing", "void": [match]})
    cup.enter("Late", "Later")
    ids = [pair["id"] for pair in cup.pairs]
    local.post(f"{cup.path}/start", {"pairings": [ids[:2], ids[2:]]} if by_hand else None)
    local.patch(f"{cup.path}/pairs/{ids[0]}", {"name": "Renamed"})
    late, lines = cup.read("/audit")["receipt"], check.lines(cup.path)

    def since(*kept):
        return kinds(check.report(lines, *kept)["since_receipts"])

    assert since(early, late) == ["pair_amended"]
    assert "draw_taken_back" in since(early) and "draw_taken_back" in since(early, deal, late)
