"""The offer of a first association, and its pages for the public and the secretary."""

import pytest

from tests.support.clubs import Club
from tests.web.pages import Visitor

PAIRS = ("Ane Arana/Jon Etxeberria", "Miren Goñi/Peio <b>Ibarra")


def fields_of(visitor):
    return visitor.open("/new").page.forms["create"].keys()


def test_the_first_association_is_offered_with_the_second_tournament(admin, local):
    assert not fields_of(admin) & {"founding", "association"}
    admin.send("create", name="First")
    assert "founding" in fields_of(admin)
    admin.send("create", name="Second")
    assert local.items("/associations") == []
    admin.open("/new").send("create", name="Third", founding="Txoko")
    assert admin.path.endswith("/desk/pairs")
    [club] = local.items("/associations")
    assert "founding" not in fields_of(admin)
    admin.send("create", name="Fourth")
    assert [each["association"] for each in local.items("/tournaments")] == [club["id"]] * 4


def test_a_secretary_makes_and_runs_a_tournament_with_her_link_alone(app, local):
    club, other = Club(local), Club(local, "Elsewhere")
    foreign = other.cup(*PAIRS, private=True)
    secretary = Visitor(app).open(f"/enter/{club.secretary}")
    assert secretary.path == f"/a/{club.id}"
    assert "Elsewhere" not in secretary.open("/new").text
    assert secretary.send("create", name="Theirs", association=other.id).status == 403
    secretary.send("create", name="Ours", association=club.id)
    desk = secretary.send("add_pair", first="Ane Arana", second="Jon Goñi").path
    assert club.names() == ["Ane Arana", "Jon Goñi"]
    assert secretary.open(f"/t/{foreign.id}").status == 401
    assert "Txoko" in secretary.open("/keys").text
    secretary.open(desk.replace("/pairs", "/association")).send("move", association="")
    assert club.names() == []


def test_only_the_secretary_is_suggested_the_people_of_private_tournaments(app, local):
    club = Club(local)
    club.cup("Miren Anitua/Ane Arana", start=False)
    club.cup("Andoni Sanz/Jon Goñi", start=False, private=True)
    local.work()
    address = f"/a/{club.id}/suggestions?q=AN"
    assert Visitor(app).open(address).reply.json == ["Ane Arana", "Miren Anitua"]
    assert Visitor(app, club.secretary).open(address).reply.json[0] == "Andoni Sanz"


@pytest.mark.parametrize("language", ["en", "es", "eu", "fr", "sv"])
def test_every_page_is_shown_with_names_as_text(app, local, language):
    club = Club(local)
    cup = club.cup(*PAIRS).play_out()
    club.cup("Jon/Ane Arana", start=False)
    ane, peio = (club.person(name)["id"] for name in ("Ane Arana", "Peio <b>Ibarra"))
    secretary = Visitor(app, club.secretary, **{"Accept-Language": language})
    people = f"/a/{club.id}/people"
    for path in (
        people,
        f"{people}/{ane}?same=peio",
        f"{people}/{ane}/matches?against={peio}",
        f"/a/{club.id}/desk?q=peio&for={club.questions()[0]['player']}",
        f"/t/{cup.id}/pairs/{cup.pairs[1]['id']}",
    ):
        assert "Peio <b>Ibarra" in secretary.open(path).text
        assert peio in secretary.reply.text


def test_a_merged_persons_address_leads_on_until_the_merge_is_undone(app, local):
    club = Club(local)
    club.cup(*PAIRS, start=False)
    club.cup("Txiki Zubiri/Ane Arana", start=False)
    txiki, jon = (club.person(name)["id"] for name in ("Txiki Zubiri", "Jon Etxeberria"))
    old, secretary = f"/a/{club.id}/people/{txiki}", Visitor(app, club.secretary)
    secretary.open(f"{old}?same=jon").send("merge", into=jon)
    assert Visitor(app).open(old).path.endswith(jon)
    assert "Choose some of" in secretary.send("split").text
    secretary.open(f"/a/{club.id}/desk").send("undo-1", change="1")
    assert Visitor(app).open(old).path == old
