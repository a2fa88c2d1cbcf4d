"""Reserves, pairs without players and chosen groups, through the API and the pages."""

import pytest

from mus.audit.verifier import verify
from tests.web.pages import Visitor

GROUPS = [{"format": "round_robin", "groups": 2}]


def exported(cup):
    cup.api.work()
    text = cup.api.send("GET", f"{cup.path}/export").data.decode()
    verify(text.splitlines())
    return text


def enter(cup, **details):
    cup.pairs.append(cup.api.post(f"{cup.path}/pairs", details))
    return cup.pairs[-1], f"{cup.path}/pairs/{cup.pairs[-1]['id']}"


def refusal(cup, method, path, body=None, token=None):
    return cup.api.send(method, path, body, token=token or cup.organiser).problem


def names(people):
    return [each["name"] for each in people]


@pytest.fixture
def cup(local):
    return local.tournament(0, start=False, tables=1)


def test_the_reserve_comes_in_with_one_tap_and_goes_back_with_another(admin, local, cup):
    admin.open(f"/t/{cup.id}/desk/pairs").send(
        "add_pair", first="Ane", second="Jon", reserve="Peio"
    )
    (pair,) = cup.read("/pairs")["items"]
    for page in ("desk/pairs", "pairs", f"pairs/{pair['id']}", "print/pairs"):
        assert "Reserve: Peio" in admin.open(f"/t/{cup.id}/{page}").text
    admin.open(f"/t/{cup.id}/desk/pairs/{pair['id']}")
    admin.send("reserve", player=pair["players"][1]["id"])
    (changed,) = cup.read("/pairs")["items"]
    assert (changed["players"][1], changed["reserve"]) == (pair["reserve"], None)

    admin.send("undo_action")
    (back,) = cup.read("/pairs")["items"]
    assert (back["players"], back["reserve"]) == (pair["players"], pair["reserve"])
    path, other = f"{cup.path}/pairs/{pair['id']}", pair["players"][0]["id"]
    assert local.post(f"{path}/replace", {"player": other, "name": "peio"})["warnings"] == []
    assert refusal(cup, "POST", f"{path}/replace", {"player": other}) == (422, "no_reserve")
    enter(cup, players=["Maite", "Kepa"])
    local.post(f"{cup.path}/start")
    exported(cup)


def test_a_reserve_is_erased_under_every_spelling_even_once_taken_off(admin, local, cup):
    pair, path = enter(cup, players=["Ane", "Jon"], reserve="Peio Agirre")
    assert local.patch(path, {"reserve": "Peru Aguirre"})["reserve"]["id"] == pair["reserve"]["id"]
    assert local.patch(path, {"club": "Ongi"})["reserve"]["name"] == "Peru Aguirre"
    assert local.patch(path, {"reserve": None})["reserve"] is None
    assert "Peru Aguirre" in admin.open(f"/t/{cup.id}/desk/pairs/{pair['id']}").text
    later, _ = enter(cup, players=["Maite", "Kepa"])
    local.post(f"{cup.path}/start")
    assert "Peio Agirre" in exported(cup)
    local.post(f"{cup.path}/players/{pair['reserve']['id']}/erase")
    assert "Peio" not in exported(cup) and "Peru" not in exported(cup)
    assert pair["reserve"]["id"] not in [player["id"] for player in later["players"]]


def test_a_reserve_who_is_in_another_pair_is_pointed_out(cup):
    enter(cup, players=["Ane Sanz", "Jon"])
    pair, _ = enter(cup, name="Bar Sol", reserve="Ane Sanz")
    assert [each["code"] for each in pair["warnings"]] == ["duplicate_player"]


def test_a_pair_needs_players_or_a_name(cup):
    assert refusal(cup, "POST", f"{cup.path}/pairs", {"club": "Ongi"}) == (422, "invalid")
    _, path = enter(cup, name="Bar Sol")
    assert refusal(cup, "PATCH", path, {"name": None}) == (422, "name_needed")
    body = {"player": f"{cup.id}-j1", "name": "Ane"}
    assert refusal(cup, "POST", f"{path}/replace", body) == (409, "players_unnamed")


def test_bars_play_unnamed_and_are_named_from_their_page_or_the_pad(app, admin, local, cup):
    (sol, sol_path), (luna, luna_path) = enter(cup, name="Bar Sal"), enter(cup, name="Bar Luna")
    local.patch(sol_path, {"name": "Bar Sol"})
    local.post(f"{cup.path}/start")
    (match,) = cup.matches()
    assert names(match["players"]) == ["Bar Sol 1", "Bar Luna 1", "Bar Sol 2", "Bar Luna 2"]
    assert match["unnamed"] == [0, 1]
    for page in ("", "/pairs", "/hall", "/print/pairs", "/print/sheets", "/desk", "/desk/pairs"):
        assert admin.open(f"/t/{cup.id}{page}").status == 200 and "Bar Sol" in admin.text
        assert "Bar Sol 1" not in admin.text

    players = {"players": ["Ane", "Jon"]}
    assert refusal(cup, "PUT", f"{sol_path}/players", players, luna["token"]) == (403, "other_pair")
    own = Visitor(app, sol["token"]).open(f"/t/{cup.id}/pairs/{sol['id']}")
    assert "Ane / Jon" in own.send(f"players-{sol['id']}", first="Ane", second="Jon").text
    assert refusal(cup, "PUT", f"{sol_path}/players", players) == (409, "already_named")
    pad = Visitor(app, cup.token("table", table=1)).open(f"/t/{cup.id}/tables/1/pad")
    assert "Who plays for Bar Luna?" in pad.text and "Who plays for Bar Sol?" not in pad.text
    assert "Who plays" not in pad.send(f"players-{luna['id']}", first="Eva", second="Bo").text
    assert names(local.get(luna_path)["players"]) == ["Eva", "Bo"]
    local.patch(luna_path, {"reserve": "Peio"})
    assert (
        "Pair changed to: Bar Luna, Eva / Bo, Reserve: Peio"
        in admin.open(f"/t/{cup.id}/desk/records").text
    )
    exported(cup)


def test_a_match_of_unnamed_pairs_has_a_record_and_takes_the_names_later(admin, local, cup):
    (sol, path), _ = enter(cup, name="Bar Sol"), enter(cup, name="L" * 200)
    local.post(f"{cup.path}/start")
    match = cup.matches()[0]["id"]
    local.play(
        match, {"type": "start", "mode": "tally"}, {"type": "stones", "side": 1, "stones": 7}
    )
    for page in ("", "/pad", "/board", "/desk"):
        assert admin.open(f"/m/{match}{page}").status == 200
    record = local.send("GET", f"/matches/{match}/record").data
    again = local.friendly(players=names(local.get(f"/matches/{match}")["players"]))["id"]
    assert local.put(f"/matches/{again}/record", record)["stones"] == [0, 7]

    admin.open(f"/t/{cup.id}/desk/pairs/{sol['id']}").send("amend", first="Ane", second="Jon")
    assert names(local.get(f"/matches/{match}")["players"])[::2] == ["Ane", "Jon"]
    local.post(f"{cup.path}/players/{local.get(path)['players'][0]['id']}/erase")
    assert (local.get(path)["name"], names(local.get(path)["players"])) == (
        "Bar Sol",
        ["(erased)", "Jon"],
    )
    exported(cup)


def test_a_preview_is_read_again_with_other_columns_and_the_draw_keeps_its_groups(
    admin, local, cup
):
    rows = [f"Bar {n};Suplente {n};{town}" for n, town in enumerate(["Haro"] * 4 + ["Alfaro"] * 2)]
    text = "\n".join(["Bar;Suplente;Pueblo", *rows])
    desk = f"/t/{cup.id}/desk/pairs"
    admin.open(desk).send("preview_list", list=text, without_players="yes")
    assert "Columns left out: B, C" in admin.text
    assert "Reserve: Suplente 5 · Group 2" in admin.send("columns", reserve="B", group="C").text
    admin.send("import_list")
    admin.open(desk).send("preview_list", list=text, without_players="yes")
    assert "6 pairs of the list are already entered" in admin.text

    enter(cup, name="Bar 6")
    local.patch(cup.path, {"stages": GROUPS})
    local.post(f"{cup.path}/start")
    groups = cup.read("/standings")["stages"][0]["groups"]
    assert [sorted(names(group["rows"])) for group in groups] == [
        ["Bar 0", "Bar 1", "Bar 2", "Bar 3"],
        ["Bar 4", "Bar 5", "Bar 6"],
    ]
    exported(cup)


@pytest.mark.parametrize("chosen", [(1, 1, 2, 3), (1, 1, 1, 2)])
def test_groups_that_do_not_fit_the_stage_refuse_the_draw(local, chosen):
    cup = local.tournament(0, start=False, stages=GROUPS)
    paths = [enter(cup, name=f"Bar {n}", group=group)[1] for n, group in enumerate(chosen)]
    assert refusal(cup, "POST", f"{cup.path}/start") == (422, "groups_do_not_fit")
    local.patch(paths[2], {"group": None})
    local.patch(paths[3], {"group": 2})
    local.post(f"{cup.path}/start")
    assert refusal(cup, "PATCH", paths[0], {"group": 2}) == (409, "already_drawn")
