"""Seeding a tournament by its association's figures."""

from tests.support.clubs import Club

STRONG, WEAK = "Ane Arana/Jon Etxeberria", "Miren Goñi/Peio Ibarra"
NEW, ALSO_NEW = "Karin Lind/Olle Berg", "Luz Vega/Iker Sanz"


def seed(cup, by="rating"):
    cup.api.work()
    return cup.api.send("POST", f"{cup.path}/seed", {"by": by}, token=cup.organiser)


def seeds(cup):
    return [pair["seed"] for pair in cup.read("/pairs")["items"]]


def test_pairs_are_seeded_by_rating_with_newcomers_as_average_and_the_draw_follows(local):
    club = Club(local)
    club.cup(STRONG, WEAK).play_out()
    cup = club.cup(WEAK, NEW, STRONG, ALSO_NEW, start=False, draw="random")
    weak, new, strong, also_new = (pair["id"] for pair in cup.pairs)
    assert [it["id"] for it in seed(cup).json["items"]] == [strong, new, also_new, weak]
    assert (seeds(cup), cup.read()["draw"]) == ([4, 2, 1, 3], "protected")
    events = len(cup.events())
    assert (seed(cup).status, len(cup.events())) == (200, events)
    local.post(f"{cup.path}/start")
    assert [it["pairs"] for it in cup.matches()] == [[strong, weak], [new, also_new]]
    assert seed(cup).problem == (409, "already_started")


def test_a_pair_that_has_withdrawn_loses_its_seed_and_an_unnamed_one_is_average(local):
    club = Club(local)
    club.cup(STRONG, WEAK).play_out()
    cup = club.cup(WEAK, STRONG, start=False)
    local.post(f"{cup.path}/pairs", {"name": "Bar Txoko"})
    seed(cup)
    assert seeds(cup) == [3, 1, 2]
    local.post(f"{cup.path}/pairs/{cup.pairs[1]['id']}/withdraw")
    seed(cup)
    assert (seeds(cup), cup.read()["draw"]) == ([2, None, 1], "seeded")


def test_with_nothing_to_go_by_no_seed_is_changed(local):
    assert seed(local.tournament(2, start=False)).problem == (409, "no_association")
    cup = Club(local).cup(NEW, ALSO_NEW, start=False)
    assert seed(cup).problem == (409, "nothing_to_seed_by")
    assert seed(cup, "height").status == 422
    assert seeds(cup) == [None, None]
