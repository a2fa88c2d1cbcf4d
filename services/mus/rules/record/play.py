"""Play a record through the rules, onto a match that has not begun."""

from collections.abc import Callable
from itertools import takewhile

from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.cards import pick
from mus.rules.match import decide, evolve, fold
from mus.rules.record.faults import refuse_line
from mus.rules.record.instructions import (
    Envido,
    Everyone,
    Instruction,
    StatedMano,
    StatedResult,
    StatedScore,
)
from mus.rules.record.parser import RecordLine, TextRecord
from mus.rules.record.seating import find_seating
from mus.rules.refusal import Conflict, Refusal
from mus.rules.results import read_result
from mus.rules.ruleset import Ruleset, resolve
from mus.rules.state import NOBODY, Match
from mus.rules.terms import SEATS
from mus.rules.text import Reader, TextRef
from mus.rules.turns import to_act

Keeper = Callable[[str], TextRef]
"""Stores a reason, and gives the reference that stands for it."""

_NEED_NO_START = (cmd.Rule, StatedMano, StatedResult, StatedScore)


def play_record(record: TextRecord, match: Match, read: Reader, keep: Keeper) -> list[ev.Event]:
    """The events that the record adds to the match. A refusal names the first bad line."""
    if match.mode is not None or match.over:
        raise Conflict(
            "already_started", "a record can be uploaded only onto a match not yet begun"
        )
    _check_same_rules(record, match.rules)
    seating = find_seating(record.players, [read(player.name) for player in match.players])
    seats = [match.players[seat].id for seat in seating.order]
    play = _Play(match, seats, keep, rules_named=record.names_its_rules)
    for entry in _with_mano(_with_start(record.entries)):
        said = seating.apply(entry.instruction)
        try:
            play.enter(said, entry.phase)
        except Refusal as cause:
            cause.players = [read(player.name) for player in play.state.players]
            speaker = cause.players[said.seat] if isinstance(said, cmd.Move) else None
            refuse_line(entry.line, cause, speaker)
    return play.events


def play_alone(record: TextRecord) -> list[ev.Event]:
    """Play the record as a match of its own, whose texts are plain and not references."""
    names = record.players or [f"seat {seat}" for seat in SEATS]
    players = tuple(ev.Player(str(seat), TextRef(name)) for seat, name in enumerate(names))
    opened = ev.MatchOpened(resolve(record.rules), players)
    return [opened, *play_record(record, evolve(None, opened), str, TextRef)]


def _check_same_rules(record: TextRecord, rules: Ruleset) -> None:
    stated = resolve(record.rules, rules)
    differing = [
        option
        for option in rules.__struct_fields__
        if option != "preset" and getattr(stated, option) != getattr(rules, option)
    ]
    if differing:
        raise Refusal(
            "other_rules",
            "the record's rules differ from the match's in {options}",
            options=", ".join(differing),
        )


def _with_start(entries: list[RecordLine]) -> list[RecordLine]:
    """The commands, with a start put first if the record has none."""
    for index, entry in enumerate(entries):
        if isinstance(entry.instruction, cmd.Start):
            break
        if not isinstance(entry.instruction, _NEED_NO_START):
            tallied = isinstance(entry.instruction, cmd.Stones | cmd.WinGame)
            start = RecordLine(
                entry.line, cmd.Start("tally" if tallied else "scribed", mano=cmd.NO_SEAT)
            )
            return [*entries[:index], start, *entries[index:]]
    return entries


def _with_mano(entries: list[RecordLine]) -> list[RecordLine]:
    """Give a start that names no mano the one that the sheet opens with, or else seat 0."""
    instructions = (entry.instruction for entry in entries)
    opening = takewhile(
        lambda said: isinstance(said, cmd.Start | cmd.Deal | StatedMano), instructions
    )
    mano = next((said.seat for said in opening if isinstance(said, StatedMano)), 0)
    return [
        RecordLine(entry.line, replace(said, mano=mano))
        if isinstance(said := entry.instruction, cmd.Start) and said.mano == cmd.NO_SEAT
        else entry
        for entry in entries
    ]


class _Play:
    def __init__(self, state: Match, seats: list[str], keep: Keeper, *, rules_named: bool) -> None:
        self.state = state
        self.events: list[ev.Event] = []
        self._seats = tuple(seats)
        self._keep = keep
        self._rules_named = rules_named
        self._stated_mano: int | None = None

    def enter(self, said: Instruction, phase: str | None) -> None:
        if isinstance(said, cmd.Undo | cmd.Rule | StatedResult) and said.reason:
            said = replace(said, reason=self._keep(said.reason))
        if isinstance(said, StatedScore):
            _check_score(self.state, said.score, rules_named=self._rules_named)
        elif isinstance(said, StatedMano):
            self._stated_mano = said.seat
        elif not _is_known_already(self.state, said, phase):
            _check_phase(self.state, said, phase)
            for command in self._commands(said):
                self._decide(command)
        if self._stated_mano is not None and self.state.mode:
            _check_mano(self.state, self._stated_mano)
            self._stated_mano = None

    def _commands(self, said: cmd.Command | Everyone | Envido | StatedResult) -> list[cmd.Command]:
        """Spell an instruction out as the match's own commands."""
        state, deal = self.state, self.state.deal
        match said:
            case cmd.Start():
                return [replace(said, seats=self._seats)]
            case Envido():
                raises = deal and deal.betting and deal.betting.bettor is not None
                return [(cmd.Raise if raises else cmd.Bet)(said.stones, seat=said.seat)]
            case Everyone(call):
                seats = deal.waiting if deal and to_act(deal) else (0,)
                return [replace(call, seat=seat) for seat in seats]
            case StatedResult(result, reason):
                outcome = read_result(state.rules, result, state, allow_short=reason is not None)
                return [cmd.EnterResult(outcome, reason)]
            case _:
                return [said]

    def _decide(self, command: cmd.Command) -> None:
        events = decide(self.state, command)
        self.state = fold(events, self.state)
        self.events += events


def _check_phase(state: Match, said: Instruction, phase: str | None) -> None:
    if phase and state.deal and state.deal.phase != phase and not isinstance(said, cmd.Signal):
        raise Refusal(
            "wrong_phase",
            "the deal is at {actual}, not {phase}",
            actual=state.deal.phase,
            phase=phase,
        )


def _check_mano(state: Match, stated: int) -> None:
    if stated != (mano := (state.deal or state).mano):
        raise Refusal("wrong_mano", "the play makes seat {seat} mano", seat=mano)


def _is_known_already(state: Match, said: Instruction, phase: str | None) -> bool:
    """Whether the line only repeats what known hands have told. If so, it must agree."""
    deal = state.deal or state.last_deal
    if deal and isinstance(said, cmd.Declare) and phase in ("pares", "juego"):
        declared = deal.declared(phase)[said.seat]
        if declared not in (None, said.has):
            raise Refusal(
                "false_declaration",
                "seat {seat} is already recorded otherwise for {phase}",
                seat=said.seat,
                phase=phase,
            )
        return declared is not None
    if deal and isinstance(said, cmd.Show) and state.deal is None and not said.paid:
        shown = [
            (known, hand)
            for known, hand in zip(deal.hands, said.hands or NOBODY, strict=True)
            if hand
        ]
        return all(pick(known or (), tuple(hand), state.rules.kings) for known, hand in shown)
    return False


def _check_score(state: Match, stated: tuple[int, ...], *, rules_named: bool) -> None:
    """Refuse a stated score that is wrong. After a game, its final stones or 0-0 will do."""
    score = state.score
    just_finished = score.finished_games[-1:] if score.stones == (0, 0) else ()
    if stated != score.stones and stated not in just_finished:
        first, second = just_finished[0] if just_finished else score.stones
        if not rules_named:
            raise Refusal(
                "wrong_score",
                "the play gives the score {first}–{second} by the rules “{preset}”, "
                "as the record names none",
                first=first,
                second=second,
                preset=state.rules.preset,
            )
        raise Refusal(
            "wrong_score", "the play gives the score {first}–{second}", first=first, second=second
        )
