"""Who each player is, what the secretary is asked, and what a person's figures hold."""

import pytest

from tests.support.clubs import Club, people_in

ANE, JON, MIREN, PEIO = "Ane Arana", "Jon Etxeberria", "Miren Goñi", "Peio Ibarra"
USUAL = (f"{ANE}/{JON}", f"{MIREN}/{PEIO}")


@pytest.fixture
def club(local):
    return Club(local)


def counts(person):
    return tuple(person[key] for key in ("tournaments", "matches", "wins", "titles"))


def test_a_person_has_every_tournament_with_changing_partners(club):
    first = club.cup(*USUAL, name="Spring").play_out()
    second = club.cup(f"{JON}/{PEIO}", "ANE  arana/miren goni", name="Autumn").play_out()
    assert set(people_in(first).values()) == set(people_in(second).values())
    ane = club.person(ANE)
    assert counts(ane) == (2, 2, 1, 1)
    assert [(it["name"], it["place"], it["partners"]) for it in ane["entries"]] == [
        ("Autumn", 2, ["miren goni"]),
        ("Spring", 1, [JON]),
    ]
    assert [(it["name"], it["wins"]) for it in ane["partners"]] == [(JON, 1), (MIREN, 0)]
    assert [(it["name"], it["matches"], it["wins"]) for it in ane["opponents"]] == [
        (PEIO, 2, 1),
        (MIREN, 1, 1),
        (JON, 1, 0),
    ]
    [met] = club.read(f"/people/{ane['id']}/matches", against=club.person(JON)["id"])["items"]
    assert (met["name"], met["games"], met["won"]) == ("Autumn", [0, 2], False)
    assert club.names(q="GONI mi") == [MIREN]
    assert [
        it["name"] for it in club.api.get(f"{club.path}/people", limit=3, cursor=3)["items"]
    ] == [PEIO]


def test_doubts_are_put_to_the_secretary_and_hold_up_nothing(club):
    club.cup(f"María Jesús/{JON}", f"{MIREN}/{PEIO}", start=False)
    cup = club.cup("Mª Jesús/Jon", f"{MIREN}/{ANE}", f"{MIREN}/{PEIO}").play_out()
    asked = {it["name"]: it for it in club.questions()}
    assert {name: (it["kind"], it["candidates"][0]["name"]) for name, it in asked.items()} == {
        "Mª Jesús": ("near_miss", "María Jesús"),
        "Jon": ("lone_name", JON),
        MIREN: ("namesake", MIREN),
    }
    assert people_in(cup)["Jon"] is None
    maria = club.person("María Jesús")["id"]
    answered = club.post(f"/players/{asked['Mª Jesús']['player']}/link", {"person": maria})
    assert counts(answered) == (2, 1, 1, 1)
    club.post(f"/players/{asked[MIREN]['player']}/link")
    later = club.cup(f"Mª Jesús/{MIREN}", start=False)
    assert people_in(later) == {"Mª Jesús": maria, MIREN: None}
    assert len(club.questions()[0]["candidates"]) == 2


def test_a_mended_name_is_judged_again(club):
    club.cup(*USUAL, start=False)
    cup = club.cup("Jon Etxeberia/Karin Lnid", start=False)
    before, path = people_in(cup), f"{cup.path}/pairs/{cup.pairs[0]['id']}"
    club.api.patch(path, {"players": [JON, "Karin Lind"]})
    assert people_in(cup) == {JON: club.person(JON)["id"], "Karin Lind": before["Karin Lnid"]}
    club.api.patch(path, {"players": ["Olle Berg", "Karin Lind"]})
    assert (club.person(JON)["tournaments"], club.person("Olle Berg")["tournaments"]) == (1, 1)
    club.api.ok("DELETE", path)
    assert club.names() == [ANE, JON, MIREN, PEIO]


def test_a_merge_and_a_split_are_undone_to_what_there_was(club):
    club.cup(*USUAL).play_out()
    club.cup(f"{ANE}/Txiki Zubiri", f"{MIREN}/{PEIO}").play_out()
    before, jon, txiki = club.everyone(), club.person(JON), club.person("Txiki Zubiri")
    merged = club.post(f"/people/{txiki['id']}/merge", {"into": jon["id"]}, key="once")
    assert (merged["name"], counts(merged)) == (JON, (2, 2, 2, 2))
    assert club.post(f"/people/{txiki['id']}/merge", {"into": jon["id"]}, key="once") == merged
    assert club.names(q="txiki") == [JON]
    assert club.api.send("GET", f"{club.path}/people/{txiki['id']}").status == 404
    split = club.post(f"/people/{jon['id']}/split", {"players": [txiki["entries"][0]["player"]]})
    assert (split["name"], counts(split)) == ("Txiki Zubiri", (1, 1, 1, 1))
    assert club.refusal(f"/changes/{merged['change']}/undo") == "changed_since"
    assert [it["can_undo"] for it in club.read("/changes", as_secretary=True)["items"]] == [
        True,
        False,
    ]
    for change in (split, merged):
        assert club.post(f"/changes/{change['change']}/undo")["undone"]
    assert club.everyone() == before
    assert club.refusal(f"/changes/{merged['change']}/undo") == "already_undone"


def test_what_is_another_associations_or_makes_no_sense_is_refused(club, local):
    other = Club(local)
    foreign = other.cup(*USUAL, start=False).pairs[0]["players"][0]["id"]
    club.cup(*USUAL, start=False)
    ane, stranger = club.person(ANE), other.person(ANE)["id"]
    own, path = ane["entries"][0]["player"], f"/people/{ane['id']}"
    assert [
        club.refusal(f"{path}/merge", {"into": stranger}),
        club.refusal(f"/people/{stranger}/erase"),
        club.refusal(f"/players/{own}/link", {"person": stranger}),
        club.refusal(f"/players/{foreign}/link"),
        club.refusal(f"{path}/split", {"players": [foreign]}),
        club.refusal(f"{path}/split", {"players": [own]}),
        club.refusal(f"{path}/merge", {"into": ane["id"]}),
    ] == [
        *["person_not_found"] * 3,
        "player_not_found",
        "not_their_player",
        "nothing_to_split",
        "same_person",
    ]


def test_a_private_tournament_adds_nothing_that_the_public_sees(club):
    club.cup(f"Txiki Zubiri/{ANE}", f"{MIREN}/Zuriñe Sanz", name="Hidden", private=True).play_out()
    cup = club.cup(*USUAL).play_out()
    txiki = club.person("Txiki Zubiri", as_secretary=True)["id"]
    club.post(f"/people/{people_in(cup)[JON]}/merge", {"into": txiki})
    assert club.names() == [ANE, JON, MIREN, PEIO]
    assert club.names(q="txiki") == []
    assert {counts(it)[:2] for it in club.everyone()} == {(1, 1)}
    matches = club.read(f"/people/{txiki}/matches")
    shown = repr([club.everyone(), club.read("/tournaments"), matches])
    assert not any(word in shown for word in ("Hidden", "Txiki", "Zuriñe"))
    hidden = club.person("Zuriñe Sanz", as_secretary=True)["id"]
    assert club.api.send("GET", f"{club.path}/people/{hidden}", token=cup.organiser).status == 404
    assert counts(club.person(ANE, as_secretary=True)) == (2, 2, 2, 2)
    club.api.patch(cup.path, {"private": True})
    assert club.api.get(f"{club.path}/people")["items"] == []


def test_a_substitute_and_a_reserve_count_only_what_they_played(club):
    cup = club.cup(*USUAL, "Karin Lind/Olle Berg", start=False)
    last = cup.enter("Luz Vega", "Iker Sanz", reserve="Bixente Uriarte")
    club.api.post(f"{cup.path}/start")
    first, second = cup.matches()
    club.api.result(first["id"])
    club.api.result(second["id"], None, absent=[1])
    pair = cup.pairs[0]
    leaving = {"player": pair["players"][1]["id"], "name": "Unai Zubiri"}
    club.api.post(f"{cup.path}/pairs/{pair['id']}/replace", leaving)
    cup.play_out()
    assert {name: counts(club.person(name)) for name in (ANE, JON, "Unai Zubiri", MIREN)} == {
        ANE: (1, 2, 2, 1),
        JON: (1, 1, 1, 1),
        "Unai Zubiri": (1, 1, 1, 1),
        MIREN: (1, 1, 0, 0),
    }
    reserve = cup.read(f"/pairs/{last['id']}")["reserve"]
    assert counts(club.read(f"/people/{reserve['person']}")) == (0, 0, 0, 0)


def test_a_revoked_secretary_is_shut_out_and_another_goes_on(club):
    second = club.post("/tokens")
    first = club.read("/tokens", as_secretary=True)["items"][0]
    club.api.ok("DELETE", f"{club.path}/tokens/{first['id']}", token=second["token"])
    assert club.refusal("/tokens") == "revoked_token"
    created = club.api.post("/tournaments", {"name": "Cup"}, token=second["token"])
    assert created["association"] == club.id


def test_an_undo_takes_back_those_whom_the_change_drew_after_it(local):
    club = Club(local)
    known = people_in(club.cup("Ane Arana/Miren Goñi", start=False))
    club.post(f"/people/{known['Ane Arana']}/merge", {"into": known["Miren Goñi"]})
    later = [club.cup(f"{name}/Peio Ibarra", start=False) for name in known]
    assert people_in(later[0])["Ane Arana"] == known["Miren Goñi"]
    club.post("/changes/1/undo")
    assert [people_in(cup)[name] for cup, name in zip(later, known, strict=True)] == [
        *known.values()
    ]

    club.cup("Ane Arena/Peio Ibarra", start=False)
    club.post(f"/players/{club.questions()[0]['player']}/link", {"person": known["Ane Arana"]})
    club.cup("Ane Arena/Peio Ibarra", start=False)
    assert club.questions() == []
    club.post("/changes/2/undo")
    assert [each["name"] for each in club.questions()] == ["Ane Arena"] * 2
