"""Apply a tournament's events to its state. Nothing here decides, draws or refuses."""

from collections.abc import Iterator, Mapping
from sys import intern
from typing import Any

from msgspec.structs import asdict, replace

from mus.rules.outcome import Outcome
from mus.rules.state import Relief, relieved, substituted
from mus.tournament import events as e
from mus.tournament.diary import revised, round_date, with_fixture, with_stage_dated
from mus.tournament.draw import Draw
from mus.tournament.evolve_clock import with_attendance, with_clock, without_void_clock
from mus.tournament.evolve_hand import after_round_undrawn, hat_after
from mus.tournament.evolve_pair import with_amendment, with_entry, with_substitute
from mus.tournament.hall import reindexed
from mus.tournament.method import first_method
from mus.tournament.persistent import Map
from mus.tournament.register import Register
from mus.tournament.schedule import in_its_round, rescheduled
from mus.tournament.seeds import RevealedSeed
from mus.tournament.state import (
    DrawMade,
    DrawnStage,
    Fixture,
    PairResult,
    Removal,
    Tournament,
)


def evolve(state: Tournament | None, event: e.Event) -> Tournament:
    if state is None:
        if not isinstance(event, e.TournamentCreated):
            raise ValueError(f"a tournament cannot begin with {type(event).__name__}")
        return Tournament(
            **asdict(event), pairs=Register(f"{event.id}-p"), fixtures=Register(f"{event.id}-m")
        )
    return _apply_to_fixture(replace(state, seq=state.seq + 1), event)


def _apply_to_fixture(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.FixtureScheduled():
            return _store(state, None, _scheduled(state, event))
        case e.TableAssigned(match, table):
            booking = None if table else state.fixtures[match].booked_table
            return _change(state, match, table=table, booked_table=booking)
        case e.FixtureBegun(match, lineup):
            return _change(state, match, status="playing", lineup=lineup)
        case e.FixtureFinished(match, outcome):
            return _change(state, match, status="finished", provisional=outcome)
        case e.FixtureSettled(match, outcome, revision, final_hash):
            settled = {"settled_revision": revision, "final_hash": final_hash, "provisional": None}
            return _change(state, match, status="settled", outcome=outcome, **settled)
        case e.FixtureForfeited(match, outcome):
            return _forfeited(state, match, outcome)
        case e.FixtureReset(match):
            return _change(state, match, status="scheduled", lineup=None, billed=None, reliefs=())
        case e.FixtureReplaced(match):
            fixture = state.fixtures[match]
            return _change(state, match, reliefs=fixture.reliefs[: fixture.reliefs_in_play])
        case e.FixtureResumed(match):
            return _change(state, match, **_resumed(state, state.fixtures[match]))
        case e.FixtureCorrected():
            return _corrected(state, event)
        case e.AdvancementKept(match, outcome):
            return _change(state, match, kept=outcome)
        case e.FixtureVoided(match):
            return _voided(state, match)
        case e.ResultReported(match):
            return _change(state, match, **_reported(state.fixtures[match], event))
        case e.ResultUpheld(match):
            return _change(state, match, lone_report=None)
    return _apply_to_diary(state, event)


def _apply_to_diary(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.FixturePlaced(match, table, date, now, booked):
            booking, by_hand = table if booked else None, table is not None and not booked
            state = _dated(state, match, date, booked_table=booking, called_by_hand=by_hand)
        case e.DateProposed(match, pair, date, now):
            first, second = state.fixtures[match].proposals
            is_first = pair == state.fixtures[match].pairs[0]
            return _change(state, match, proposals=(date, second) if is_first else (first, date))
        case e.DateAgreed(match, date, now):
            state = _dated(state, match, date, called_by_hand=False, proposals=(None, None))
            state = _change(state, match, date_agreed=True)
        case e.StageDated():
            return with_stage_dated(state, event)
        case e.TimeReached(now):
            pass
        case _:
            return _apply_to_draw(state, event)
    return replace(state, diary=replace(state.diary, now=now or state.diary.now))


def _dated(state: Tournament, match: str, date: str | None, /, **changes: Any) -> Tournament:
    """Give a match a date. If that is a new one, it settles whatever its pairs had proposed."""
    if date != state.fixtures[match].scheduled_at:
        changes["proposals"] = (None, None)
    return _change(state, match, scheduled_at=date, **changes)


def _apply_to_draw(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.HatOpened() | e.BallDrawn() | e.BallPutBack() | e.HatPutAway():
            return replace(state, hat=hat_after(state.hat, event))
        case e.DrawnByHand(stage, made):
            draw = state.drawn[stage].draw
            draw = replace(draw, by_hand=(*draw.by_hand, made))
        case e.StageDrawn():
            return _drawn(replace(state, hat=hat_after(state.hat, event)), event)
        case e.StageUndrawn(stage):
            return _undrawn(state, stage)
        case e.RoundDrawn(stage, number, round_):
            state = replace(state, hat=hat_after(state.hat, event))
            if number > 1:
                state = replace(state, draws=(*state.draws, DrawMade(stage, number)))
            draw = state.drawn[stage].draw
            draw = replace(draw, rounds=(*draw.rounds, round_))
        case e.RoundUndrawn(stage, number):
            state = after_round_undrawn(state, stage, number)
            state = replace(state, draws=tuple(d for d in state.draws if d != (stage, number)))
            draw = state.drawn[stage].draw
            draw = replace(draw, rounds=draw.rounds[:-1])
        case e.PairAdmitted(stage, entrant, group, line, fresh):
            draw = state.drawn[stage].draw.admitting(entrant, group, line, fresh=fresh)
        case e.PairsSwapped(stage, pairs):
            draw = state.drawn[stage].draw.swapped(*pairs)
        case e.QualifiersChanged(stage, moves, entrants):
            draw = state.drawn[stage].draw.moved(dict(moves))
            draw = replace(draw, entrants=entrants, kept_for=None)
        case e.DrawKept(stage, despite):
            draw = replace(state.drawn[stage].draw, kept_for=despite)
        case _:
            return _apply_to_pair(state, event)
    return replace(state, drawn=state.drawn.set(stage, replace(state.drawn[stage], draw=draw)))


def _apply_to_pair(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.PairEntered():
            return with_entry(state, event)
        case e.QualifiersNoted(source, record):
            return replace(state, qualifications=state.qualifications.set(source, record))
        case e.PairAmended():
            return with_amendment(state, event)
        case e.PairWithdrawn(pair, _, annul, barred):
            return _change_pair(_leaving(state, pair), pair, annulled=annul, disqualified=barred)
        case e.PairReinstated(pair):
            return _returning(state, pair)
        case e.PairRemoved(pair):
            return _removed(state, pair)
        case e.PairRestored(pair, in_place):
            return _restored(state, pair, in_place)
        case e.PlayerReplaced():
            return _substituted(state, event)
    return _apply_to_whole(state, event)


def _apply_to_whole(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.TournamentAmended():
            return replace(state, **{k: v for k, v in asdict(event).items() if v is not None})
        case e.StageRanked(stage, groups):
            return replace(_of_version_2(state), final_tables=state.final_tables.set(stage, groups))
        case e.StageReopened(stage):
            return replace(state, final_tables=state.final_tables.delete(stage))
        case e.TieDecided() | e.TieReopened():
            return _tie_ordered(state, event)
        case e.TournamentRanked(places):
            return replace(state, ranking=places)
        case e.TournamentStarted():
            return replace(_reseeded(state, event), status="running", ranking=None)
        case e.TournamentReopened():
            return replace(state, status="running", ranking=None)
        case e.TournamentFinished():
            return replace(state, status="finished")
        case e.ClockSet() | e.ClockPutBack():
            return with_clock(state, event)
        case e.AttendanceNoted():
            return with_attendance(state, event)
        case e.TokensGranted():
            return state
        case e.TokensRevoked(ids):
            return replace(state, revoked=state.revoked.union(ids))
        case e.TextsErased():
            return replace(state, erasures=state.erasures + 1)
        case e.TournamentAdvanced():
            return _reseeded(state, event)
        case e.DrawTakenBack():
            return replace(state, redraws=state.redraws + 1, awaits_redraw=True, hat=None)
    raise ValueError(f"{type(event).__name__} cannot happen to a tournament that exists")


def _voided(state: Tournament, match: str) -> Tournament:
    state = _change(state, match, status="void", table=None, outcome=None, provisional=None)
    return without_void_clock(state, state.fixtures[match])


def _resumed(state: Tournament, fixture: Fixture) -> dict[str, Any]:
    """The changes to a match that is in play again. It is seated anew: its table may be taken."""
    return {
        "status": "playing",
        "table": None,
        "provisional": None,
        "reports": (None, None),
        "lone_report": None,
        "reliefs": (*fixture.reliefs, *_reliefs_due(state, fixture)),
        "reliefs_in_play": len(fixture.reliefs),
    }


def _reliefs_due(state: Tournament, fixture: Fixture) -> Iterator[Relief]:
    """The changes of player that the match's pairs made while it was over."""
    seated = relieved(state.lineup(fixture), fixture.reliefs)
    for side, pair in enumerate(fixture.pairs):
        then, now = seated[side::2], state.pairs[pair].players
        left = (player for player in then if all(player.id != each.id for each in now))
        came = (player for player in now if all(player.id != each.id for each in then))
        yield from map(Relief, left, came)


def _drawn(state: Tournament, event: e.StageDrawn) -> Tournament:
    """Store a stage's draw. One that is drawn again keeps its rules, method and matches."""
    draw = Draw(event.entrants, event.groups, passed_over=event.passed_over)
    method = event.method or first_method(state.stages[event.stage - 1])
    new = DrawnStage(draw, event.rules, method, Map(), 0, state.seed)
    drawn, made = state.drawn.get(event.stage, new), DrawMade(event.stage, None)
    draws = tuple(each for each in state.draws if each.stage != event.stage or each == made)
    state = replace(state, draws=draws if made in draws else (*draws, made))
    state = _of_version_2(state) if event.method else state
    return replace(state, drawn=state.drawn.set(event.stage, replace(drawn, draw=draw)))


def _undrawn(state: Tournament, stage: int) -> Tournament:
    if stage in state.final_tables:
        state = replace(state, final_tables=state.final_tables.delete(stage))
    draws = tuple(each for each in state.draws if each.stage != stage)
    state = replace(state, drawn=state.drawn.delete(stage), draws=draws)
    return state if state.drawn else replace(state, status="open", ranking=None)


def _tie_ordered(state: Tournament, event: e.TieDecided | e.TieReopened) -> Tournament:
    drawn = state.drawn[event.stage]
    others = tuple(order for order in drawn.tie_orders if order != event.order)
    orders = (*others, event.order) if isinstance(event, e.TieDecided) else others
    return replace(state, drawn=state.drawn.set(event.stage, replace(drawn, tie_orders=orders)))


def _reseeded(state: Tournament, event: e.TournamentStarted | e.TournamentAdvanced) -> Tournament:
    if event.seed is None and state.revealed:
        return state
    new = RevealedSeed.of(event.seed or state.seed, event.called_number)
    return replace(state, seed=new.seed, revealed=(*state.revealed, new), awaits_redraw=False)


def _leaving(state: Tournament, pair: str) -> Tournament:
    others = (other for other in state.withdrawn if other != pair)
    return _change_pair(replace(state, withdrawn=(*others, pair)), pair, withdrawn=True)


def _returning(state: Tournament, pair: str) -> Tournament:
    state = replace(state, withdrawn=tuple(other for other in state.withdrawn if other != pair))
    cleared = dict.fromkeys(("withdrawn", "annulled", "disqualified"), False)
    return _change_pair(state, pair, walkovers=(), **cleared)


def _removed(state: Tournament, pair: str) -> Tournament:
    draws = {number: stage.draw for number, stage in state.drawn.items()}
    state = _change_pair(state, pair, removal=Removal(state.pairs[pair].withdrawn, draws))
    return _with_draws(_leaving(state, pair), {n: d.without(pair) for n, d in draws.items()})


def _restored(state: Tournament, pair: str, in_place: bool) -> Tournament:
    removal = state.pairs[pair].removal
    if removal is None:
        raise ValueError("the pair was not removed")
    state = _with_draws(_change_pair(state, pair, removal=None), removal.draws if in_place else {})
    return _leaving(state, pair) if removal.withdrawn else _returning(state, pair)


def _with_draws(state: Tournament, draws: dict[int, Draw]) -> Tournament:
    stages = {number: replace(state.drawn[number], draw=draw) for number, draw in draws.items()}
    return replace(state, drawn=state.drawn.update(stages))


def _forfeited(state: Tournament, match: str, outcome: Outcome) -> Tournament:
    for side in outcome.absent:
        pair = state.pairs[state.fixtures[match].pairs[side]]
        state = _change_pair(state, pair.id, walkovers=(*pair.walkovers, match))
    return _change(state, match, status="finished", outcome=outcome, forfeited=True)


def _of_version_2(state: Tournament) -> Tournament:
    return replace(state, history_version=max(state.history_version, 2))


def _scheduled(state: Tournament, event: e.FixtureScheduled) -> Fixture:
    rules = state.drawn[event.stage].rules.at(event.level)
    place = (event.stage, event.slot, event.group, event.round)
    # Each decoded event has its own copies of the ids, and a league names a pair in every round.
    pairs = intern(event.pairs[0]), intern(event.pairs[1])
    date = round_date(state, event.stage, event.round)
    return Fixture(event.match, len(state.fixtures) + 1, *place, pairs, rules, scheduled_at=date)


def _corrected(state: Tournament, event: e.FixtureCorrected) -> Tournament:
    fixture = state.fixtures[event.match]
    same_winner = event.outcome is not None and event.outcome.winner == event.previous.winner
    return _change(
        state,
        event.match,
        **({"status": "finished"} if event.outcome else _resumed(state, fixture)),
        outcome=event.outcome,
        kept=fixture.kept if same_winner else None,
        lineup=state.lineup(fixture),
        forfeited=False,
        final_hash=None,
        corrections=fixture.corrections + 1,
    )


def _reported(fixture: Fixture, event: e.ResultReported) -> dict[str, Any]:
    (first, second), told = fixture.reports, event.outcome
    return {
        "reports": (told, second) if event.pair == fixture.pairs[0] else (first, told),
        "lone_report": told if event.alone else fixture.lone_report,
    }


def _substituted(state: Tournament, event: e.PlayerReplaced) -> Tournament:
    pair = state.pairs[event.pair]
    for fixture in state.fixtures.values():
        if pair.id in fixture.pairs and fixture.id not in event.matches:
            state = _keep(state, _outlasting(state, fixture, event))
    for match in event.matches:
        lineup = substituted(state.lineup(state.fixtures[match]), event.player, event.substitute)
        state = _change(state, match, lineup=lineup)
    return with_substitute(state, event)


def _outlasting(state: Tournament, fixture: Fixture, event: e.PlayerReplaced) -> Fixture:
    """A match whose line-up a substitution leaves alone. If it is in play, the change is noted."""
    if fixture.lineup is None:
        billed = fixture.billed or state.lineup(fixture)
        return replace(fixture, billed=billed) if fixture.outcome else fixture
    seated = relieved(fixture.lineup, fixture.reliefs) if fixture.status == "playing" else ()
    added = (Relief(player, event.substitute) for player in seated if player.id == event.player)
    return replace(fixture, reliefs=(*fixture.reliefs, *added))


def _change_pair(state: Tournament, pair: str, /, **changes: Any) -> Tournament:
    return replace(state, pairs=state.pairs.set(pair, replace(state.pairs[pair], **changes)))


def _change(state: Tournament, match: str, /, **changes: Any) -> Tournament:
    fixture = state.fixtures[match]
    return _store(state, fixture, revised(fixture, replace(fixture, **changes)))


def _store(state: Tournament, old: Fixture | None, new: Fixture) -> Tournament:
    return replace(
        _keep(state, new),
        hall=reindexed(state.hall, old, new),
        drawn=state.drawn.set(new.stage, _recounted(state.drawn[new.stage], old, new)),
        schedule=rescheduled(state.schedule, old, new),
        diary=with_fixture(state.diary, old, new),
    )


def _keep(state: Tournament, fixture: Fixture) -> Tournament:
    fixtures = state.fixtures.set(fixture.id, fixture)
    return replace(state, fixtures=fixtures, rounds=in_its_round(state.rounds, fixture))


def _recounted(stage: DrawnStage, old: Fixture | None, new: Fixture) -> DrawnStage:
    matches, results = stage.matches, stage.results
    if old is None:
        matches = matches.set(new.slot, new.id)
    elif new.status == "void":
        matches = matches.delete(new.slot)
    elif old.outcome == new.outcome and old.kept == new.kept:
        # The very same object tells the decider that nothing can follow from this event.
        return stage
    undecided = stage.undecided + _is_undecided(new) - _is_undecided(old)
    if old is not None:
        results = _results(stage, new)
    return replace(stage, matches=matches, undecided=undecided, results=results)


def _results(stage: DrawnStage, fixture: Fixture) -> Map[str, Mapping[str, PairResult]]:
    results = stage.results
    for side, pair in enumerate(fixture.pairs):
        own = results.get(pair, {})
        if fixture.outcome:
            result = PairResult(fixture.pairs[1 - side], side, fixture.outcome)
            results = results.set(pair, {**own, fixture.id: result})
        elif fixture.id in own:
            results = results.set(pair, {m: each for m, each in own.items() if m != fixture.id})
    return results


def _is_undecided(fixture: Fixture | None) -> bool:
    return fixture is not None and fixture.outcome is None and fixture.status != "void"
