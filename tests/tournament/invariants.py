"""What must hold of any night, whatever its plan and whatever went wrong."""

from collections import Counter, defaultdict

from msgspec import json

from mus.tournament import events as e
from mus.tournament.clashes import dated_matches
from mus.tournament.decider import evolve
from mus.tournament.draw import is_pair
from mus.tournament.formats import format_of
from mus.tournament.intake import origin
from mus.tournament.play import StagePlay
from mus.tournament.replay import first_fault
from mus.tournament.views import bracket_view, standings_view
from tests.tournament.night import read


def assert_no_pair_is_in_two_stages(night):
    """A pair's stages are one path: it came to each from the last one before that has it."""
    state, last = night.state, {}
    for stage, drawn in sorted(state.drawn.items()):
        assert len(drawn.draw.pairs) == len(set(drawn.draw.pairs))
        for entrant in (each for each in drawn.draw.entrants if is_pair(each.pair)):
            source = origin(state, stage, entrant) if stage > 1 else None
            assert source == last.get(entrant.pair), f"{entrant.pair} is astray in stage {stage}"
            last[entrant.pair] = stage


def assert_no_pair_plays_in_two_stages(night):
    """While nothing is taken back, only a consolation has a pair with a match left elsewhere."""
    stages = defaultdict(set)
    for fixture in night.live():
        for pair in fixture.pairs:
            stages[pair].add(fixture.stage)
    left = {stage for each in stages.values() for stage in sorted(each)[:-1]}
    for stage in (night.state.stages[number - 1] for number in left):
        assert stage.third_place or stage.format == "double_elimination"


def assert_diary_is_in_step(night):
    live = night.live()
    dated = {(f.scheduled_at, f.id) for f in live if f.scheduled_at}
    assert {(f.scheduled_at, f.id) for f in dated_matches(night.state)} == dated
    proposed = {f.id for f in live if any(f.proposals) and f.unplayed}
    assert set(night.state.diary.proposed) == proposed


def assert_hall_is_in_order(night):
    live = night.live()
    seated = [fixture for fixture in live if fixture.table]
    assert len({fixture.table for fixture in seated}) == len(seated)
    assert len({pair for fixture in seated for pair in fixture.pairs}) == 2 * len(seated)
    assert all(night.state.at_table(fixture.table) == fixture for fixture in seated)
    assert not any(set(night.state.withdrawn).intersection(fixture.pairs) for fixture in live)
    if len(seated) < night.state.tables and not night.state.diary.now:
        busy = {pair for f in live if f.table or f.status == "playing" for pair in f.pairs}
        assert all(busy.intersection(fixture.pairs) for fixture in live)


def assert_schedule_is_in_step(night):
    schedule, rounds, paths, void = night.state.schedule, defaultdict(tuple), defaultdict(tuple), {}
    for f in night.state.fixtures.values():
        if f.status == "void":
            void[f.number] = f.id
            continue
        rounds[f.stage, f.round] += (f,)
        for pair in f.pairs:
            paths[pair] += (f.id,)
    assert {key: tuple(each.values()) for key, each in night.state.rounds.items()} == rounds
    assert (schedule.paths, schedule.void) == (paths, void)


def assert_ended_well(night):
    state = night.state
    assert not night.live()
    ranked = [row["pair"] for row in night.standings()["final"]]
    drawn = [p.id for p in state.listed_pairs if not p.withdrawn or p.id in night.draw().pairs]
    assert sorted(ranked) == sorted(drawn)
    removed = [f'"{pair.id}"' for pair in state.pairs.values() if pair.removal]
    shown = json.encode([night.standings(), night.bracket()]).decode()
    assert not any(pair in shown for pair in removed)
    for stage in state.drawn:
        play = StagePlay.of(state, stage)
        slots = format_of(play).slots(play)
        wanted = {slot.key: set(slot.pairs) for slot in slots if slot.pairs}
        assert wanted == {f.slot: set(f.pairs) for f in night.fixtures(stage=stage)}
        rounds = Counter((f.round, pair) for f in play.fixtures for pair in f.pairs)
        assert set(rounds.values()) <= {1}
    assert_no_pair_is_in_two_stages(night)


def assert_nobody_played_without_consent_voided(night):
    consented = {match for event in night.events for match in getattr(event, "void", ())}
    consented |= {event.match for event in night.events if isinstance(event, e.FixtureReplaced)}
    assert {f.id for f in night.fixtures("void") if f.begun} == consented


def assert_history_gives_the_same(night):
    """Store the events, then rebuild from them, and replay them as the verifier does."""
    stored = [json.decode(json.encode(event), type=type(event)) for event in night.events]
    state = None
    for event in stored:
        state = evolve(state, event)
    assert state == night.state
    assert standings_view(state, read) == standings_view(night.state, read)
    assert bracket_view(state, read) == bracket_view(night.state, read)
    assert first_fault(stored) is None
