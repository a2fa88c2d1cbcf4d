"""A scorer enters results at any table. That it may do nothing else is in tests/access."""

import json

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


def test_the_export_names_the_scorer_and_verifies(local):
    cup = local.tournament(2)
    local.result(cup.matches()[0]["id"], token=cup.token("scorer", label="Jon"))
    [entered] = cup.read("/audit")["interventions"]
    assert (entered["by"]["role"], entered["by"]["label"]) == ("scorer", "Jon")
    lines = local.send("GET", f"{cup.path}/export").data.decode().splitlines()
    assert "scorer" in {json.loads(line).get("role") for line in lines}
    assert verify(lines).matches == 1
