"""Who is shown an organiser's link, and what revoking one takes with it."""

from types import SimpleNamespace

import pytest

from tests.web.pages import Visitor


@pytest.fixture
def family(local):
    """The first organiser made Miren's link, Miren made Jon's, and Jon made a scorer's."""
    cup = local.tournament(2)

    def made_by(maker, role, label):
        return local.post(f"{cup.path}/tokens", {"role": role, "label": label}, token=maker)

    miren = made_by(cup.organiser, "organiser", "Miren")
    jon = made_by(miren["token"], "organiser", "Jon")
    scorer = made_by(jon["token"], "scorer", "Bar")
    first = local.items(f"{cup.path}/tokens", token=local.admin)[0]
    return SimpleNamespace(cup=cup, first=first, miren=miren, jon=jon, scorer=scorer)


def shown(visitor, cup, link):
    return visitor.open(f"/t/{cup.id}/desk/links?show={link['id']}")


def valid(local, cup):
    links = local.items(f"{cup.path}/tokens", token=local.admin)
    return [link["label"] for link in links if link["label"] and not link["revoked"]]


def test_an_organisers_link_is_shown_only_to_its_maker_and_the_admin(app, local, family):
    links = {"first": family.first, "miren": family.miren, "jon": family.jon}

    def seen_with(token):
        visitor = Visitor(app, token)
        pages = "".join(shown(visitor, family.cup, link).reply.text for link in links.values())
        return {name for name, link in links.items() if link["token"] in pages}

    assert seen_with(local.admin) == {"first", "miren", "jon"}
    assert seen_with(family.first["token"]) == {"miren"}
    assert seen_with(family.miren["token"]) == {"jon"}
    assert seen_with(family.jon["token"]) == set()


def test_a_hidden_link_has_no_qr_code_and_says_who_made_it(app, family):
    page = shown(Visitor(app, family.jon["token"]), family.cup, family.first)
    assert "Organiser Made by: Admin" in page.text and "Jon Made by: Miren (Organiser)" in page.text
    assert 'class="qr"' not in page.reply.text


def test_the_api_still_gives_every_organiser_every_valid_token(local, family):
    listed = local.items(f"{family.cup.path}/tokens", token=family.jon["token"])
    assert (listed[0]["token"], listed[0]["made_by"]["role"]) == (family.cup.organiser, "admin")
    assert listed[-1]["made_by"]["label"] == "Jon"


def test_revoking_offers_to_revoke_all_that_the_link_made(local, admin, family):
    assert "Jon (Organiser) Bar (Scorer)" in shown(admin, family.cup, family.miren).text
    assert "3 links no longer work" in admin.send("revoke", cascade="yes").text
    assert valid(local, family.cup) == []


def test_what_a_link_made_outlives_it_unless_asked_and_can_be_revoked_later(local, admin, family):
    shown(admin, family.cup, family.miren).send("revoke")
    assert valid(local, family.cup) == ["Jon", "Bar"]
    assert "Revoked by: Admin" in shown(admin, family.cup, family.miren).text
    admin.send("revoke", cascade="yes")
    assert valid(local, family.cup) == []


def test_a_cascade_passes_through_revoked_links_and_is_answered_alike_on_a_retry(local, family):
    tokens = f"{family.cup.path}/tokens"
    assert local.ok("DELETE", f"{tokens}/{family.jon['id']}")["also_revoked"] == []
    for _ in range(2):
        reply = local.ok("DELETE", f"{tokens}/{family.miren['id']}", cascade="true", key="once")
        assert reply["also_revoked"] == [family.scorer["id"]]
    assert reply["revoked_by"]["role"] == "admin"


def test_a_cascade_spares_the_callers_own_link(local, family):
    path = f"{family.cup.path}/tokens/{family.first['id']}"
    local.ok("DELETE", path, cascade="true", token=family.jon["token"])
    assert valid(local, family.cup) == ["Jon", "Bar"]
