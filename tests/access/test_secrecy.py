"""Nothing that is worked out or drawn of a match in play depends on its cards or hidden signals.

tests/rules/test_properties.py shows this of the rules' own views. Here two associations hold the
same matches, and those in play differ only in what a bystander cannot see.
"""

import re
from random import Random

from mus.app.projections.analyses import analyse_due
from mus.cli import bots
from mus.rules.cards import DECK
from mus.rules.retell import retell
from mus.rules.views.events import plain
from tests.support.clubs import Club
from tests.support.sharing import local
from tests.web.pages import Visitor, with_pages

__all__ = ["local"]

RULES = {"preset": "standard", "games_to_win": 1, "target": 20}
PAIRS = ("Ane Arana/Bo Berg", "Ada Ay/Cleo Cruz", "Eva Eder/Fia Falk", "Gil Gras/Ian Ibar")
WINK = {"type": "signal", "seat": 3, "gesture": "wink", "seen_by": [1]}
ADDRESSES = (
    "/api/v1/matches/{live}",
    "/api/v1/matches/{dealt}",
    "/api/v1/matches/{live}/analysis",
    "/api/v1/matches/{live}/scoreboard.json",
    "/api/v1/matches/{settled}/analysis",
    "/api/v1/tournaments/{cup}/matches",
    "/api/v1/tournaments/{cup}/scoreboard.json",
    "/api/v1/associations/{club}/people/{person}",
    "/api/v1/associations/{club}/people/{person}/style",
    "/api/v1/tournaments/{cup}/style",
    "/t/{cup}/style",
    "/m/{live}",
    "/m/{dealt}",
    "/m/{dealt}/overlay",
    "/m/{live}/board?chance=1",
    "/m/{settled}",
    "/t/{cup}",
    "/t/{cup}/hall",
    "/a/{club}/people/{person}",
)
HASHES_AND_QR_CODES = r'[0-9a-f]{16,}|d="M[^"]*(h\dm\d 0){3}[^"]*"'


def with_other_cards(value, swap):
    if isinstance(value, dict):
        return {key: with_other_cards(each, swap) for key, each in value.items()}
    if isinstance(value, list):
        return [with_other_cards(each, swap) for each in value]
    return swap.get(value, value)


def in_play(rng):
    """A scribe's commands up to the second deal's cut, and the same with other secrets."""
    events = bots.play_match(RULES, rng)
    commands = [plain(told.command) for told in retell(events, cards=True, signals=True)]
    kinds = [command["type"] for command in commands]
    start = kinds.index("deal", kinds.index("deal") + 1)
    end = kinds.index("cut", start) + 1
    swap = dict(zip(DECK, rng.sample(DECK, len(DECK)), strict=True))
    other = commands[:start] + with_other_cards(commands[start:end], swap)
    return [*commands[:end], WINK], [command for command in other if command["type"] != "signal"]


def deal_by_server(local, match, *, signals):
    """Each such match has a deck of its own."""
    local.play(match, {"type": "start", "mode": "dealt"})
    seats = local.claim_seats(match)
    if signals:
        local.play(match, {"type": "signal", "gesture": "wink"}, token=seats[1])
    local.play(match, {"type": "cut"}, {"type": "bet", "stones": 2}, token=seats[0])


def served(local, app, commands):
    """Each address's answer to a bystander and to the organiser, less what is its own anyway."""
    club = Club(local)
    cup = club.cup(*PAIRS, stages=[{"format": "round_robin"}], tables=2, rules=RULES)
    cup.matches()
    settled, live, dealt = (f"{cup.id}-m{number}" for number in (1, 3, 4))
    local.play(settled, *bots.scribe_match(RULES, Random(3)))
    local.play(live, *commands)
    deal_by_server(local, dealt, signals=WINK in commands)
    local.work()
    list(analyse_due(local.service))
    name = local.get(f"/matches/{live}")["players"][0]["name"]
    ids = {"club": club.id, "cup": cup.id, "person": club.person(name)["id"]}
    answers = {}
    for role, token in (("bystander", None), ("organiser", cup.organiser)):
        client = Visitor(app, *filter(None, [token])).client
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        for address in ADDRESSES:
            path = address.format(live=live, dealt=dealt, settled=settled, **ids)
            reply = client.get(path, headers=headers)
            assert reply.status_code == (409 if path.endswith(f"{live}/analysis") else 200), path
            answers[role, address] = re.sub(
                f"{club.id}|{cup.id}|{HASHES_AND_QR_CODES}", "…", reply.text
            )
    return answers


def test_no_figure_or_page_depends_on_a_live_card_or_an_unseen_signal(local, clock):
    clock.stop()
    app, (told, other) = with_pages(local.service), in_play(Random(1))
    one, another = served(local, app, told), served(local, app, other)
    assert '"chance":[0.' in one["bystander", "/api/v1/matches/{live}"]
    assert "Ane Arana" in one["bystander", "/api/v1/tournaments/{cup}/style"]
    assert "Turning points" in one["bystander", "/m/{settled}"]
    for key, answer in one.items():
        assert answer == another[key], key
