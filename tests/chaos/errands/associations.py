"""A secretary's work: people, seasons and past results."""

from tests.chaos.clerk import BEFORE_THE_NEXT
from tests.chaos.desks import NAMES, admin, association, tournament

PAST = """Date,Tournament,Player 1,Player 2,Player 3,Player 4,Games 1,Games 2
{year}-03-14,Spring,Ane Arana,Maite Urrutia,Koldo Sarasola,Peio Ibarra,3,1
"""
_CHANGE = ["change"]


def sort_out_people(clerk):
    club = association(clerk)
    first = _held(club, 2, names=[("Ane Arana", "Jon"), NAMES[1]])
    first.start()
    first.play_out()
    second = _held(club, 1)
    [question], people = club.items("./questions"), _people(club)
    answer = {"person": people["Jon Goñi"]}
    club.do("link a player", f"POST ./players/{question['player']}/link", answer, same=_CHANGE)
    merging = f"POST ./people/{people['Eva Ruiz']}/merge", {"into": people["Luis Sanz"]}
    change = club.do("merge two people", *merging, same=_CHANGE)["change"]
    club.do("undo a merge", f"POST ./changes/{change}/undo", same=["number", "undone"])
    ane = {"players": [second.pairs[0]["players"][0]["id"]]}
    club.do("split a person", f"POST ./people/{people['Ane Arana']}/split", ane, same=_CHANGE)
    assert len(club.items("./people")) == len(people) + 1


def erase_a_person(clerk):
    """She is in two tournaments, a third one's entry book and an import."""
    club = association(clerk)
    cups, coming = [_held(club, 1), _held(club, 1)], _held(club, 0, signup={})
    signing = "sign up", "POST ./signups", {"players": NAMES[0], "contact": "555 0100"}
    coming.do(*signing, moments=BEFORE_THE_NEXT, times=0)  # The erasure takes it away.
    assert len(coming.items("./signups")) == 1
    club.do("import past results", "POST ./results/import", PAST.format(year=2019).encode())
    clerk.send_again()  # No answer shows a name once it is erased.
    club.do("erase a person", f"POST ./people/{_people(club)['Ane Arana']}/erase")
    assert "Ane Arana" not in str([_people(club), *(cup.items("./pairs") for cup in cups)])


def run_a_season(clerk):
    club, terms = association(clerk), {"name": "Winter", "points": [5, 3]}
    kept, mistaken = (
        f"./seasons/{club.do('define a season', 'POST ./seasons', terms)['id']}" for _ in "ab"
    )
    played, coming = _held(club, 2), _held(club, 2)
    played.start()
    for season, cup in ((kept, played), (mistaken, coming)):
        counting = f"PUT {season}/tournaments/{cup.id}", {"weight": 2}
        club.do("count a tournament in a season", *counting)
    played.play_out(games=[0, 2])
    club.do("change a season", f"PATCH {kept}", {"points": [10, 6]})
    club.do("take a tournament out of a season", f"DELETE {mistaken}/tournaments/{coming.id}")
    club.do("remove a season", f"DELETE {mistaken}")
    assert [line["points"] for line in club.items(f"{kept}/ranking")] == [20, 20, 12, 12]
    basis = {"by": clerk.chance.choice(("rating", "season"))}
    seeded = coming.do("seed by rating or season", "POST ./seed", basis, times=2)["items"]
    assert [pair["id"] for pair in seeded] == coming.pair_ids[::-1]


def import_and_take_back(clerk):
    club = association(clerk)
    for year in (2018, 2019):
        club.do("import past results", "POST ./results/import", PAST.format(year=year).encode())
    club.do("take back an import", "DELETE ./results/imports/1")
    assert [person["matches"] for person in club.items("./people")] == [1, 1, 1, 1]


def hand_over(clerk):
    club, cup = association(clerk), tournament(clerk, 2)
    for name in ("Gure Txokoa", "Gure Txoko Berria"):
        club.do("rename an association", "PATCH .", {"name": name})
    helper = club.do("make a secretary's token", "POST ./tokens", same=["id"])
    club.do("revoke a secretary's token", f"DELETE ./tokens/{helper['id']}")
    for kind, holder in (("take a tournament in", club.id), ("release a tournament", None)):
        admin(clerk).do(kind, f"PATCH {cup.path}", {"association": holder}, scope=club.id)
    assert club.items("./people") == []


def take_in_the_rest(clerk):
    """The rest are the other errands' tournaments, some of them in the middle of a write."""
    founding = {"name": "Federation", "take_in": True}
    admin(clerk).do("found one that takes all in", "POST /associations", founding)


def _held(club, pairs, **settings):
    return tournament(club.clerk, pairs, association=club.id, **settings)


def _people(club):
    return {person["name"]: person["id"] for person in club.items("./people")}
