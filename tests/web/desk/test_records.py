"""Records says what was done, to whom and by whom."""

import pytest

from mus.app.history import audit
from mus.rules.terms import AWARDS
from mus.web.common.interventions import RULINGS, SENTENCES
from tests.web.pages import Visitor


def records(visitor, cup):
    return visitor.open(f"/t/{cup.id}/desk/records").text


def test_every_kind_of_intervention_has_a_sentence_of_its_own():
    assert SENTENCES.keys() == set(audit.KINDS)
    assert RULINGS.keys() == set(AWARDS)
    assert len(set(SENTENCES.values())) == len(SENTENCES)


def test_a_ruling_says_what_it_gave_to_whom_and_who_made_it(local, admin):
    cup = local.tournament(2)
    match, miren = cup.matches()[0]["id"], cup.token("organiser", label="Miren")
    local.play(match, {"type": "start", "mode": "scribed"}, {"type": "deal"})
    said = {
        "Ruling: the deal is played again": {"award": "redeal"},
        "Ruling: 5 stones awarded to Pair 2": {"award": "stones", "side": 1, "stones": 5},
        "Ruling: 1 stone taken from Pair 2": {"award": "stones", "side": 1, "stones": -1},
        "Ruling: a game awarded to Pair 1": {"award": "game", "side": 0},
        "Ruling: a note on move 2": {"award": "note", "about": 2},
        "Ruling: the match goes to Pair 2": {"award": "match", "side": 1},
    }
    for ruling in said.values():
        local.play(match, {"type": "rule", "reason": "Seen", **ruling}, token=miren)
    text = records(admin, cup)
    for sentence in said:
        line = text.partition(f"{sentence} ")[2]
        assert line.partition(": ")[2].startswith("Pair 1 against Pair 2 Seen"), sentence
        assert line.partition(" · ")[2].startswith("Miren (Organiser)"), sentence


@pytest.mark.parametrize(
    ("result", "sentence"),
    [
        ({"games": [1, 2]}, "Result entered: Pair 2 won 2–1"),
        ({"games": None, "absent": [0]}, "Walkover for Pair 2: Pair 1 did not come"),
        ({"games": None, "absent": [0, 1]}, "Neither pair came"),
    ],
)
def test_a_walkover_is_not_called_a_result(local, admin, result, sentence):
    cup = local.tournament(2)
    local.result(cup.matches()[0]["id"], **result)
    text = records(admin, cup)
    assert sentence in text
    assert ("Result entered" in text) == ("absent" not in result)


def eventful(local):
    cup = local.tournament(4, tables=2, stages=[{"format": "round_robin"}])
    one, two, three, four = (f"{cup.path}/pairs/{pair['id']}" for pair in cup.pairs)
    swapped = [cup.pairs[0]["id"], cup.pairs[1]["id"]]
    local.post(f"{cup.path}/swap", {"pairs": swapped, "reason": "Asked"})
    first = next(m["id"] for m in cup.matches(status="scheduled") if m["table"])
    local.patch(f"/matches/{first}", {"table": 2})
    local.play(first, {"type": "start", "mode": "dealt"})
    local.post(f"/matches/{first}/seats/0")
    local.ok("DELETE", f"/matches/{first}/seats/0")
    local.result(first, [2, 0])
    cup.read()
    local.result(first, [1, 2], reason="Slip")
    local.post(f"{one}/replace", {"player": cup.pairs[0]["players"][0]["id"], "name": "Cleo"})
    local.patch(two, {"name": "Los Tigres", "club": "Irun"})
    local.post(f"{three}/withdraw")
    local.post(f"{three}/reinstate")
    local.post(f"{four}/withdraw", {"disqualified": True, "annul": True, "reason": "Signs"})
    local.patch(cup.path, {"tables": 3})
    cup.enter("Dan", "Eva")
    return cup


def test_each_change_to_a_pair_or_a_match_names_it(app, local, admin):
    cup = eventful(local)
    text = records(admin, cup)
    for sentence in (
        "Pair 1 and Los Tigres changed places in the draw",
        "Match set for: Table 2",
        "won 2–1. It was: ",
        "Ane 1 left, and Cleo took the place in Pair 1",
        "Pair changed to: Los Tigres, Ane 2 / Bo 2, Irun",
        "Pair withdrawn: Pair 3",
        "Pair taken back: Pair 3",
        "Pair disqualified: Pair 4. Its results are annulled",
        "Settings changed: Tables in the room",
        "Late entry: Dan / Eva",
        "The seat of Ane ",
    ):
        assert sentence in text
    in_basque = Visitor(app, local.admin, **{"Accept-Language": "eu"})
    assert "Ane 1 joan da, eta Cleo sartu da" in records(in_basque, cup)


def test_a_substitute_is_not_named_in_what_happened_before(local, admin):
    cup = local.tournament(3, stages=[{"format": "round_robin"}])
    pair = cup.enter("Iker", "Maite")
    path = f"{cup.path}/pairs/{pair['id']}"
    local.result(cup.matches(pair=pair["id"])[0]["id"])
    local.post(f"{path}/replace", {"player": pair["players"][0]["id"], "name": "Miren"})
    local.post(f"{path}/withdraw")
    since, _, before = records(admin, cup).partition("Iker left, and Miren took the place in")
    assert "Pair withdrawn: Miren / Maite" in since
    assert "Late entry: Iker / Maite" in before and "Result entered" in before
    assert "Miren" not in before


def test_each_link_made_or_revoked_is_listed_with_who_did_it(local, admin):
    cup = local.tournament(2, tables=2)
    miren = cup.token("organiser", label="Miren")
    jon = local.post(f"{cup.path}/tokens", {"role": "scorer", "label": "Jon"}, token=miren)
    local.ok("DELETE", f"{cup.path}/tokens/{jon['id']}")
    admin.open(f"/t/{cup.id}/print/tables")
    text = records(admin, cup)
    for sentence, by in {
        "Link made for Organiser": "Admin",
        "Link made for Miren (Organiser)": "Admin",
        "Link made for Jon (Scorer)": "Miren (Organiser)",
        "Link revoked: Jon (Scorer)": "Admin",
        "Table 2": "Admin",
    }.items():
        assert text.partition(sentence)[2].partition(" · ")[2].startswith(by), sentence
    assert text.index("Link revoked") < text.index("Link made for Jon")
