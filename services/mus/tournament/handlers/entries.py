"""Enter, amend, withdraw, reinstate, remove, substitute and swap pairs."""

from collections.abc import Callable

from msgspec import UNSET

from mus.rules.events import Player
from mus.rules.refusal import Conflict, NotFound, Refusal
from mus.rules.text import TextRef
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.draw import Entrant
from mus.tournament.formats import format_of
from mus.tournament.handlers.corrections import sparing_play, voided_play, with_consent
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import admit
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.taking_back import reopen_walkovers
from mus.tournament.pair import Pair
from mus.tournament.plan import check_match_count, check_size
from mus.tournament.play import StagePlay
from mus.tournament.state import Tournament


def enter(decision: Decision, command: c.EnterPairs) -> None:
    _check_room(decision, len(command.entries))
    for entry in command.entries:
        state, pair = decision.state, decision.state.pairs.next_id
        _check_known(entry.name, unnamed=entry.unnamed)
        players = _player(state, 1, entry.players[0]), _player(state, 2, entry.players[1])
        reserve = _player(state, 3, entry.reserve) if entry.reserve else None
        details = entry.name, entry.club, entry.seed, entry.group
        decision.emit(e.PairEntered(pair, players, *details, reserve, entry.unnamed))
        if state.status != "open":
            _come_late(decision, pair, entry.group)
            reconcile(decision)


def note_qualifiers(decision: Decision, command: c.NoteQualifiers) -> None:
    if decision.state.qualifications.get(command.source) != command.record:
        decision.emit(e.QualifiersNoted(command.source, command.record))


def amend(decision: Decision, command: c.AmendPair) -> None:
    pair = decision.state.pair(command.pair)
    name = pair.name if command.name is UNSET else command.name
    club = pair.club if command.club is UNSET else command.club
    seed = pair.seed if command.seed is UNSET else command.seed
    group = pair.group if command.group is UNSET else command.group
    names = command.player_names or (pair.players[0].name, pair.players[1].name)
    unnamed = command.unnamed if command.player_names else pair.unnamed
    _check_known(name, unnamed=unnamed)
    if group not in (pair.group, None) and decision.state.status != "open":
        raise Conflict("already_drawn", "the groups are drawn: swap two pairs to move them")
    reserve = pair.reserve
    if command.reserve is not UNSET:
        reserve = _reserve(decision.state, pair, command.reserve) if command.reserve else None
    decision.emit(e.PairAmended(pair.id, name, club, seed, names, reserve, unnamed, group))


def _check_known(name: TextRef | None, *, unnamed: bool) -> None:
    if unnamed and name is None:
        raise Refusal("name_needed", "a pair needs its two players, or else a name")


def _reserve(state: Tournament, pair: Pair, name: TextRef) -> Player:
    """The pair's reserve spelt anew; or one whom an undo puts back; or else a new one."""
    if pair.reserve:
        return Player(pair.reserve.id, name)
    return next((each for each in pair.bench if each.name == name), _player(state, 1, name))


def withdraw(decision: Decision, command: c.Withdraw) -> None:
    """Withdraw a pair. One that has already left may still be annulled or disqualified."""
    pair = decision.state.pair(command.pair)
    penalties = (command.annul or pair.annulled, command.disqualified or pair.disqualified)
    if pair.withdrawn and penalties == (pair.annulled, pair.disqualified):
        raise Conflict("already_withdrawn", "this pair has already withdrawn")
    consent = (command.void, command.keep_draw)

    def change() -> None:
        decision.emit(e.PairWithdrawn(pair.id, command.reason, *penalties, *consent))
        reconcile(decision)

    decision.reason = command.reason
    with_consent(decision, change, *consent)


def reinstate(decision: Decision, command: c.Reinstate) -> None:
    state = decision.state
    pair = state.pair(command.pair)
    if not pair.withdrawn:
        raise Conflict("not_withdrawn", "this pair has not withdrawn")
    _check_room(decision, 1)
    consent = (command.void, command.keep_draw) if command.replay else ((), False)

    def change() -> None:
        decision.emit(e.PairReinstated(pair.id, command.reason, command.replay, *consent))
        if command.replay:
            reopen_walkovers(decision, pair)
        if state.drawn and pair.id not in state.drawn[1].draw.pairs:
            _come_late(decision, pair.id, None)
        reconcile(decision)

    decision.reason = command.reason
    if command.replay:
        with_consent(decision, change, *consent)
    else:
        sparing_play(decision, change)


def remove(decision: Decision, command: c.RemovePair) -> None:
    state, pair = decision.state, decision.state.pair(command.pair)
    standing = (f for f in state.fixtures.values() if f.status != "void")
    if any(fixture.begun and pair.id in fixture.pairs for fixture in standing):
        raise Conflict("pair_has_begun", "this pair has begun a match, so it can only withdraw")

    def change() -> None:
        decision.emit(e.PairRemoved(pair.id))
        reconcile(decision)

    _refusing_to_void_play(decision, change)


def restore(decision: Decision, command: c.RestorePair) -> None:
    """Put a removed pair back: in its own places if the draws are as it left them, else late."""
    state, pair = decision.state, command.pair
    removal = state.pairs[pair].removal if pair in state.pairs else state.pair(pair).removal
    if removal is None:
        raise Conflict("not_removed", "this pair has not been removed")
    _check_room(decision, 1)
    as_left = {stage: draw.without(pair) for stage, draw in removal.draws.items()}
    in_place = as_left == {stage: drawn.draw for stage, drawn in state.drawn.items()}

    def change() -> None:
        decision.emit(e.PairRestored(pair, in_place))
        if state.drawn and not (in_place or removal.withdrawn):
            _come_late(decision, pair, None)
        reconcile(decision)

    _refusing_to_void_play(decision, change)


def _refusing_to_void_play(decision: Decision, change: Callable[[], None]) -> None:
    sparing_play(decision, change)
    if voided_play(decision):
        raise Conflict("too_late", "a match that has begun depends on this pair's place")


def replace_player(decision: Decision, command: c.ReplacePlayer) -> None:
    pair = decision.state.pair(command.pair)
    if pair.unnamed:
        raise Conflict("players_unnamed", "name this pair's players before replacing one")
    if command.player not in (player.id for player in pair.players):
        raise NotFound(
            "player_not_found", "this pair has no player {player}", player=command.player
        )
    if not all(decision.state.fixture(match).seats(command.player) for match in command.matches):
        raise Conflict("not_seated", "a substitute can take over only a seat in a match in play")
    known = (player for player in pair.bench if player.id == command.returning)
    substitute = next(known, _player(decision.state, 1, command.name))
    decision.emit(
        e.PlayerReplaced(pair.id, command.player, substitute, command.reason, command.matches)
    )


def swap(decision: Decision, command: c.SwapPairs) -> None:
    first, second = (decision.state.pair(pair) for pair in command.pairs)
    if first is second:
        raise Refusal("same_pair", "a swap needs two different pairs")
    if first.withdrawn or second.withdrawn:
        raise Conflict("pair_withdrawn", "a pair that has withdrawn cannot be swapped")
    play = _stage_holding(decision.state, command)
    latest_round = len(play.draw.rounds)
    for fixture in play.fixtures:
        if fixture.begun and fixture.round >= latest_round and {*fixture.pairs} & {*command.pairs}:
            raise Conflict("pair_has_begun", "only pairs that have not begun can be swapped")

    def change() -> None:
        decision.emit(e.PairsSwapped(play.number, command.pairs, command.reason))
        reconcile(decision)

    decision.reason = command.reason
    sparing_play(decision, change)


def _stage_holding(state: Tournament, command: c.SwapPairs) -> StagePlay:
    for stage in sorted(state.drawn, reverse=True):
        draw = state.drawn[stage].draw
        drawn = draw.rounds[-1].drawn if draw.rounds else draw.pairs
        if command.stage in (None, stage) and all(pair in drawn for pair in command.pairs):
            return StagePlay.of(state, stage)
    raise Conflict("not_in_one_draw", "these two pairs are not in the same draw")


def _player(state: Tournament, offset: int, name: TextRef) -> Player:
    return Player(f"{state.id}-j{state.players_entered + offset}", name)


def _check_room(decision: Decision, more: int) -> None:
    most = decision.limits.pairs
    if decision.state.pair_count + more > most:
        raise Refusal("too_many_pairs", "a tournament takes at most {most} pairs", most=most)


def _come_late(decision: Decision, pair: str, group: int | None) -> None:
    state = decision.state
    if state.status == "finished" or state.followers(1):
        raise Conflict("too_late", "the first stage is over, so no pair can join")
    if group and group > len(state.drawn[1].draw.groups):
        raise Refusal("no_such_group", "there is no group {group}", group=group)
    if not decision.replaying:
        check_size(state.stages, state.field_size + 1)
    if not admit(decision, 1, Entrant(pair), group):
        raise Conflict("too_late", "the draw has no round or bye left for a late pair")
    play = decision.play(1)
    check_match_count(len(format_of(play).slots(play)), decision.limits)
