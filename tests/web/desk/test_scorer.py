"""A scorer enters results at any table. That it may do nothing else is in tests/access."""

import json

import pytest

from mus.audit.verifier import verify
from tests.web.pages import Visitor


def test_a_scorers_link_leads_to_the_matches_and_each_takes_its_result(app, local, admin):
    cup = local.tournament(4, tables=2, private=True)
    admin.open(f"/t/{cup.id}/desk/links").send("hand_out", role="scorer", label="Jon")
    link = next(given["value"] for _, given in admin.page.tags if given.get("id") == "secret")
    jon = Visitor(app).open("/keys").send("sign_in", link=link)
    assert jon.path == f"/t/{cup.id}/score"
    first, second = (a["href"] for _, a in jon.page.tags if a.get("class") == "match")
    assert "Pair 1 won 2–1" in jon.open(first).send("quick", result="games 2 1").text
    assert jon.path == f"/t/{cup.id}/score"
    jon.open(second).send("walkover", result="absent 0")
    assert [match["winner"] for match in cup.matches(status="settled")] == [0, 1]
    assert "tell the organiser" in jon.open(first).text and not jon.page.forms
    assert admin.open(f"/t/{cup.id}/desk/records").text.count("· Jon (Scorer)") == 2


def test_a_scorer_may_neither_change_a_result_nor_cut_a_match_short(local):
    cup = local.tournament(2)
    path, scorer = f"/matches/{cup.matches()[0]['id']}/result", cup.token("scorer")

    def put(games):
        return local.send("PUT", path, {"games": games, "reason": "Late"}, token=scorer)

    assert put([1, 0]).problem[1] == "short_result"
    assert put([2, 0]).json["winner"] == 0
    assert put([0, 2]).problem == (403, "result_stands")


def score(app, cup, match):
    return (
        Visitor(app, cup.token("scorer"))
        .open(f"/m/{match}/score")
        .send("quick", result="games 2 0")
    )


def test_a_scorer_undoes_a_slip_with_the_match_that_was_drawn_from_it(app, local):
    cup = local.tournament(4, tables=2)
    first, second = (match["id"] for match in cup.matches())
    local.result(first)
    assert "It is undone." in score(app, cup, second).send("undo_action").text
    assert [match["status"] for match in cup.matches()] == ["settled", "scheduled", "void"]
    assert verify(local.send("GET", f"{cup.path}/export").data.decode().splitlines()).events > 1


@pytest.mark.parametrize("since", ["two minutes", "a later match", "a match of other pairs"])
def test_a_scorers_undo_ends_with_time_or_play(app, local, clock, since):
    groups = {"format": "round_robin", "groups": 2, "qualifiers": 2}
    cup = local.tournament(6, stages=[groups, {"format": "single_elimination"}])
    *others, last = cup.matches()
    for match in others:  # The third pair of the last match's group wins that group.
        local.result(match["id"], (0, 2) if match["pairs"][0] in last["pairs"] else (2, 0))
    jon = score(app, cup, last["id"])
    if since == "two minutes":
        clock.advance(seconds=121)
    else:
        theirs = {last["pairs"][0] in m["pairs"]: m["id"] for m in cup.matches(status="scheduled")}
        local.play(theirs[since == "a later match"], {"type": "start", "mode": "tally"})
    assert jon.send("undo_action", confirmed="yes").status == 403
    assert "the organiser may change this result now" in jon.text
    assert local.get(f"/matches/{last['id']}")["winner"] == 0


def test_a_scorer_has_no_undo_in_a_dealt_match(app, local):
    cup = local.tournament(2)
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "dealt"})
    jon = score(app, cup, match)
    assert "Recorded" in jon.text and "undo_action" not in jon.page.forms


def test_the_export_names_the_scorer_and_verifies(local):
    cup = local.tournament(2)
    local.result(cup.matches()[0]["id"], token=cup.token("scorer", label="Jon"))
    [entered] = cup.read("/audit")["interventions"]
    assert (entered["by"]["role"], entered["by"]["label"]) == ("scorer", "Jon")
    lines = local.send("GET", f"{cup.path}/export").data.decode().splitlines()
    assert "scorer" in {json.loads(line).get("role") for line in lines}
    assert verify(lines).matches == 1
