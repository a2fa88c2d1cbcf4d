"""No text is cut, overflows or overlaps: on any page at 360 px, or on any slide of the hall."""

import gzip
import re
from pathlib import Path

import pytest

from mus.app.core.context import RequestContext
from mus.app.ops.phone_check import check_code
from mus.web.i18n.languages import NAMES as LANGUAGES
from tests.app.tournaments.signups.books import Book
from tests.support.api import WORKED_DEAL
from tests.support.browser import PHONE, assert_accessible
from tests.support.clubs import Club
from tests.web.layout.cups import PLAYERS, from_a_hat, long_names, play

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}
TV = {"viewport": {"width": 1280, "height": 720}}
NOT_PAGES = re.compile(
    r"/static/|/(stream|export|suggestions)$|\.(<|\w+$)|^/enter/|^/language/|^/time$"
)
TALLY = {"type": "start", "mode": "tally"}

MISFITS = Path(__file__).with_name("misfits.js").read_text()
IN_PAGE = f"""() => {{
  const misfits = {MISFITS};
  document.querySelectorAll("details").forEach((fold) => {{ fold.open = true }});
  const found = misfits(document.body);
  const width = document.documentElement.scrollWidth;
  if (width > screen.width) found.push(`the page is ${{width}} pixels wide`);
  for (const dialog of document.querySelectorAll("dialog:not([open])")) {{
    dialog.showModal();
    found.push(...misfits(dialog));
    dialog.removeAttribute("open");
  }}
  return found;
}}"""
IN_PICTURES = f"""(pictures) => {{
  const misfits = {MISFITS};
  const stage = document.getElementById("screen");
  return Object.entries(pictures).flatMap(([address, markup]) => {{
    stage.innerHTML = markup;
    return misfits(stage).map((fault) => `${{address}}: ${{fault}}`);
  }});
}}"""


@pytest.fixture(scope="module")
def night(local):
    """Two groups of four, with a match over, one disputed, one in play and others waiting."""
    groups = {"format": "round_robin", "groups": 2, "qualifiers": 2}
    cup = play(long_names(local, 8, groups, "swiss", tables=2), 5)
    cup.over = cup.matches(status="settled")[0]["id"]
    disputed, playing = [match for match in cup.matches(status="scheduled") if match["table"]]
    for pair, games in zip(disputed["pairs"], ((2, 0), (0, 2)), strict=True):
        local.result(disputed["id"], games, token=cup.token_of(pair))
    local.play(playing["id"], TALLY, {"type": "stones", "side": 0, "stones": 38})
    cup.disputed, cup.playing = disputed, playing
    local.work()
    return cup


@pytest.fixture(scope="module")
def finished(local):
    cup = long_names(local, 5, "double_elimination").play_out()
    local.work()
    return cup


@pytest.fixture(scope="module")
def scribed(local):
    """A friendly at its first showdown."""
    local.service.clock.stop()
    match = local.friendly("scribed", PLAYERS[2:6])["id"]
    local.play(match, *WORKED_DEAL)
    yield match
    local.service.clock.reset()


@pytest.fixture(scope="module")
def dealt(local):
    match = local.friendly(None, PLAYERS[2:6])["id"]
    local.play(match, {"type": "start", "mode": "dealt"})
    return match, local.claim_seats(match)[0]


@pytest.fixture(scope="module")
def season_cup(local):
    """A finished tournament that counts towards a season."""
    terms = {"name": "Gipuzkoako Txapelketa 2027", "points": [100, 65, 33], "best": 6}
    season = Club(local).post("/seasons", terms)["id"]
    return long_names(local, 5, "single_elimination", season=season, weight=1.25).play_out()


@pytest.fixture(scope="module")
def mirror(local):
    """A tournament of another server's."""
    export = Path(__file__).parents[2] / "upgrades/releases/1.0.0/tf7x5q3390ny.jsonl.gz"
    return local.post("/mirrors", gzip.decompress(export.read_bytes()))["id"]


@pytest.fixture(scope="module")
def pages(site, local, night, finished, scribed, dealt, season_cup, mirror):
    """An address for each of the app's routes, and more for pages that have several faces."""
    waiting = long_names(local, 4, "single_elimination", start=False, private=True)
    betting = local.friendly("scribed", PLAYERS[2:6])["id"]
    local.play(betting, *WORKED_DEAL[:3])
    organiser = RequestContext(local.service, local.admin)
    usual = {"t": night.id, "scope": night.id, "m": night.disputed["id"]}
    usual |= {"n": night.playing["table"], "p": night.disputed["pairs"][0]}
    held = season_cup.read()
    usual |= {"a": held["association"], "season": held["season"]}
    usual |= {"person": season_cup.read("/pairs")["items"][2]["players"][0]["person"]}
    book = Book(local, places=1, fee=12.5, closes_at="2999-01-01T19:00:00Z")
    book.mark(
        book.sign_up(*PLAYERS[:2], contact=f"{'x' * 40}@example.org"), present=True, paid=True
    )
    for players in (PLAYERS[:2], PLAYERS[2:3], PLAYERS[3:4]):
        signup = {"t": book.id, "signup": book.sign_up(*players)["id"]}
    special = {
        "/hello/<code>": {"code": check_code(organiser, night.id, "a try", "an address")},
        "/m/<m>": {"m": scribed},
        "/m/<m>/receipt": {"m": night.over},
        "/m/<m>/seat": {"m": dealt[0]},
        "/t/<t>/desk/format": {"t": waiting.id},
        "/t/<t>/desk/hat": {"t": from_a_hat(local, 5, "swiss", 3).id},
    }
    routes = {
        rule.rule
        for rule in site.url_map.iter_rules()
        if rule.endpoint.startswith("web.") and "GET" in rule.methods
    }
    routes.remove("/verify/<check>")  # test_verify.py makes a report, and opens it on a phone.
    special |= {route: signup for route in routes if "/signup" in route}
    special |= {route: {"t": mirror} for route in routes if "/mirror" in route}
    return [
        *(
            address
            for route in sorted(routes)
            if not NOT_PAGES.search(route)
            for address in addresses(route, usual | special.get(route, {}))
        ),
        *(f"/t/{waiting.id}/desk/{page}" for page in ("settings", "pairs")),
        *(f"/t/{finished.id}{page}" for page in ("", "/bracket", "/standings")),
        *(f"/m/{match}/pad" for match in (scribed, betting)),
        f"/m/{night.over}/desk",
        "/nowhere",
    ]


def addresses(route, values):
    """Fill in a route. A KeyError here asks for a value for a new route's variable."""
    if choice := re.search(r"<any\((.*?)\):\w+>", route):
        routes = (route.replace(choice[0], word) for word in choice[1].split(", "))
        return [address for each in routes for address in addresses(each, values)]
    return [re.sub(r"<(?:\w+:)?(\w+)>", lambda variable: str(values[variable[1]]), route)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_phone_and_is_accessible(still_page, pages, dealt, language):
    page, faults = still_page(SMALL_PHONE), []
    page.request.get(f"/enter/{dealt[1]}", max_redirects=0)
    for address in pages:
        reply = page.goto(f"{address}?lang={language}")
        assert reply.status == (404 if address == "/nowhere" else 200), address
        faults += [f"{address}: {fault}" for fault in page.evaluate(IN_PAGE)]
        # The markup is the same in every language, and a display is not meant for a phone.
        if language == "en" and not address.endswith(("/hall", "/board", "/overlay")):
            assert_accessible(page)
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="module")
def halls(local, night, finished, season_cup):
    """Between them, these have every kind of slide in every arrangement."""
    vacas = {"games_to_win": 4, "vacas_to_win": 2}
    knockout = {"format": "single_elimination", "third_place": True}
    cups = [
        long_names(local, 11, "swiss", start=False),
        long_names(local, 11, knockout, tables=2, rules=vacas),
        play(long_names(local, 23, "swiss", tables=10), 1),
        long_names(local, 12, {"format": "round_robin", "groups": 4}, tables=1),
        play(long_names(local, 7, "round_robin", tables=1), 4),
        long_names(local, 11, knockout).play_out(),
    ]
    local.result(cups[-1].matches()[0]["id"], (0, 2), reason="Misread", keep_draw=True)
    games = [{"type": "stones", "side": side, "stones": 40} for side in (0, 1, 0)]
    stones = [{"type": "stones", "side": side, "stones": 38} for side in (0, 1)]
    local.play(cups[1].matches()[0]["id"], TALLY, *games, *stones)
    local.work()
    hats = [(15, "tiers"), *((15, {"format": "round_robin", "groups": n}) for n in (2, 4))]
    return [
        night,
        finished,
        *cups,
        season_cup,
        *(from_a_hat(local, *hat, balls=12) for hat in hats),
    ]


def slides(client, cup, language):
    found = {}
    while True:
        address = f"/t/{cup.id}/hall?lang={language}&page={len(found)}"
        markup = client.get(f"{address}&part=1").text
        if f'data-page="{len(found)}"' not in markup:
            return found
        found[address] = markup


def test_every_slide_fits_the_hall_s_screen(still_page, site, halls):
    client, pictures = site.test_client(), {}
    for cup in halls:
        for language in LANGUAGES:
            pictures |= slides(client, cup, language)
    templates = Path(site.blueprints["web.displays"].root_path, "templates/displays/slides")
    kinds = set(re.findall(r'class="slide (\w+)', "".join(pictures.values())))
    assert kinds == {template.stem for template in templates.iterdir()}
    page = still_page(TV)
    page.goto(f"/t/{halls[0].id}/hall?seconds=600")
    faults = page.evaluate(IN_PICTURES, pictures)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("kind", ["board", "overlay"])
def test_a_match_fits_its_screen(still_page, site, local, night, halls, scribed, kind):
    betting = local.friendly("scribed", PLAYERS[2:6], games_to_win=4, vacas_to_win=2)["id"]
    local.play(betting, *WORKED_DEAL[:10])
    matches = (night.over, night.playing["id"], halls[3].matches()[0]["id"], scribed, betting)
    wanted = (f"/m/{m}/{kind}?lang={language}&part=1" for m in matches for language in LANGUAGES)
    pictures = {address: site.test_client().get(address).text for address in wanted}
    page = still_page(TV)
    page.goto(f"/m/{betting}/{kind}")
    faults = page.evaluate(IN_PICTURES, pictures)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("address", "size", "style", "fault"),
    [
        (
            "/hall?lang=eu&show=matches",
            TV,
            ".table { width: 12rem } .table span { font-size: 2.3rem; letter-spacing: 0.06em;"
            " text-transform: uppercase }",
            "“Hurrengoa” overflows",
        ),
        (
            "/hall?show=standings",
            TV,
            ".panel .name.longest { width: 7rem }",
            "“José Antonio Fernández García” is cut",
        ),
        (
            "/bracket?lang=sv",
            SMALL_PHONE,
            ".cross, .cross * { display: revert !important }",
            "“Placering” is cut",
        ),
        ("/pairs?lang=eu", SMALL_PHONE, ".path .spread > .score { flex: 0 1 auto }", "overflows"),
        ("/pairs", SMALL_PHONE, ".path small { margin-bottom: -1.1rem }", "overlaps"),
        ("/standings", SMALL_PHONE, ".standings .rank { min-width: 9rem }", "is broken"),
    ],
    ids=["next", "names", "place", "scores", "overlap", "word"],
)
def test_the_measuring_catches_a_bad_style(still_page, night, address, size, style, fault):
    page = still_page(size)
    page.goto(f"/t/{night.id}{address}")
    page.evaluate(
        """(rules) => {
          const sheet = new CSSStyleSheet();
          sheet.replaceSync(rules);
          document.adoptedStyleSheets = [sheet];
        }""",
        style,
    )
    assert fault in "\n".join(page.evaluate(IN_PAGE))
