"""Seeded single games for the fit and the studies, and the players who play them."""

import pickle
import tempfile
from pathlib import Path
from random import Random

import msgspec

from mus.cli import bots
from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.match import decide, fold, match_opened
from mus.rules.ruleset import resolve
from mus.rules.terms import SEATS
from mus.rules.text import TextRef
from mus.rules.turns import to_act
from mus.rules.views.legal import legal
from mus.rules.views.viewer import Viewer

CACHE = Path(tempfile.gettempdir()) / "mus-luck-games"
BATCH = 100


def good(state, seat, rng):
    """The bot of `mus simulate`, less its gestures, which none of its calls depend on."""
    deal = state.deal
    stake = {"stake": deal.betting.stake, "ordago": deal.betting.ordago} if deal.betting else {}
    view = {
        "rules": state.rules,
        "gestures": {},
        "deal": {"phase": deal.phase, **stake},
        "hand": deal.hands[seat],
        "legal": legal(state, Viewer(seat=seat)),
    }
    return bots.choose_move(view, rng)


def bad(state, seat, rng):
    """Discards at random, and makes one call in three by the toss of a coin."""
    if state.deal.phase == "discard":
        count = rng.randint(state.rules.min_discard, 4)
        return {"type": "discard", "cards": rng.sample(state.deal.hands[seat], count)}
    if rng.random() < 2 / 3:
        return good(state, seat, rng)
    plain = ("mus", "cut", "pass", "bet", "accept", "decline")
    move = rng.choice([move for move in legal(state, Viewer(seat=seat)) if move.type in plain])
    return {"type": move.type} | ({"stones": move.min} if move.min else {})


def play(rules, rng, sides=(good, good)):
    players = tuple(ev.Player(f"bot{seat}", TextRef(f"Bot {seat}")) for seat in SEATS)
    events = [match_opened(resolve(rules), players)]

    def after(state, command):
        events.extend(caused := decide(state, command))
        return fold(caused, state)

    start = cmd.Start("dealt", mano=rng.randrange(4), secret=rng.randbytes(32).hex())
    state = after(fold(events), start)
    for seat in SEATS:
        state = after(state, cmd.ClaimSeat(seat))
    while state.deal:
        seat = to_act(state.deal)[0]
        move = sides[seat % 2](state, seat, rng)
        state = after(state, msgspec.convert(move | {"seat": seat}, cmd.Command))
    return events


def cached(name, count, make, seed="{name} {number}".format):
    """`count` results of `make(rng)`. Each name has its own seeds, and none is played twice."""
    CACHE.mkdir(exist_ok=True)
    for first in range(0, count, BATCH):
        path = CACHE / f"{name}-{first}.pickle"
        if not path.exists():
            made = [make(Random(seed(name=name, number=first + n))) for n in range(BATCH)]
            path.write_bytes(pickle.dumps(made))
        yield from pickle.loads(path.read_bytes())
