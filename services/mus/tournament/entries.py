"""Pairs coming, going and changing."""

from msgspec import UNSET

from mus.rules.events import Player
from mus.rules.refusal import Conflict, NotFound, Refusal
from mus.rules.text import TextRef
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament import limits
from mus.tournament.corrections import sparing_play, with_consent
from mus.tournament.draft import Draft
from mus.tournament.draw import Entrant
from mus.tournament.drawing import admit
from mus.tournament.formats import format_of
from mus.tournament.plan import check_match_count, check_size
from mus.tournament.play import Play
from mus.tournament.progress import carry_on
from mus.tournament.state import Tournament


def enter(draft: Draft, command: c.EnterPairs) -> None:
    _check_room(draft.state, len(command.entries))
    for entry in command.entries:
        state, pair = draft.state, draft.state.pairs.next_id
        players = _player(state, 1, entry.players[0]), _player(state, 2, entry.players[1])
        draft.emit(e.PairEntered(pair, players, entry.name, entry.club, entry.seed, entry.group))
        if state.status != "open":
            _come_late(draft, pair, entry.group)
            carry_on(draft)
        elif entry.group:
            raise Refusal("no_groups_yet", "a group can be chosen only after the draw")


def amend(draft: Draft, command: c.AmendPair) -> None:
    pair = draft.state.pair(command.pair)
    name = pair.name if command.name is UNSET else command.name
    club = pair.club if command.club is UNSET else command.club
    seed = pair.seed if command.seed is UNSET else command.seed
    names = command.player_names or (pair.players[0].name, pair.players[1].name)
    draft.emit(e.PairAmended(pair.id, name, club, seed, names))


def withdraw(draft: Draft, command: c.Withdraw) -> None:
    """A pair that has left may still be annulled or disqualified afterwards."""
    pair = draft.state.pair(command.pair)
    penalties = (command.annul or pair.annulled, command.disqualified or pair.disqualified)
    if pair.withdrawn and penalties == (pair.annulled, pair.disqualified):
        raise Conflict("already_withdrawn", "this pair has already withdrawn")
    consent = (command.void, command.keep_draw)

    def change() -> None:
        draft.emit(e.PairWithdrawn(pair.id, command.reason, *penalties, *consent))
        carry_on(draft)

    draft.reason = command.reason
    with_consent(draft, change, *consent)


def reinstate(draft: Draft, command: c.Reinstate) -> None:
    state = draft.state
    pair = state.pair(command.pair)
    if not pair.withdrawn:
        raise Conflict("not_withdrawn", "this pair has not withdrawn")
    _check_room(state, 1)

    def change() -> None:
        draft.emit(e.PairReinstated(pair.id, command.reason))
        if state.drawn and pair.id not in state.drawn[1].draw.pairs:
            _come_late(draft, pair.id, None)
        carry_on(draft)

    draft.reason = command.reason
    sparing_play(draft, change)


def replace_player(draft: Draft, command: c.ReplacePlayer) -> None:
    pair = draft.state.pair(command.pair)
    if command.player not in (player.id for player in pair.players):
        raise NotFound(
            "player_not_found", "this pair has no player {player}", player=command.player
        )
    if not all(draft.state.fixture(match).seats(command.player) for match in command.matches):
        raise Conflict("not_seated", "a substitute can take over only a seat in a match in play")
    substitute = _player(draft.state, 1, command.name)
    draft.emit(
        e.PlayerReplaced(pair.id, command.player, substitute, command.reason, command.matches)
    )


def swap(draft: Draft, command: c.SwapPairs) -> None:
    first, second = (draft.state.pair(pair) for pair in command.pairs)
    if first is second:
        raise Refusal("same_pair", "a swap needs two different pairs")
    if first.withdrawn or second.withdrawn:
        raise Conflict("pair_withdrawn", "a pair that has withdrawn cannot be swapped")
    play = _stage_holding(draft.state, command)
    latest_round = len(play.draw.rounds)
    for fixture in play.fixtures:
        if fixture.begun and fixture.round >= latest_round and {*fixture.pairs} & {*command.pairs}:
            raise Conflict("pair_has_begun", "only pairs that have not begun can be swapped")

    def change() -> None:
        draft.emit(e.PairsSwapped(play.number, command.pairs, command.reason))
        carry_on(draft)

    draft.reason = command.reason
    sparing_play(draft, change)


def _stage_holding(state: Tournament, command: c.SwapPairs) -> Play:
    for stage in sorted(state.drawn, reverse=True):
        draw = state.drawn[stage].draw
        drawn = draw.rounds[-1].drawn if draw.rounds else draw.pairs
        if command.stage in (None, stage) and all(pair in drawn for pair in command.pairs):
            return Play.of(state, stage)
    raise Conflict("not_in_one_draw", "these two pairs are not in the same draw")


def _player(state: Tournament, offset: int, name: TextRef) -> Player:
    return Player(f"{state.id}-j{state.players_entered + offset}", name)


def _check_room(state: Tournament, more: int) -> None:
    if state.pair_count + more > limits.MAX_PAIRS:
        raise Refusal(
            "too_many_pairs", "a tournament takes at most {most} pairs", most=limits.MAX_PAIRS
        )


def _come_late(draft: Draft, pair: str, group: int | None) -> None:
    state = draft.state
    if state.status == "finished" or state.followers(1):
        raise Conflict("too_late", "the first stage is over, so no pair can join")
    if group and group > len(state.drawn[1].draw.groups):
        raise Refusal("no_such_group", "there is no group {group}", group=group)
    check_size(state.stages, state.field_size + 1)
    if not admit(draft, 1, Entrant(pair), group):
        raise Conflict("too_late", "the draw has no round or bye left for a late pair")
    play = draft.play(1)
    check_match_count(len(format_of(play).slots(play)))
