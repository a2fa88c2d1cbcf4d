"""What holds in any match, tried on seeded random play."""

import json
from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from mus.analysis.chance.match import match_chance
from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.cards import DECK
from mus.rules.match import decide, fold
from mus.rules.record.writer import write_record
from mus.rules.refusal import Refusal
from mus.rules.replay import commands_of, replay
from mus.rules.review import game_number, ledger, states
from mus.rules.terms import AWARDS, MODES
from mus.rules.views.events import history_view
from mus.rules.views.legal import LegalMove
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer
from mus.schemas.commands import SHAPES
from mus.schemas.match import MatchEventSchema, MatchSchema
from tests.rules.random_play import fill_in, finished_play, offers, random_play
from tests.rules.table import BYSTANDER, REFEREE, SCRIBE, SECRET, Table, read

every_mode = pytest.mark.parametrize("mode", MODES)
SEATED = [kind for kind, shape in SHAPES.items() if "seat" in shape.may_have]


def test_there_are_always_forty_distinct_cards():
    reshuffles = 0
    for seed in range(15):
        for table in random_play(seed, "dealt"):
            if deal := table.state.deal:
                held = [card for hand in deal.hands for card in hand]
                assert sorted([*held, *deal.stock, *deal.pile]) == sorted(DECK)
                reshuffles += deal.reshuffles
    assert reshuffles


def accepts(state, command):
    try:
        return bool(decide(state, msgspec.convert(command, cmd.Command)))
    except Refusal:
        return False


def well_formed(kind, seat, state):
    """A command that could be refused only for coming at the wrong time."""
    hand = state.deal and state.deal.hands[seat]
    fields = {
        "discard": {"cards": hand[:1]} if state.mode == "dealt" and hand else {"count": 1},
        "signal": {"gesture": "nod" if isinstance(state.rules.signals, dict) else "wink"},
        "look": {"toward": (seat + 1) % 4},
        "start": {"mode": "tally", "mano": (state.mano + 1) % 4, "secret": SECRET},
    }
    return {"type": kind, "seat": seat, "stones": 2, "side": 0, "has": True} | fields.get(kind, {})


@every_mode
def test_every_legal_command_is_accepted_and_no_other(mode):
    rng = Random(0)
    for seed in range(4):
        for table in random_play(seed, mode, moves=100):
            state, entries = table.state, offers(table)
            for entry in entries:
                assert accepts(state, fill_in(entry, table, rng)), entry
            offered = {
                (e["type"], seat)
                for e in entries
                for seat in range(4)
                if e.get("seat", seat) == seat
            }
            for kind in SHAPES.keys() - {"rule"}:
                for seat in range(4) if kind in SEATED else [0]:
                    assert (kind, seat) in offered or not accepts(
                        state, well_formed(kind, seat, state)
                    )
            for award in set(AWARDS) - {a for entry in entries for a in entry.get("awards", ())}:
                assert not accepts(state, fill_in({"type": "rule", "awards": [award]}, table, rng))


@every_mode
def test_replaying_the_stored_events_gives_the_live_state(mode):
    for seed in range(15):
        table = finished_play(seed, mode)
        stored = [msgspec.json.decode(msgspec.json.encode(e), type=type(e)) for e in table.events]
        assert fold(stored) == table.state
        replayed = replay(stored)
        assert (replayed.divergence, replayed.state) == (None, table.state)


@every_mode
def test_the_ledger_adds_up_to_the_score(mode):
    for seed in range(15):
        table, taken = finished_play(seed, mode), Counter()
        for entry in ledger(table.events):
            taken[entry.game, entry.payment.side] += 0 if entry.undone else entry.payment.stones
        if not table.state.over:
            game = game_number(table.state)
            assert [taken[game, 0], taken[game, 1]] == table.stones
        if table.state.score.awarded == (0, 0):
            for game, stones in enumerate(table.state.score.finished_games, 1):
                assert (taken[game, 0], taken[game, 1]) == stones


def test_undo_restores_all_that_can_be_seen_but_seq():
    for seed in range(6):
        before = None
        for table in random_play(seed, "scribed"):
            step, view = table.state.last_step, match_view(table.state, SCRIBE, read)
            if before and step and step.before is before[0] and LegalMove("undo") in view.legal:
                undone = fold(decide(table.state, cmd.Undo()), table.state)
                assert replace(match_view(undone, SCRIBE, read), seq=before[1].seq) == before[1]
            before = table.state, view


def served(events, viewer):
    moments = [state for _, event, state in states(events) if ev.is_public(event)]
    views = [(match_view(state, viewer, read), match_chance(state)) for state in moments]
    return views, [item for _, item in history_view(events, viewer, read, opened=False)]


def is_hidden_from(seat, event):
    sees = seat is not None and seat in (
        getattr(event, "seat", None),
        *getattr(event, "seen_by", ()),
    )
    return not ev.is_public(event) and not sees


@pytest.mark.parametrize("viewer", [BYSTANDER, REFEREE, Viewer(1)])
def test_signals_and_looks_that_a_viewer_missed_leave_no_trace(viewer):
    for seed in range(6):
        events = finished_play(seed, "dealt").events
        without = [event for event in events if not is_hidden_from(viewer.seat, event)]
        assert served(without, viewer) == served(events, viewer)


def test_a_scribes_signals_leave_no_trace_in_what_is_served():
    for seed in range(12):
        table, quiet = finished_play(seed, "scribed"), Table()
        quiet.events, quiet.state = table.events[:1], fold(table.events[:1])
        for index, command in commands_of(table.events):
            if ev.is_public(table.events[index]):
                quiet.send(command)
        assert served(quiet.events, REFEREE) == served(table.events, REFEREE)
        assert write_record(quiet.events, read, opened=False) == (
            write_record(table.events, read, opened=False)
        )


def with_other_cards(events, keeping, rng):
    """The same history with every card swapped for another, but those in `keeping`."""
    others = [card for card in DECK if card not in keeping]
    swap = dict(zip(others, rng.sample(others, len(others)), strict=True))

    def swapped(value):
        if isinstance(value, tuple):
            return tuple(map(swapped, value))
        return swap.get(value, value) if isinstance(value, str) else value

    return [type(event)(*swapped(msgspec.structs.astuple(event))) for event in events]


@pytest.mark.parametrize(
    ("mode", "viewer"), [("dealt", REFEREE), ("dealt", Viewer(2)), ("scribed", REFEREE)]
)
def test_nothing_served_before_the_showdown_depends_on_anothers_cards(mode, viewer):
    for seed in range(15):
        events = finished_play(seed, mode).events
        ends = [i for i, e in enumerate(events) if isinstance(e, ev.HandsShown | ev.DealEnded)]
        events = events[: min(ends, default=None)]
        own = {
            card
            for _, _, state in states(events)
            if state.deal and viewer.seat is not None
            for card in state.deal.hands[viewer.seat]
        }
        other = with_other_cards(events, own, Random(seed))
        assert served(other, viewer) == served(events, viewer)


@every_mode
def test_what_is_served_matches_the_documented_schemas(mode):
    match, event = MatchSchema(), MatchEventSchema(many=True)
    for seed in range(4):
        for move, table in enumerate(random_play(seed, mode)):
            if move % 3 == 0 or table.state.over:
                assert match.validate(table.view(Viewer(move % 4, referee=True))) == {}
        assert event.validate(json.loads(json.dumps(table.history(opened=True)))) == {}
