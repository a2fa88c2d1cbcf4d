"""The style of a person and of a tournament, through the API."""

import re

import pytest

from mus.app.projections.analyses import analyse_due
from mus.app.projections.rebuild import rebuild_read_models
from mus.store.styles import Styles
from tests.app.associations.test_seasons import ANE, FIRST, JON, MIREN, PEIO, SECOND, Year
from tests.support.clubs import people_in

HANDS = [list("4561"), list("RRRR"), list("C574"), list("4571")]
DEALS = 20
RULES = {"preset": "standard", "games_to_win": DEALS}
ALWAYS = {"share": 1, "times": DEALS, "deals": DEALS}
NEVER = {"share": 0, "times": 0, "deals": DEALS}


def deal(number):
    """Mano moves on by itself. Seat 0 cuts, and loses a game by an órdago on nothing."""
    order = [(number + step) % 4 for step in range(4)]
    before = order[: order.index(0)]
    return [
        {"type": "deal", "hands": HANDS},
        *({"type": "mus", "seat": seat} for seat in before),
        {"type": "cut", "seat": 0},
        *({"type": "pass", "seat": seat} for seat in before),
        {"type": "bet", "seat": 0, "stones": 2},
        {"type": "raise", "seat": 1, "stones": 2},
        {"type": "decline", "seat": 2},
        {"type": "ordago", "seat": 0},
        {"type": "decline", "seat": 3},
        {"type": "accept", "seat": 1},
    ]


def play(local, match, deals):
    if 0 in deals:
        local.play(match, {"type": "start", "mode": "scribed"})
    local.play(match, *(command for number in deals for command in deal(number)))


def played(year, *pairs, **settings):
    """A match of twenty deals and as many games, which the second pair wins."""
    cup = year.cup(*pairs, rules=RULES, **settings)
    play(cup.api, cup.matches()[0]["id"], range(DEALS))
    return cup


def analysed(local):
    local.work()
    assert not any(each.failed for each in analyse_due(local.service))


def of_cup(cup):
    analysed(cup.api)
    style = cup.read("/style")
    return style["overall"], {each["name"]: each for each in style["items"]}


def of_person(year, person, **options):
    analysed(year.club.api)
    return year.club.read(f"/people/{person}/style", **options)


@pytest.fixture
def year(local):
    return Year(local)


def test_a_tournament_and_a_person_show_the_same_figures_once_the_match_is_settled(local, year):
    cup = year.cup(FIRST, SECOND, rules=RULES)
    match = cup.matches()[0]["id"]
    play(local, match, range(DEALS - 1))
    assert of_cup(cup)[1] == {}
    assert of_person(year, people_in(cup)[ANE])["deals"] == 0
    play(local, match, [DEALS - 1])
    overall, players = of_cup(cup)
    ane, miren = players[ANE], players[MIREN]
    assert list(players) == [ANE, JON, MIREN, PEIO]
    assert ane["cut"] == ane["bet"] == ane["bluff"] == ane["ordago"] == ALWAYS
    assert (ane["ordago_won"], ane["accept"], ane["signal_caught"]) == (NEVER, NEVER, None)
    assert (miren["accept"], miren["ordago_won"], miren["cut"]) == (ALWAYS, ALWAYS, None)
    assert ane["luck"]["matches"] == -miren["luck"]["matches"] < 0
    assert (overall["deals"], overall["bet"]["share"], overall["cut"]) == (80, 0.5, None)
    own = of_person(year, people_in(cup)[ANE])
    assert own.pop("seasons") == [{"season": year.id, "name": "2027", "luck": ane["luck"]}]
    assert own.items() <= ane.items()
    first = cup.read("/style", limit=3)
    assert [it["name"] for it in cup.read("/style", cursor=first["next"])["items"]] == [PEIO]


def test_a_private_tournament_adds_only_to_what_the_secretary_sees_and_never_to_a_season(year):
    cup = year.cup(FIRST, SECOND).play_out()
    ane = people_in(cup)[ANE]
    before = of_person(year, ane)
    hidden = played(year, FIRST, "Karin Lind/Olle Berg", private=True)
    assert of_person(year, ane) == before
    inside = of_person(year, ane, as_secretary=True)
    assert (inside["bluff"], inside["luck"]["deals"], inside["seasons"]) == (ALWAYS, DEALS, [])
    karin = people_in(hidden)["Karin Lind"]
    assert cup.api.send("GET", f"{year.club.path}/people/{karin}/style").status == 404
    cup.api.patch(hidden.path, {"private": False})
    assert len(of_person(year, ane)["seasons"]) == 1


def test_figures_follow_a_merge_a_split_an_erasure_and_a_rebuild(local, year):
    old, new = played(year, FIRST, SECOND), played(year, f"Anita Zubi/{JON}", SECOND)
    ane, anita, jon = people_in(old)[ANE], people_in(new)["Anita Zubi"], people_in(old)[JON]
    year.club.post(f"/people/{anita}/merge", {"into": ane})
    merged, in_cup = of_person(year, ane), of_cup(old)
    assert merged["bluff"]["deals"] == merged["seasons"][0]["luck"]["deals"] == 2 * DEALS
    assert not any(each.fault for each in rebuild_read_models(local.service))
    assert local.get(f"{old.path}/style")["items"] == []
    assert (of_person(year, ane), of_cup(old)) == (merged, in_cup)
    year.club.post(f"/people/{ane}/split", {"players": [new.pairs[0]["players"][0]["id"]]})
    assert of_person(year, ane)["bluff"] == ALWAYS
    year.club.post(f"/people/{jon}/erase")
    overall, players = of_cup(old)
    assert (overall, list(players)) == (in_cup[0], [ANE, MIREN, PEIO])
    assert local.send("GET", f"{year.club.path}/people/{jon}/style").status == 404


def test_a_substitute_has_the_deals_that_they_played(local, year):
    cup = year.cup(FIRST, SECOND, rules=RULES)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    play(local, match, range(5))
    leaving = {"player": pair["players"][0]["id"], "name": "Xabi Olano", "reason": "Ill"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", leaving)
    play(local, match, range(5, DEALS))
    expected = {ANE: 5, "Xabi Olano": 15, JON: 20, MIREN: 20, PEIO: 20}
    assert {name: it["deals"] for name, it in of_cup(cup)[1].items()} == expected
    assert {name: of_person(year, it)["deals"] for name, it in people_in(cup).items()} == expected


def test_figures_follow_a_correction_a_reopening_a_walkover_and_a_void(local, year):
    cup = year.cup(FIRST, SECOND, rules=RULES)
    match, ane = cup.matches()[0]["id"], people_in(cup)[ANE]

    def deals():
        in_cup = of_cup(cup)[1].get(ANE, {"deals": 0})["deals"]
        assert of_person(year, ane)["deals"] == in_cup
        return in_cup

    play(local, match, range(2))
    local.result(match, [0, DEALS], reason="Time")
    assert deals() == 2
    local.post(f"/matches/{match}/reopen", {"reason": "Play on"})
    assert deals() == 0
    play(local, match, [2])
    local.result(match, [0, DEALS], reason="Time")
    assert deals() == 3
    local.result(match, None, absent=[0], reason="Other people played")
    assert deals() == 0
    local.result(match, [DEALS, 3], reason="They did play")
    assert deals() == 3
    local.post(f"{cup.path}/undraw", {"reason": "Wrong format", "void": [match]})
    assert deals() == 0


def test_fresh_waits_for_the_analysis(local, year, clock):
    cup = year.cup(FIRST, SECOND, rules=RULES | {"games_to_win": 1})
    play(local, cup.matches()[0]["id"], [0])
    local.work()
    assert local.get(f"{cup.path}/style")["items"] == []
    clock.while_asleep = lambda: analysed(local)
    assert len(local.get(f"{cup.path}/style", fresh="true")["items"]) == 4


def test_a_persons_figures_are_read_through_indexes_alone(local, year):
    cup = year.cup(FIRST, SECOND).play_out()
    database, plans = local.service.database, []

    class Explaining:
        def rows(self, query, params):
            with database.transaction():
                database.run("SET LOCAL enable_seqscan = off")
                plans.extend(line for (line,) in database.rows(f"EXPLAIN {query}", params))
            return []

    Styles(Explaining(), 1).by_tournament(people_in(cup)[ANE], public=True)
    scans = [at for at, line in enumerate(plans) if re.search("(Seq|Index|Index Only) Scan", line)]
    assert any("analyses" in plans[at] for at in scans)
    for at in scans:
        assert re.search(r"Index Cond: \(+(person|id|pair1|pair2|match) = ", plans[at + 1]), plans
