"""From a name to a draw. What the forms stored is read back through the API."""

from io import BytesIO

import pytest

from mus.app.tournaments.spreadsheets.writing import to_xlsx
from mus.rules.ruleset import SIGNAL_TABLES
from mus.tournament.views import plan_view
from mus.web.desk.recipes import recipes
from tests.support.api import LocalApi
from tests.web.pages import Visitor, with_pages


def test_on_a_new_server_the_admins_link_opens_the_first_screen(service):
    app, local = with_pages(service), LocalApi(service)
    assert Visitor(app).open(f"/enter/{local.admin}").path == "/new"


def test_house_rules_are_laid_over_the_preset_and_survive_another_save(local, admin):
    own = {"signals": "own", "signal_31": "Guiñar un ojo", "signal_pares": ""}
    admin.open("/new").send("create", own, name="Cup", preset="basque", target=30, bonuses="no")
    tournament = admin.path.split("/")[2]
    rules = local.get(f"/tournaments/{tournament}")["rules"]
    assert (rules["kings"], rules["target"], rules["bonuses"]) == (4, 30, False)
    assert (rules["signals"]["31"], "pares" in rules["signals"]) == ("guinar_un_ojo", False)

    admin.open(f"/t/{tournament}/desk/settings").send("save_settings", name="Copa", private="yes")
    saved = local.get(f"/tournaments/{tournament}", token=local.admin)
    assert (saved["name"], saved["private"], saved["rules"]) == ("Copa", True, rules)


@pytest.mark.parametrize(
    "file",
    [
        "Jugador 1;Jugador 2\r\nIñaki;Begoña\r\nAne;Bo\r\n".encode("cp1252"),
        to_xlsx("Parejas", [["Jugador 1", "Jugador 2"], ["Iñaki", "Begoña"], ["Ane", "Bo"]]),
    ],
    ids=["csv", "xlsx"],
)
def test_an_uploaded_list_is_stored_only_after_its_preview(local, admin, file):
    cup = local.tournament(0, start=False)
    admin.open(f"/t/{cup.id}/desk").send("preview_list", file=(BytesIO(file), "parejas"))
    assert "Iñaki / Begoña" in admin.text
    assert cup.read()["pair_count"] == 0
    assert admin.send("import_list").path.endswith("/format")
    assert [pair["name"] for pair in cup.read("/pairs")["items"]] == ["Iñaki / Begoña", "Ane / Bo"]


def test_a_list_that_is_refused_stays_in_its_box(local, admin):
    cup, typed = local.tournament(1, start=False), "Cleo / Dan\nDan / Cleo"
    admin.open(f"/t/{cup.id}/desk/pairs").send("preview_list", list=typed)
    assert (admin.status, "import_list" in admin.page.forms) == (422, False)
    assert admin.page.forms["preview_list"]["list"] == [typed]


@pytest.mark.parametrize("pairs", [2, 3, 5, 6, 13, 17, 64])
def test_every_format_on_offer_can_start(app, pairs):
    with app.test_request_context():
        offered = list(recipes(pairs))
    assert [plan_view(each.stages, pairs).problem for each in offered] == [None] * len(offered)


def test_a_draw_with_too_few_pairs_is_refused_in_words(local, admin):
    cup = local.tournament(1, start=False)
    admin.open(f"/t/{cup.id}/desk/format").send("draw")
    assert "At least 2 pairs are needed" in admin.text


def test_stages_are_built_option_by_option_and_survive_another_save(local, admin):
    cup = local.tournament(10, start=False)
    groups = {"1.format": "round_robin", "1.groups": "4, 6", "1.legs": 2, "1.qualifiers": 2}
    knockout = {"2.format": "single_elimination", "2.third_place": "yes", "2.lives": 3}
    more = {"1.tiebreaks.0": "games_won", "2.final_rules.games_to_win": 3}
    admin.open(f"/t/{cup.id}/desk/format").send("draw", adjust="yes")
    admin.send("save_stages", groups | knockout | more)
    admin.send("save_stages", {"3.format": "ceros", "3.take": "rest", "3.source": 1})
    admin.send("save_stages", done="yes")
    assert "Your own plan" in admin.text
    admin.send("draw")
    assert cup.read()["status"] == "running"
    first = {"groups": [4, 6], "legs": 2, "qualifiers": 2, "tiebreaks": ["games_won"]}
    assert cup.read()["stages"] == [
        {"format": "round_robin", **first},
        {"format": "single_elimination", "third_place": True, "final_rules": {"games_to_win": 3}},
        {"format": "ceros", "from": {"stage": 1, "take": "rest"}},
    ]

    admin.open(f"/t/{cup.id}/desk/stages").send("save_stages", {"1.qualifiers": 1, "2.format": ""})
    assert cup.read()["stages"] == [
        {"format": "round_robin", **first, "qualifiers": 1},
        {"format": "ceros", "from": {"stage": 1, "take": "rest"}},
    ]


def test_a_friendly_is_made_played_and_listed(local, admin):
    seats = {f"seat{seat}": name for seat, name in enumerate(["Ane", "Ada", "Bo", "Cleo"])}
    admin.open("/friendlies").send("create_friendly", seats, games_to_win=1)
    admin.send("quick", result='{"games": [0, 1]}')
    assert "Recorded: Ada / Cleo won 1–0." in admin.text
    assert "Ane / Bo against Ada / Cleo 0–1" in admin.open("/friendlies").text


def test_cards_keep_their_codes_until_one_is_revoked(local, admin):
    cup = local.tournament(tables=2)

    def codes():
        tags = admin.open(f"/t/{cup.id}/print/tables").page.tags
        return [given["d"] for tag, given in tags if tag == "path" and "stroke" in given]

    printed = codes()
    assert len(set(printed)) == 2
    assert codes() == printed
    assert "phones cannot use them" in admin.text
    first = next(each for each in cup.read("/tokens")["items"] if each["table"] == 1)
    local.ok("DELETE", f"{cup.path}/tokens/{first['id']}")
    assert [new == old for new, old in zip(codes(), printed, strict=True)] == [False, True]


def test_a_webhook_is_added_and_removed(local, admin):
    """Nothing is sent: there is no courier in this process."""
    cup = local.tournament()
    admin.open(f"/webhooks/{cup.id}").send("add", url="https://club.invalid/x", events="game.won")
    (hook,) = cup.read("/webhooks")["items"]
    assert (hook["url"], hook["events"]) == ("https://club.invalid/x", ["game.won"])
    assert "ping Waiting" in admin.send(f"send-{hook['id']}").text
    assert "club.invalid" not in admin.send(f"remove-{hook['id']}", hook=hook["id"]).text


def test_a_gesture_is_shown_in_words_and_stored_as_its_code(app, local):
    spanish = Visitor(app, local.admin, **{"Accept-Language": "es"}).open("/new")
    assert "_" not in spanish.page.forms["create"]["signal_two_kings"][0]
    spanish.send("create", name="Copa", signals="own")
    rules = local.get(f"/tournaments/{spanish.path.split('/')[2]}")["rules"]
    assert rules["signals"] == SIGNAL_TABLES["standard"]


def test_a_lists_preview_names_the_columns_that_it_leaves_out(local, admin):
    cup = local.tournament(0, start=False)
    typed = "Nº;Jugador 1;Jugador 2;Teléfono\n1;Jon;Ane;600123456"
    admin.open(f"/t/{cup.id}/desk/pairs").send("preview_list", list=typed)
    assert "Columns left out: A, D." in admin.text


def test_a_new_tournament_preselects_the_last_rules_used_else_the_languages(service):
    app, local = with_pages(service), LocalApi(service)

    def preselected(language):
        visitor = Visitor(app, local.admin, **{"Accept-Language": language})
        return visitor.open("/new").page.forms["create"]["preset"]

    assert [preselected(language) for language in ("eu", "es")] == [["basque"], ["standard"]]
    assert preselected("fr") == ["basque"]
    local.tournament(0, start=False, rules={"preset": "basic"})
    assert preselected("eu") == ["basic"]
