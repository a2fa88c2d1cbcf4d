"""A draw from a hat at the desk, and what everyone else sees of it."""

from click.testing import CliRunner

from mus.cli.verify import verify
from tests.web.pages import Visitor

SWISS = [{"format": "swiss", "rounds": 2}]


def take_out(desk, *numbers):
    for number in numbers:
        desk.send("number", number=number)
    return desk


def test_a_draw_is_entered_ball_by_ball_while_the_hall_follows(local, admin, app):
    cup = local.tournament(5, start=False, stages=SWISS)
    hall = Visitor(app)
    admin.open(f"/t/{cup.id}/desk/format").send("draw", by_hand="yes").send("open_hat")
    take_out(admin, 4, 2).send("draw_ball", pair=cup.pairs[0]["id"])
    assert "Pair 4 Bye Pair 2 – Pair 1 ? – ?" in hall.open(f"/t/{cup.id}/hall").text
    assert "Pair 2 has a place in the draw already." in take_out(admin, 2).text
    assert "No pair has the number 9." in take_out(admin, 9).text
    admin.send("put_ball_back")
    assert "Pair 1" not in hall.open(f"/t/{cup.id}/hall").text
    assert "2 Pair 2" in hall.open(f"/t/{cup.id}").text

    elsewhere = Visitor(app, cup.organiser).open(f"/t/{cup.id}/desk")
    take_out(elsewhere, 5, 1, 3)
    assert cup.read()["status"] == "open"
    elsewhere.send("confirm_draw")
    numbers = {pair["id"]: pair["number"] for pair in cup.pairs}
    assert [[*map(numbers.get, match["pairs"])] for match in cup.matches()] == [[2, 5], [1, 3]]
    assert "At the tables" in hall.open(f"/t/{cup.id}/hall").text

    assert len(cup.play_out().matches()) == 2, "the next round waits for the organiser"
    admin.open(f"/t/{cup.id}/desk/hat").send("open_hat", bye="last")
    assert "They have met before: Pair 5 – Pair 2" in take_out(admin, 5, 2).text
    take_out(admin, 3, 4, 1).send("confirm_draw")
    public = hall.open(f"/t/{cup.id}/bracket").text
    assert "Drawn by hand: Swiss, Swiss · Round 2" in public
    assert "repeat the draw" not in public
    records = admin.open(f"/t/{cup.id}/desk/records").text
    assert "Drawn by hand: Stage 1 · Round 2" in records
    assert "Ball put back in the hat: Pair 1" in records


def test_a_draw_can_be_given_up_or_undone_and_both_are_on_record(local, admin, tmp_path):
    cup = local.tournament(4, start=False, stages=[{"format": "round_robin", "groups": 2}])
    take_out(admin.open(f"/t/{cup.id}/desk/hat").send("open_hat"), 3).send("put_hat_away")
    assert local.send("GET", f"{cup.path}/hat").problem == (409, "no_hat")
    take_out(admin.open(f"/t/{cup.id}/desk/hat").send("open_hat"), 1, 2, 3, 4)
    assert (
        "Group 1 1 Pair 1 3 Pair 3"
        in Visitor(admin.client.application).open(f"/t/{cup.id}/hall").text
    )
    admin.send("confirm_draw").send("undo_action").send("confirm", confirmed="yes")
    assert (cup.read()["status"], cup.read()["hand_draws"]) == ("open", [])
    kinds = [act["kind"] for act in cup.read("/audit")["interventions"]]
    assert kinds[:4] == ["hat_opened", "hat_put_away", "hat_opened", "drawn_by_hand"]
    (export := tmp_path / "export").write_bytes(local.send("GET", f"{cup.path}/export").data)
    assert "Drawn by hand: stage 1\n" in CliRunner().invoke(verify, [str(export)]).output


def test_later_rounds_can_be_held_for_the_hat(local, admin):
    cup = local.tournament(4, stages=SWISS)
    admin.open(f"/t/{cup.id}/desk/hat").send("hold_draws")
    assert len(cup.play_out().matches()) == 2
    assert "Swiss · Round 2" in admin.open(f"/t/{cup.id}/desk/hat").text


def test_a_refusal_names_the_pair(local):
    cup = local.tournament(3, start=False)
    first, second, third = (pair["id"] for pair in cup.pairs)
    body = {"pairings": [[first, second]]}
    reply = local.send("POST", f"{cup.path}/start", body, token=cup.organiser)
    assert (reply.problem, reply.json["pair"]) == ((422, "pair_left_out"), third)
    assert reply.json["detail"] == f"Pair 3 ({third}) is left out of the draw"


def test_clubs_are_kept_apart_however_they_are_typed(local, admin):
    cup = local.tournament(0, start=False)
    for club in ("C.D. Irún", "Peña Bi", "PENA  BI", "cd irun"):
        cup.enter("Ane", "Bo", club=club)
    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", {"1.keep_clubs_apart": "yes"})
    local.post(f"{cup.path}/start")
    clubs = {pair["id"]: pair["club"] for pair in local.items(f"{cup.path}/pairs")}
    met = [{clubs[pair] for pair in match["pairs"]} for match in cup.matches()]
    assert met == [{"C.D. Irún", "Peña Bi"}] * 2


def test_a_clubs_only_pair_can_spell_it_anew(local):
    cup = local.tournament(0, start=False)
    pair = cup.enter("Ane", "Bo", club="irun")["id"]
    assert local.patch(f"{cup.path}/pairs/{pair}", {"club": "Irún"})["club"] == "Irún"
