"""Every slip at the desk can be undone, and what that voids is shown first."""

import pytest

from mus.audit.verifier import verify
from tests.web.pages import Visitor

LEAGUE, SWISS = [{"format": "round_robin"}], [{"format": "swiss", "rounds": 3}]
WON, WHY = '{"games": [2, 0]}', {"reason": "A slip"}


def undo(visitor):
    visitor.send("undo_action")
    if "confirm" in visitor.page.forms:
        visitor.send("confirm", confirmed="yes")
    assert "It is undone." in visitor.text
    return visitor


def picture(cup):
    """What a visitor could tell of a tournament, less the ids of its matches."""
    whole = cup.read()
    matches = [m for m in cup.matches() if m["status"] != "void"]
    told = ("round", "pairs", "status", "winner", "games", "absent", "scheduled_at")
    return (
        [whole[key] for key in ("name", "status", "rules", "stages", "tables", "archived")],
        [pair | {"former_players": None} for pair in cup.api.items(f"{cup.path}/pairs")],
        sorted(str([match[key] for key in told]) for match in matches),
    )


def assert_verifies(cup):
    cup.api.work()
    export = cup.api.send("GET", f"{cup.path}/export").data.decode()
    assert verify(export.splitlines(keepends=True)).events > 1


ACTIONS = {
    "result": ("/m/{match}/desk", "quick", {"result": WON}),
    "result at the table's card": ("{desk}", "result-{match}", {"result": WON}),
    "result on the scorer's page": ("/m/{match}/score", "quick", {"result": WON}),
    "walkover": ("/m/{match}/desk", "walkover", {"result": '{"absent": [1]}'}),
    "awarded game": ("/m/{match}/desk", "rule", {"award": "game", "side": 1, **WHY}),
    "awarded match": ("/m/{match}/desk", "rule", {"award": "match", "side": 1, **WHY}),
    "correction": ("/m/{played}/desk", "quick", {"result": '{"games": [1, 2]}', **WHY}),
    "reopening": ("/m/{played}/desk", "reopen", WHY),
    "date": ("/m/{match}/desk", "place", {"when": "2030-01-12T19:00"}),
    "late entry": ("{desk}/pairs", "add_pair", {"first": "Eli", "second": "Fia"}),
    "mended name": ("{desk}/pairs/{pair}", "amend", {"first": "Miren", "club": "Irun"}),
    "substitute": ("{desk}/pairs/{pair}", "replace_player", {"name": "Miren"}),
    "swap": ("{desk}/pairs/{pair}", "swap", {"other": "{rival}", **WHY}),
    "withdrawal": ("{desk}/pairs/{pair}", "withdraw", {"annul": "yes"}),
    "removal": ("{desk}/pairs/{pair}", "remove", {}),
    "settings": ("{desk}/settings", "save_settings", {"name": "Bowl", "tables": 3}),
    "archiving": ("{desk}/settings", "archive", {}),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_undo_puts_everything_back(local, admin, action):
    cup = local.tournament(4, stages=LEAGUE, tables=2)
    played, match = cup.matches(round=1)
    local.result(played["id"])
    names = {"desk": f"/t/{cup.id}/desk", "match": match["id"], "played": played["id"]}
    names |= dict(zip(("pair", "rival"), match["pairs"], strict=True))
    path, form, typed = ACTIONS[action]
    typed = {key: names["rival"] if key == "other" else value for key, value in typed.items()}
    before = picture(cup), local.get(f"/matches/{match['id']}")["games"]
    admin.open(path.format(**names)).send(form.format(**names), typed)
    if "confirm" in admin.page.forms:
        admin.send("confirm", confirmed="yes")
    assert (picture(cup), local.get(f"/matches/{match['id']}")["games"]) != before
    undo(admin)
    assert (picture(cup), local.get(f"/matches/{match['id']}")["games"]) == before
    for part in ("records", "links", "matches"):
        assert admin.open(f"/t/{cup.id}/desk/{part}").status == 200
    assert_verifies(cup)


def test_an_undone_draw_is_confirmed_first_and_told_in_public(app, local, admin):
    cup = local.tournament(4, start=False)
    admin.open(f"/t/{cup.id}/desk/format").send("draw").send("undo_action")
    assert "Matches voided" in admin.text and "a draw was taken back" in admin.text
    assert "let the later matches stand" not in admin.text
    assert cup.read()["status"] == "running"
    assert admin.send("confirm", confirmed="yes").path.endswith("/desk/format")
    admin.send("draw")
    for page in ("", "/bracket"):
        assert "has taken back 1 draw." in Visitor(app).open(f"/t/{cup.id}{page}").text
    told = admin.open(f"/t/{cup.id}/desk/records").text
    assert "Draw of stage 1 taken back" in told and "Drawn again, with a fresh seed" in told


def test_a_round_is_taken_back_and_drawn_again_without_the_absent(local, admin):
    cup = local.tournament(6, stages=SWISS)
    for match in cup.matches():
        local.result(match["id"])
    local.work()
    local.play(cup.matches(round=2)[0]["id"], {"type": "start", "mode": "tally"})
    admin.open(f"/t/{cup.id}/desk").send("undraw", WHY)
    assert "1 match that has been begun or played would be voided" in admin.text
    assert "nothing is drawn until you ask" in admin.send("confirm", confirmed="yes").text
    for pair in cup.pairs[:2]:
        local.post(f"{cup.path}/pairs/{pair['id']}/withdraw")
    admin.send("advance")
    assert len(cup.matches(status="scheduled")) == 2
    undo(admin)
    assert (cup.matches(status="scheduled"), cup.read()["redraws"]) == ([], 2)


def test_a_round_drawn_after_the_preview_is_shown_before_it_is_taken_back(local, admin):
    cup = local.tournament(4, stages=SWISS, auto_advance=False)
    for match in cup.matches():
        local.result(match["id"])
    admin.open(f"/t/{cup.id}/desk").send("undraw", WHY)
    local.post(f"{cup.path}/advance")
    assert "things changed while you looked" in admin.send("confirm", confirmed="yes").text
    assert cup.read()["redraws"] == 0
    confirmation = admin.page
    for _ in ("a tap", "and its double"):
        admin.page = confirmation
        assert "The draw is taken back." in admin.send("confirm", confirmed="yes").text
    assert (cup.read()["redraws"], len(cup.matches(status="settled"))) == (1, 2)


def test_undoing_a_removal_says_that_the_pair_needs_a_new_slip(local, admin):
    cup = local.tournament(3, start=False)
    page = f"/t/{cup.id}/desk/pairs/{cup.pairs[2]['id']}"
    assert "its slip again" not in undo(admin.open(page).send("amend", first="Miren")).text
    assert "The pair’s old link no longer works" in undo(admin.open(page).send("remove")).text


def test_nothing_is_said_of_places_or_corrections_where_nothing_is_played(local, admin):
    cup = local.tournament(4, stages=LEAGUE)
    undo(admin.open(f"/m/{cup.matches()[0]['id']}/desk").send("quick", result=WON))
    assert "Corrected" not in admin.open(f"/t/{cup.id}/desk").text
    for pair in cup.pairs:
        admin.open(f"/t/{cup.id}/desk/pairs/{pair['id']}").send("remove")
        assert "Matches voided" in admin.text and "Places that change" not in admin.text


def test_undo_voids_a_later_match_only_once_that_is_confirmed(local, admin):
    cup = local.tournament(4)
    first, second = (match["id"] for match in cup.matches())
    local.result(first)
    admin.open(f"/m/{second}/desk").send("quick", result=WON)
    final = cup.matches()[2]["id"]
    local.play(final, {"type": "start", "mode": "tally"})
    assert "would be voided" in admin.send("undo_action").text
    assert local.get(f"/matches/{final}")["status"] == "playing"
    admin.send("confirm", confirmed="yes")
    assert [match["status"] for match in cup.matches()] == ["settled", "scheduled", "void"]


def test_undo_leaves_alone_what_has_changed_since_and_counts_once(local, admin):
    cup = local.tournament(4, stages=LEAGUE)
    first, second = (match["id"] for match in cup.matches(round=1))
    admin.open(f"/m/{first}/desk").send("quick", result=WON)
    local.result(first, (0, 2), reason="Misread")
    assert admin.send("undo_action").status == 409
    assert "has changed since" in admin.text
    assert local.get(f"/matches/{first}")["games"] == [0, 2]

    tapped = admin.open(f"/m/{second}/desk").send("quick", result=WON).page
    seq = undo(admin) and cup.read()["seq"]
    admin.page = tapped
    assert undo(admin) and cup.read()["seq"] == seq


def test_an_awarded_game_is_undone_though_play_has_gone_on(local, admin):
    match = local.friendly("tally")["id"]
    admin.open(f"/m/{match}/desk").send("rule", award="game", side=1, **WHY)
    local.play(match, {"type": "stones", "side": 0, "stones": 7})
    undo(admin)
    now = local.get(f"/matches/{match}")
    assert (now["games"], now["stones"]) == ([0, 0], [7, 0])
    assert "is taken back" in admin.open(f"/m/{match}").text


def test_nobody_can_undo_the_action_of_another(app, local, admin):
    cup = local.tournament(4, stages=LEAGUE)
    second = cup.matches(round=1)[1]["id"]
    offer = admin.open(f"/m/{second}/score").send("quick", result=WON).page.forms["undo_action"]
    for role in ("scorer", "organiser"):
        other = Visitor(app, cup.token(role)).open(f"/m/{cup.matches(round=2)[0]['id']}/score")
        other.path = f"/t/{cup.id}/score"
        borrowed = {key: value for key, value in offer.items() if key != "_csrf"}
        assert other.send("quick", borrowed).status == 409
    assert local.get(f"/matches/{second}")["winner"] == 0


def test_a_late_pair_taken_back_has_its_matches_to_play(local, admin):
    cup = local.tournament(4, stages=LEAGUE)
    late = cup.pairs[0]["id"]
    local.post(f"{cup.path}/pairs/{late}/withdraw")
    local.work()
    assert "Becomes" in admin.open(f"/t/{cup.id}/desk/pairs/{late}").send("reinstate").text
    admin.send("confirm", confirmed="yes")
    assert len(cup.matches(pair=late, status="scheduled")) == 3
    assert "Its walkovers are to be played" in admin.open(f"/t/{cup.id}/desk/records").text


def test_a_mistyped_pair_leaves_the_public_list_and_can_be_put_back(app, local, admin):
    cup = local.tournament(3, start=False)
    admin.open(f"/t/{cup.id}/desk/pairs/{cup.pairs[2]['id']}").send("remove")
    assert "Pair 3" not in Visitor(app).open(f"/t/{cup.id}/pairs").text
    admin.open(f"/t/{cup.id}/desk/pairs").send("restore")
    assert "Pair 3" in Visitor(app).open(f"/t/{cup.id}/pairs").text
    undo(admin)
    assert cup.read()["pair_count"] == 2


def test_an_archived_tournament_is_off_the_front_page(app, local, admin):
    cup = local.tournament(2, name="Only a trial")
    admin.open(f"/t/{cup.id}/desk/settings").send("archive")
    assert "Only a trial" not in Visitor(app).open("/").text + admin.open("/").text
    assert "Only a trial" in admin.open("/?archived=true").text


def test_a_grown_list_enters_only_its_new_pair_and_repeats_are_warned_of(local, admin):
    cup = local.tournament(0, start=False)
    page, listed = f"/t/{cup.id}/desk/pairs", "Ane Ruiz / Bo\nCleo / Dan"
    admin.open(page).send("preview_list", list=listed).send("import_list")
    admin.open(page).send("preview_list", list=listed)
    assert "import_list" not in admin.page.forms
    admin.send("preview_list", list=f"{listed}\nEli / Ane Ruiz")
    assert "2 pairs of the list are already entered" in admin.text
    assert "Ane Ruiz is also in the pair Ane Ruiz / Bo." in admin.text
    assert "1 pair is entered." in admin.send("import_list").text
    undo(admin)
    admin.open(page).send("add_pair", first="Dan", second="Cleo")
    assert "Dan / Cleo were already entered, as Cleo / Dan." in admin.text
    undo(admin)
    assert cup.read()["pair_count"] == 2


@pytest.mark.parametrize("mode", ["tally", "dealt"])
def test_a_pairs_link_and_a_tables_pad_follow_what_is_taken_back(app, local, admin, mode):
    cup = local.tournament(2, tables=1)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    own, pad = Visitor(app, pair["token"]), Visitor(app, cup.token("table", table=1))

    def playable():
        """The match that both phones offer to play, if any."""
        pages = own.open(f"/t/{cup.id}/pairs/{pair['id']}"), pad.open(f"/t/{cup.id}/tables/1/pad")
        assert [page.status for page in pages] == [200, 200]
        offered = [form["match"][0] for name, form in own.page.forms.items() if "report" in name]
        assert all(each in pad.reply.text for each in offered)
        return offered[0] if offered else None

    local.play(match, {"type": "start", "mode": mode})
    local.result(match)
    local.work()
    assert playable() is None
    admin.open(f"/m/{match}/desk").send("reopen", WHY).send("confirm", confirmed="yes")
    assert admin.path == f"/m/{playable()}/desk"
    assert (playable() == match) == (mode == "tally")
    assert admin.open(f"/m/{match}").status == 200
    admin.open(f"/t/{cup.id}/desk").send("undraw", WHY).send("confirm", confirmed="yes")
    assert playable() is None
    admin.send("draw")
    assert playable() == cup.matches(status="scheduled")[0]["id"]
    local.result(playable(), token=cup.token("table", table=1))
