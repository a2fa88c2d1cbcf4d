import html
import re

import pytest

from mus.app.displays.feeds import showdowns
from mus.web.common.lettering import fit
from tests.support.api import WORKED_DEAL


@pytest.fixture
def client(site):
    return site.test_client()


def page_of(client, address):
    reply = client.get(address)
    assert reply.status_code == 200, reply.text
    return reply.text


def text_of(client, address):
    picture = page_of(client, address).partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", f"<{picture}")).split())


def all_slides(client, cup, query=""):
    slides = []
    while True:
        address = f"/t/{cup.id}/hall?page={len(slides)}&{query}"
        if slides and 'data-page="0"' in page_of(client, address):
            return slides
        slides.append(text_of(client, address))


@pytest.mark.parametrize("kind", ["board", "overlay"])
def test_a_showdown_is_held_with_its_stones_and_no_card_shows_before(client, local, clock, kind):
    clock.stop()
    match = local.friendly("scribed")["id"]
    address = f"/m/{match}/{kind}"
    client.get(f"/enter/{local.admin}")
    local.play(match, *WORKED_DEAL[:10])
    assert "Pares 2 stones Bet 2 Cleo" in text_of(client, address)
    assert 'class="card' not in page_of(client, address)

    local.play(match, *WORKED_DEAL[10:], {"type": "deal"})
    assert page_of(client, address).count('class="card') == 16
    assert "Grande +1 Chica +1 Juego +2" in text_of(client, address)
    clock.advance(seconds=showdowns.HOLD_SECONDS)
    assert 'class="card' not in page_of(client, address)


def test_a_showdown_that_wins_a_game_shows_that_game_s_stones(client, local, clock):
    clock.stop()
    match = local.friendly("scribed")["id"]
    local.play(match, *WORKED_DEAL)
    ordago = [
        {"type": "cut", "seat": 1},
        {"type": "ordago", "seat": 1},
        {"type": "accept", "seat": 2},
    ]
    local.play(match, WORKED_DEAL[0], *ordago)
    assert "Ane / Bo 40 +36" in text_of(client, f"/m/{match}/board")
    local.play(match, *[{"type": "undo"}] * 4)
    assert "Showdown" not in text_of(client, f"/m/{match}/board")


@pytest.mark.parametrize(
    "format", ["single_elimination", "double_elimination", "round_robin", "swiss", "ceros"]
)
def test_the_hall_pages_through_every_pair_from_entry_to_ranking(client, local, format):
    count = 5 if format == "round_robin" else 11
    options = {"swiss": {"rounds": 2}, "ceros": {"lives": 1}}.get(format, {})
    cup = local.tournament(count, start=False, tables=2, stages=[{"format": format, **options}])
    everyone = {f"Pair {number}" for number in range(1, count + 1)}

    def named(query=""):
        local.work()
        return set(re.findall(r"Pair \d+", " ".join(all_slides(client, cup, query))))

    assert named() == everyone
    local.post(f"{cup.path}/start")
    assert named("show=bracket,standings") == everyone
    assert "At the tables" in all_slides(client, cup)[0]
    winner = cup.play_out().read("/standings")["final"][0]["name"]
    assert all_slides(client, cup)[0].startswith("Final ranking")
    assert f"Cup 1 {winner}" in all_slides(client, cup)[0]
    assert named("show=standings") == everyone


@pytest.mark.parametrize(
    ("count", "format", "tables"),
    [(64, "swiss", 16), (33, "swiss", 8), (21, "single_elimination", 2), (19, "round_robin", 8)],
)
def test_the_hall_shows_every_pair_that_plays_waits_or_rests(client, local, count, format, tables):
    cup = local.tournament(count, tables=tables, stages=[{"format": format}])
    local.work()
    slides = all_slides(client, cup, "show=matches")
    assert len(set(re.findall(r"Pair \d+", " ".join(slides)))) == count
    resting = [slide for slide in slides if slide.startswith("Resting or waiting")]
    # A league's resting pair already has its next match, and is shown with that.
    assert bool(resting) == (count % 2 == 1 and format != "round_robin")
    assert not any(re.search(r"\d+ Pair \d+ \d+ Pair|Cup \d+ Pair", slide) for slide in resting)


def test_a_private_tournament_s_displays_take_a_viewer_s_token_and_no_other(client, local):
    cup = local.tournament(tables=1, private=True)
    viewer, match = cup.token("viewer"), cup.matches()[0]["id"]
    for address in (f"/t/{cup.id}/hall", f"/t/{cup.id}/tables/1/board", f"/m/{match}/overlay"):
        own = re.search(r'data-address="(.*?)"', page_of(client, f"{address}?token={viewer}"))[1]
        stream = client.head(f"{html.unescape(own)}part=1&stream=1", buffered=True)
        assert (stream.status_code, stream.mimetype) == (200, "text/event-stream")
        for shut in (address, f"{address}?stream=1", f"{address}?token={cup.organiser}"):
            refused = client.get(shut)
            assert refused.status_code == 401
            assert 'http-equiv="refresh" content="10"' in refused.text


def test_the_hall_never_puts_the_organiser_s_token_in_its_code(client, local):
    cup = local.tournament(private=True)
    local.work()
    client.get(f"/enter/{cup.organiser}")
    assert 'class="qr"' not in page_of(client, f"/t/{cup.id}/hall")
    assert 'class="qr"' in page_of(client, f"/t/{cup.id}/hall?token={cup.token('viewer')}")


def test_names_and_options_stay_text(client, local):
    cup = local.tournament(1, start=False, tables=1, name="<i>Cup")
    cup.enter("<script>alert(1)</script>", 'A "B" & C')
    local.post(f"{cup.path}/start")
    local.work()
    for path in ("hall", "tables/1/board", "tables/1/overlay"):
        page = page_of(client, f'/t/{cup.id}/{path}?lang="><script>alert(1)&page=x&seconds=-1')
        assert "&lt;script&gt;alert(1)" in page
        assert "<script>alert" not in page and "<i>Cup" not in page


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Ane / Bo", ["Ane / Bo"]),
        ("María de los Ángeles Urrutia / Jon", ["María de los Ángeles Urrutia", "Jon"]),
        ("Sociedad Gastronómica Gaztelubide", ["Sociedad Gastronómica", "Gaztelubide"]),
        ("X" * 200, ["X" * 200]),
    ],
)
def test_a_long_name_is_broken_between_its_players_or_its_words(name, lines):
    assert re.findall("<span>(.*?)</span>", fit(name, 11)) == lines


def test_screens_gives_a_private_tournament_s_addresses_with_a_viewer_s_token(client, local, admin):
    cup = local.tournament(2, tables=1, private=True)
    someone_s = local.post(f"{cup.path}/tokens", {"role": "viewer", "label": "Ane"})["token"]

    def addresses():
        tags = admin.open(f"/t/{cup.id}/desk/screens").page.tags
        offered = (given["value"] for tag, given in tags if tag == "input" and "readonly" in given)
        return [each for each in offered if not each.startswith("<iframe")]

    first = addresses()
    assert [client.get(address).status_code for address in first] == [200] * 3
    assert addresses() == first
    made = local.get(f"{cup.path}/tokens", token=local.admin)["items"][-1]
    assert made["role"] == "viewer" and made["token"] != someone_s
    assert all(address.endswith(f"?token={made['token']}") for address in first)
    local.ok("DELETE", f"{cup.path}/tokens/{made['id']}")
    assert [client.get(each[0]).status_code for each in (first, addresses())] == [401, 200]
