"""Which association a tournament is in, and what its secretary may do."""

from tests.support.api import Cup
from tests.support.clubs import Club, people_in, stored_rows

PAIRS = ("Ane Arana/Jon Etxeberria", "Miren Goñi/Peio Ibarra")


def status_of(api, method, path, body, token):
    return api.send(method, path, body, token=token).status


def test_a_secretary_creates_and_runs_her_own_tournaments_only(local):
    own, other = Club(local), Club(local)
    cup = own.cup(*PAIRS, start=False, private=True)
    assert cup.read()["association"] == own.id
    assert status_of(local, "POST", f"{cup.path}/start", None, other.secretary) == 403
    assert status_of(local, "POST", f"{cup.path}/start", None, own.secretary) == 200
    assert local.items("/tournaments", token=other.secretary) == []
    assert [it["association"] for it in local.items("/tournaments", token=own.secretary)] == [
        own.id
    ]
    elsewhere = {"name": "Cup", "association": other.id}
    assert status_of(local, "POST", "/tournaments", elsewhere, own.secretary) == 403


def test_moving_a_tournament_needs_the_secretaries_of_both_ends(local):
    own, other = Club(local), Club(local)
    cup, free = own.cup(*PAIRS), local.tournament(0, start=False)
    for path, target, token in [
        (cup.path, other.id, own.secretary),
        (cup.path, other.id, other.secretary),
        (cup.path, None, cup.organiser),
        (free.path, own.id, free.organiser),
        (free.path, own.id, own.secretary),
    ]:
        assert status_of(local, "PATCH", path, {"association": target}, token) == 403
    assert status_of(local, "PATCH", cup.path, {"association": "a" * 12}, local.admin) == 404
    assert status_of(local, "PATCH", cup.path, {"association": cup.id}, local.admin) == 404


def test_a_tournament_that_moves_takes_its_results_and_leaves_its_old_secretary(local):
    own, other = Club(local), Club(local)
    cup = own.cup(*PAIRS)
    match = cup.matches()[0]["id"]
    local.play(match, {"type": "start", "mode": "tally"}, token=own.secretary)
    assert local.patch(cup.path, {"association": other.id})["association"] == other.id
    undo = [{"type": "undo"}]
    assert status_of(local, "POST", f"/matches/{match}/commands", undo, own.secretary) == 403
    local.result(match, token=other.secretary)
    assert (len(own.ledger().results), len(other.ledger().results)) == (0, 1)
    assert all(person.startswith(other.id) for person in people_in(cup).values())
    local.patch(cup.path, {"association": None}, token=other.secretary)
    assert not any(stored_rows(local).values())


def test_a_history_and_its_export_do_not_change_by_being_linked(local):
    cup = Cup(local, local.post("/tournaments", {"name": "Cup"}))
    for pair in PAIRS:
        cup.enter(*pair.split("/"))
    local.post(f"{cup.path}/start")
    cup.play_out()

    def history():
        lines = local.send("GET", f"{cup.path}/export").data.splitlines()
        return cup.events(), lines[1:-1]

    before = history()
    assert "person" not in cup.read("/pairs")["items"][0]["players"][0]
    local.patch(cup.path, {"association": Club(local).id})
    assert len(set(people_in(cup).values()) - {None}) == 4
    assert history() == before


def test_the_audit_names_a_secretary_as_such(local):
    club = Club(local)
    cup = club.cup(*PAIRS)
    local.post(f"{cup.path}/undraw", {"reason": "Too soon"}, token=club.secretary)
    assert {it["by"]["role"] for it in cup.read("/audit")["interventions"]} == {"secretary"}


def test_a_secretary_is_revoked_with_the_organising_tokens_that_she_made(local):
    club = Club(local)
    leaving = club.post("/tokens")
    successor = local.post(f"{club.path}/tokens", token=leaving["token"])["token"]
    spare = local.post(f"{club.path}/tokens", token=leaving["token"])["token"]
    made = local.post("/tournaments", {"name": "Cup"}, token=leaving["token"])
    path, organiser = f"/tournaments/{made['id']}", made["organiser_token"]
    deputy, viewer = (
        local.post(f"{path}/tokens", {"role": role}, token=organiser)["token"]
        for role in ("organiser", "viewer")
    )
    local.ok("DELETE", f"{club.path}/tokens/{leaving['id']}", token=successor, cascade="true")
    tokens = (leaving["token"], spare, organiser, deputy, viewer, successor, club.secretary)
    assert [local.send("GET", path, token=it).status for it in tokens] == [401] * 4 + [200] * 3
