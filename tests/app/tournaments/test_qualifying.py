"""Entering the qualifiers of other tournaments, and following corrections there."""

import pytest

from tests.support.api import Cup
from tests.support.clubs import Club, people_in, rebuilt_rows, stored_rows

A, B, C, D = (
    "Ane Arana/Jon Goñi",
    "Miren Sanz/Peio Ibarra",
    "Karin Lind/Olle Berg",
    "Luz Vega/Iker Oz",
)


def cup_of(local, *pairs, **settings):
    cup = Cup(local, local.post("/tournaments", {"name": "Town", "draw": "seeded", **settings}))
    for pair in pairs:
        cup.enter(*pair.split("/"))
    return cup


def town(local, *pairs, **settings):
    cup = cup_of(local, *pairs, **settings)
    local.post(f"{cup.path}/start")
    return cup.play_out()


def qualify(final, *sources, places=1, token=None, key=None, **more):
    body = {"from": [each.id for each in sources], "places": places, **more}
    path = f"{final.path}/pairs/qualify"
    return final.api.send("POST", path, body, token=token or final.organiser, key=key)


def follow(final, source, **more):
    path, body = f"{final.path}/qualifiers/follow", {"from": source.id, **more}
    return final.api.send("POST", path, body, token=final.organiser)


def entered(final):
    pairs = final.read("/pairs")["items"]
    return ["/".join(player["name"] for player in pair["players"]) for pair in pairs]


def changes(final):
    return final.read("/qualifiers/changes")["items"]


def correct(cup, match=-1, games=(0, 2), **more):
    body = {"games": games, "reason": "Misread", **more}
    cup.api.put(f"/matches/{cup.matches()[match]['id']}/result", body)
    cup.api.work()


def test_the_top_places_of_several_towns_are_entered_once_with_where_they_came_from(local):
    large, small = town(local, A, B, C, D, name="Eibar"), town(local, "Uxue Mar/Xabi Ol", "Jon/Ane")
    final = cup_of(local)
    first = qualify(final, large, small, key="once").json
    assert entered(final) == [A, "Uxue Mar/Xabi Ol"]
    origin = {"tournament": large.id, "name": "Eibar", "pair": large.pairs[0]["id"], "place": 1}
    assert local.get(f"{final.path}/pairs")["items"][0]["qualified_from"] == origin
    assert qualify(final, large, small, key="once").json == first
    events = len(final.events())
    again = qualify(final, small, large, large).json
    assert (again["items"], len(again["skipped"]), len(final.events())) == ([], 2, events)
    qualify(final, large, places=[2, 3], club="Gipuzkoa")
    assert (entered(final)[2:], final.read("/pairs")["items"][2]["club"]) == ([B, C, D], "Gipuzkoa")
    assert changes(final) == []


def test_full_names_and_a_pair_entered_by_hand_are_known_but_lone_names_of_two_towns_are_not(local):
    final = cup_of(local, "Bo/Eva")
    winners = (A, "jon goñi/ane arana", "Eva/Bo", "Jon/Ane", "Jon/Ane")
    qualify(final, *(town(local, winner, D) for winner in winners))
    assert entered(final) == ["Bo/Eva", A, "Jon/Ane", "Jon/Ane"]


@pytest.mark.parametrize("places", [0, [], [2, 1], [1, 3, 5], "1", [1, None], True])
def test_places_must_be_a_range(local, places):
    final = cup_of(local)
    assert qualify(final, final, places=places).json["code"] == "invalid"


def test_one_bad_source_enters_nobody(local):
    final, good, unfinished = cup_of(local), town(local, A, B), cup_of(local, C, D, name="Irun")
    refused = qualify(final, good, unfinished)
    assert (refused.problem, refused.json["name"]) == ((409, "source_not_finished"), "Irun")
    assert qualify(final, good, final).problem == (422, "own_source")
    unfinished.id = "t" + "0" * 11
    assert qualify(final, good, unfinished).problem == (404, "tournament_not_found")
    assert follow(final, good).problem == (404, "not_a_source")
    assert entered(final) == []


def test_an_erased_or_disqualified_pair_is_not_entered(local):
    final, source = cup_of(local), town(local, A, B, C, D)
    local.post(f"{source.path}/players/{source.pairs[0]['players'][0]['id']}/erase")
    barred = {"disqualified": True, "reason": "Marked cards"}
    local.post(f"{source.path}/pairs/{source.pairs[3]['id']}/withdraw", barred)
    local.work()
    assert [it["reason"] for it in qualify(final, source, places=4).json["skipped"]] == ["erased"]
    assert entered(final) == [B, C]


def test_a_private_source_needs_the_right_to_read_it_and_is_shown_to_nobody_else(local):
    final, source = cup_of(local), town(local, A, B, name="Isilpean", private=True)
    assert qualify(final, source).problem == (403, "private")
    [pair] = qualify(final, source, token=local.admin).json["items"]
    assert pair["qualified_from"]["name"] == "Isilpean"
    correct(source)
    assert [change["leaving"] for change in changes(final)] == [[]]
    assert follow(final, source).problem == (403, "private")
    for part in ("", "/pairs", "/events", "/export", "/audit", "/qualifiers/changes", "/pairs.csv"):
        text = local.send("GET", final.path + part, token=final.organiser).data.decode()
        assert not [word for word in (source.id, "Isilpean", "Miren") if word in text]


def test_qualifiers_stay_the_same_people_though_they_have_namesakes_or_lone_names(local):
    club = Club(local)
    club.cup(A, B).play_out()
    source = club.cup("Ane Arana/Jon", C).play_out()
    ane, jon = (player["id"] for player in source.pairs[0]["players"])
    club.post(f"/people/{people_in(source)['Ane Arana']}/split", {"players": [ane]})
    club.post(f"/players/{jon}/link", {"person": None})
    final = club.cup(start=False)
    qualify(final, source)
    assert people_in(final) == {name: people_in(source)[name] for name in ("Ane Arana", "Jon")}
    assert club.questions() == []
    assert stored_rows(local) == rebuilt_rows(local)
    club.post(f"/people/{people_in(final)['Jon']}/erase")
    assert entered(final) == ["Ane Arana/(erased)"]


@pytest.mark.parametrize("drawn", [False, True])
def test_a_correction_is_told_and_followed(local, drawn):
    final, source = cup_of(local, C, D, "Uxue Mar/Xabi Ol"), town(local, A, B, name="Eibar")
    [old] = qualify(final, source, club="Gipuzkoa").json["items"]
    if drawn:
        local.post(f"{final.path}/start")
    correct(source)
    [change] = changes(final)
    assert (change["name"], change["leaving"][0]["pair"]) == ("Eibar", old["id"])
    assert [each["name"] for each in change["arriving"]] == [B.replace("/", " / ")]
    reply = follow(final, source).json
    [new] = reply["items"]
    assert (reply["removed"], new["club"], entered(final)[3:]) == ([old["id"]], "Gipuzkoa", [B])
    assert changes(final) == []
    assert len(final.matches(status="scheduled", pair=new["id"])) == drawn
    correct(source, games=(2, 0))
    follow(final, source)
    assert entered(final)[3:] == [A]


def test_a_pair_that_has_begun_is_kept_and_trading_places_is_no_change(local):
    source, final, both = town(local, A, B), cup_of(local, C), cup_of(local)
    qualify(final, source)
    qualify(both, source, places=2)
    local.post(f"{final.path}/start")
    final.play_out()
    correct(source)
    assert changes(both) == []
    assert [it["qualified_from"]["place"] for it in both.read("/pairs")["items"]] == [2, 1]
    assert follow(final, source).problem == (409, "pair_has_begun")
    assert (follow(final, source, keep=True).status, changes(final)) == (200, [])
    assert entered(final) == [C, A]


def test_a_source_that_is_reopened_is_told_until_it_ends_as_before(local):
    final, source = cup_of(local), town(local, A, B)
    qualify(final, source)
    local.post(f"/matches/{source.matches()[0]['id']}/reopen", {"reason": "Not over"})
    assert [change["finished"] for change in changes(final)] == [False]
    assert follow(final, source).problem == (409, "source_not_finished")
    source.play_out()
    assert changes(final) == []


def test_entering_again_after_a_correction_does_not_hide_who_lost_their_place(local):
    final, source = cup_of(local), town(local, A, B)
    qualify(final, source)
    correct(source)
    qualify(final, source)
    assert [len(change["leaving"]) for change in changes(final)] == [1]
    follow(final, source)
    assert (entered(final), changes(final)) == ([B], [])
