from io import BytesIO

import pytest
from PIL import Image

from mus.schemas.publishing import LANGUAGES
from mus.tournament.formats import FORMATS
from mus.web.i18n import languages
from mus.web.publishing import picture, typesetting
from mus.web.publishing.chat_text import MOST_CHARACTERS
from mus.web.publishing.typesetting import TextBox, TextStyle, drawable, fitted, font
from tests.web.layout.cups import PLAYERS, long_names
from tests.web.pages import Visitor

KNOCKOUT = {"format": "single_elimination"}


@pytest.fixture
def lettering(monkeypatch):
    """Every line of text that is put on a picture."""
    lines = []

    def noted(text, box, style):
        lines.extend((found := fitted(text, box, style))[0])
        return found

    monkeypatch.setattr(typesetting, "fitted", noted)
    return lines


def test_the_summary_follows_the_night_from_the_pairs_to_the_podium(local, fetch):
    cup = local.tournament(3, start=False, tables=1)
    home = f"http://localhost/t/{cup.id}"
    assert fetch(cup, "summary.txt").text == (
        f"Cup\nPairs\n\n3 pairs\n1. Pair 1\n2. Pair 2\n3. Pair 3\n\n{home}/pairs\n"
    )
    local.post(f"{cup.path}/start")
    assert "\nTable 1: Pair 2 – Pair 3\nBye: Pair 1\n" in fetch(cup, "summary.txt").text
    cup.play_out()
    assert fetch(cup, "summary.txt").text == (
        f"Cup\nPodium\n\nTxapeldunak · Champions\n🥇 Pair 1\n🥈 Pair 2\n🥉 Pair 3\n\n{home}\n"
    )
    assert "\nPair 2 2–0 Pair 3\n" in fetch(cup, "summary.txt", round=1).text
    standings = fetch(cup, "summary.txt", show="standings", lang="es").text
    assert "Clasificación" in standings
    assert "\n1. Pair 1 (1–0)\n2. Pair 2 (1–1)\n3. Pair 3 (0–1)\n" in standings


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_s_draw_and_standings_name_every_pair(local, fetch, format):
    cup = local.tournament(9, stages=[{"format": format}])
    local.work()
    for show in ("draw", "standings"):
        text = fetch(cup, "summary.txt", show=show, round=1).text
        assert [text.count(pair["name"]) for pair in cup.pairs] == [1] * 9, text


def test_a_bracket_s_draw_has_a_later_round_s_match_that_is_already_known(local, fetch):
    text = fetch(local.tournament(5), "summary.txt").text
    assert "\nPair 4 – Pair 5\n" in text and "\nPair 2 – Pair 3\n" in text


def test_a_named_stage_has_a_podium_of_its_own(app, local, fetch):
    plate = KNOCKOUT | {"name": "Plate", "from": {"stage": 1, "take": "rest"}}
    groups = {"format": "round_robin", "qualifiers": 2}
    cup = local.tournament(4, stages=[groups, KNOCKOUT | {"name": "Bowl"}, plate]).play_out()
    podiums = [stage.get("podium") for stage in cup.read("/standings")["stages"]]
    bowl, own = ("🥇 {name}\n".format(**podium[0]) for podium in podiums[1:])
    both, one = fetch(cup, "summary.txt").text, fetch(cup, "summary.txt", stage=3).text
    assert f"Champions · Bowl\n{bowl}" in both and f"Plate\n{own}" in both
    assert f"Plate\n{own}" in one and "Bowl" not in one
    visitor = Visitor(app).open(f"/t/{cup.id}/share")
    offered = [a["href"] for _, a in visitor.page.tags if "/share?" in a.get("href", "")]
    assert f"/t/{cup.id}/share?show=podium&stage=3" in offered
    assert {visitor.open(address).status for address in offered} == {200}


@pytest.mark.parametrize(
    ("query", "status", "code"),
    [
        ({"show": "podium"}, 409, "nothing_to_share"),
        ({"round": 9}, 409, "nothing_to_share"),
        ({"stage": 2}, 404, "no_such_stage"),
        ({"show": "everything"}, 422, "invalid"),
        ({"lang": "tlh"}, 422, "invalid"),
    ],
)
def test_what_cannot_be_shared_is_refused(local, fetch, query, status, code):
    reply = fetch(local.tournament(2), "summary.png", **query)
    assert (reply.status_code, reply.json["code"]) == (status, code)


def test_a_picture_is_drawn_once_for_each_change_and_language(local, fetch, monkeypatch):
    cup, drawn, draw = local.tournament(4), [], picture.draw_png
    monkeypatch.setattr(picture, "draw_png", lambda *given: drawn.append(1) or draw(*given))
    files = [fetch(cup, "summary.png", lang=lang).data for lang in ("eu", "eu", "fr", "eu")]
    assert (len(drawn), len(set(files))) == (2, 2)
    local.result(cup.matches()[0]["id"])
    assert fetch(cup, "summary.png", lang="eu").data not in files
    assert Image.open(BytesIO(files[0])).size == (1200, 630)


def test_an_erased_name_is_in_no_text_or_picture_even_before_a_worker_has_run(
    local, fetch, lettering
):
    cup = long_names(local, 2, "round_robin").play_out()

    def shown():
        lettering.clear()
        for show in ("draw", "standings", "podium", "pairs", "cover"):
            assert fetch(cup, "summary.png", show=show, lang="es").data
            yield fetch(cup, "summary.txt", show=show, lang="es").text
            yield " ".join(lettering)
            lettering.clear()

    [champion] = [p for p in cup.pairs if p["id"] == cup.read("/standings")["final"][0]["pair"]]
    player = champion["players"][0]
    assert all(player["name"] in each for each in shown())
    local.post(f"{cup.path}/players/{player['id']}/erase")
    mark = languages.catalogue("es").gettext("(erased)")
    assert all(player["name"] not in each and mark in each for each in shown())


def test_a_large_field_is_cut_to_one_message_and_says_so(local, fetch, lettering):
    cup = local.tournament(0, start=False, stages=[{"format": "swiss"}], tables=65)
    rows = (f"{PLAYERS[4]} {n} / {PLAYERS[5]} {n}" for n in range(130))
    local.post(f"{cup.path}/pairs/import", "\n".join(rows).encode())
    local.post(f"{cup.path}/start")
    text = fetch(cup, "summary.txt").text
    assert MOST_CHARACTERS - 250 < len(text) <= MOST_CHARACTERS
    assert f"… and {65 - text.count('Table ')} more" in text
    assert max(Image.open(BytesIO(fetch(cup, "summary.png").data)).size) < 4000
    assert sum(PLAYERS[4] in line for line in lettering) == 128
    assert [line for line in lettering if "…" in line] == ["… and 1 more"]


@pytest.mark.parametrize("text", [" / ".join(PLAYERS[4:6]), "W" * 200, "Los de siempre " * 13])
def test_no_text_leaves_its_box(text):
    lines, size = fitted(text, TextBox(0, 0, 400, 76), TextStyle(30, "black"))
    assert len(lines) * size <= 76
    assert max(map(font(size, False).getlength, lines)) <= 400
    assert lines[0].startswith(text[:10])


def test_the_font_has_the_letters_of_every_language():
    letters = "ñÑáéíóúüÁ¿¡åäöÅÄÖçàèêëîïôùûœŒÉ«»’–·…ºª"
    assert drawable(letters) == letters
    assert drawable("In\u0303aki 🃏❤️ 李") == "Iñaki ?"
    assert set(LANGUAGES) == set(languages.NAMES)


def properties(visitor, path):
    tags = visitor.open(path).page.tags
    return {given["property"]: given["content"] for _, given in tags if "property" in given}


def test_a_link_unfolds_with_a_title_and_a_picture_unless_it_is_private(app, local, admin):
    cup, stranger = local.tournament(2, name='"Mus" <b>& Co'), Visitor(app)
    for page in (f"/t/{cup.id}", f"/t/{cup.id}/standings", f"/m/{cup.matches()[0]['id']}"):
        found = properties(stranger, f"{page}?lang=sv")
        assert found["og:title"] == '"Mus" <b>& Co'
        assert found["og:description"].startswith("2 lag")
    cover = Image.open(BytesIO(stranger.client.get(found["og:image"]).data))
    assert cover.size == (int(found["og:image:width"]), int(found["og:image:height"]))
    local.patch(cup.path, {"private": True})
    assert properties(stranger, f"/t/{cup.id}") == properties(admin, f"/t/{cup.id}") == {}
    assert stranger.client.get(found["og:image"]).status_code == 401
    assert cup.id not in admin.open(f"/t/{cup.id}/summary.txt").reply.text


def test_the_date_and_venue_are_in_the_link_the_text_and_the_pictures(app, local, fetch, lettering):
    announced = {"starts_at": "2099-07-06T17:00:00Z", "timezone": "Europe/Madrid", "venue": "Txoko"}
    cup = local.tournament(2, start=False, **announced)
    said = "lunes, 6 de julio de 2099, 19:00 · Txoko"
    found = properties(Visitor(app), f"/t/{cup.id}?lang=es")
    assert found["og:description"] == f"{said} · 2 parejas"
    assert fetch(cup, "summary.txt", lang="es").text.startswith(f"Cup\n{said}\n")
    for show in ("cover", "pairs"):
        assert fetch(cup, "summary.png", show=show, lang="es").data
    assert lettering.count(said) == 2
    local.patch(cup.path, {"venue": "Frontón"})
    assert properties(Visitor(app), f"/t/{cup.id}?lang=es")["og:image"] != found["og:image"]


def test_one_reader_s_host_is_not_put_in_another_s_preview(app, local):
    path = f"/t/{local.tournament(2).id}"
    assert "//bar.test/" in app.test_client().get(path, base_url="http://bar.test").text
    assert "//bar.test/" not in app.test_client().get(path).text
