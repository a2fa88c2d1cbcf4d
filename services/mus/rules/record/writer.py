"""Writing a match's history as a record."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from mus.rules import commands as cmd
from mus.rules import events as ev
from mus.rules.cards import Hands
from mus.rules.match import fold
from mus.rules.outcome import Outcome, Score
from mus.rules.record.names import short_names, written
from mus.rules.record.parser import VERSION
from mus.rules.record.vocabulary import PHASES
from mus.rules.record.words import quote
from mus.rules.retell import Told, retell
from mus.rules.ruleset import PRESETS, Ruleset
from mus.rules.state import Match, Relief
from mus.rules.text import Reader, TextRef

Line = tuple[str, str]
"""A label and its items; a comment has the label `#`."""


def write_record(events: Sequence[ev.Event], read: Reader, *, opened: bool) -> str:
    """The history as a text record. Until it is `opened`, only what a bystander saw."""
    state = fold(events)
    names = [" ".join(read(player.name).split()) or "?" for player in state.players]
    writer = _Writer(short_names(names), read, state.reliefs)
    lines = [
        ("record", str(VERSION)),
        ("players", ", ".join(map(written, names))),
        *_rules(state.rules),
        *_provenance(state, opened),
    ]
    told_at = {told.index: told for told in retell(events, cards=opened, signals=opened)}
    for index, event in enumerate(events):
        told = told_at.get(index)
        if told:
            lines += writer.lines(told)
        if aside := writer.aside(event, told, opened=opened):
            lines.append(("#", aside))
    return "".join(f"{line}\n" for line in _laid_out(lines))


def _laid_out(lines: list[Line]) -> Iterator[str]:
    for label, group in groupby(lines, key=lambda line: line[0]):
        items = [text for _, text in group]
        for text in [", ".join(items)] if label in (*PHASES, "tally") else items:
            if label == "deal":
                yield ""
            yield f"# {text}" if label == "#" else f"{label}: {text}".rstrip()


def _rules(rules: Ruleset) -> Iterator[Line]:
    preset = PRESETS[rules.preset]
    options = [
        f"{option} {('no', 'yes')[value] if isinstance(value, bool) else value}"
        for option in rules.__struct_fields__
        if (value := getattr(rules, option)) != getattr(preset, option)
        and not isinstance(value, dict)
    ]
    yield "rules", ", ".join([rules.preset, *options])
    if isinstance(rules.signals, dict):
        yield "signals", ", ".join(" ".join(signal) for signal in rules.signals.items())


def _provenance(state: Match, opened: bool) -> Iterator[Line]:
    if not opened and state.mode in ("dealt", "scribed"):
        yield "#", "Signals, and cards not shown, stay out until the match is settled."
    if dealer := state.dealer:
        yield "#", f"Dealt by the service. Commitment {dealer.commitment}"
        if opened:
            yield "#", f"Secret {dealer.secret}"
            for seat, entropy in enumerate(dealer.entropy):
                yield "#", f"Entropy of seat {seat}: {entropy or 'none'}"


def _score(score: Score) -> str:
    return f"{score[0]}-{score[1]}"


class _Writer:
    def __init__(self, names: list[str], read: Reader, reliefs: Sequence[Relief]) -> None:
        self._left = {relief.player.id: relief.player for relief in reliefs}
        self._names = names
        self._read = read

    def lines(self, told: Told) -> Iterator[Line]:
        if isinstance(command := told.command, cmd.Move):
            yield (
                told.before.current_deal.phase,
                f"{self._names[command.seat]} {self._call(command)}",
            )
        else:
            yield self._line(command, told.before)
        won = [event for event in told.events if isinstance(event, ev.GameWon)]
        if won and won[0].stones:
            yield "score", _score(won[0].stones)
        elif not won and any(map(ev.ends_deal, told.events)):
            yield "score", _score(told.after.score.stones)
        if won:
            yield "#", self._standing(told.after, won[-1].side)

    def aside(self, event: ev.Event, told: Told | None, *, opened: bool) -> str | None:
        """A comment line for an event that no scribe could enter."""
        match event, told and told.command:
            case ev.SeatClaimed(seat), _:
                return f"Seat {seat} is claimed."
            case ev.SeatGivenBack(seat), _:
                return f"Seat {seat} is given back."
            case ev.SeatReopened(seat), _:
                return f"Seat {seat} is reopened."
            case ev.PlayerSubstituted(_, substitute), _:
                return f"{quote(self._read(substitute.name))} comes in as a substitute."
            case ev.MatchReopened(_, reason), _:
                return "A result or a ruling was taken back." + self._reason(reason)
            case ev.PlayerRelieved(player, substitute), _:
                coming, leaving = (self._read(p.name) for p in (substitute, self._left[player]))
                return f"{quote(coming)} plays on for {quote(leaving)}."
            case ev.MatchVoided(reason), _:
                return "The match was voided." + self._reason(reason)
            case ev.Looked(seat, toward), _ if opened:
                return f"{self._names[seat]} looks at {self._names[toward]}."
            case ev.Discarded(seat, _, cards), cmd.Discard(cards=None) if opened and cards:
                return f"{self._names[seat]} threw {' '.join(cards)}, and never drew."
        return None

    def _standing(self, state: Match, side: int) -> str:
        winners = f"{self._names[side]} and {self._names[side + 2]}"
        if state.outcome:
            return f"{winners} win the match, {_score(state.outcome.games)} in games."
        return f"{winners} win the game."

    def _call(self, move: cmd.Move) -> str:
        match move:
            case cmd.Bet() | cmd.Raise():
                return f"{cmd.name_of(type(move))} {move.stones}"
            case cmd.Decline(for_both=True):
                return "decline for both"
            case cmd.Declare():
                return "yes" if move.has else "no"
            case cmd.Discard(cards=None):
                return f"{move.count} {'card' if move.count == 1 else 'cards'}"
            case cmd.Discard():
                return " ".join([*move.cards, "for", *(move.draws or ())]) if move.cards else "none"
            case cmd.Signal():
                seen_by = " and ".join(self._names[seat] for seat in move.seen_by or ())
                return f"signal {move.gesture}" + (seen_by and f" seen by {seen_by}")
        return cmd.name_of(type(move))

    def _line(self, command: cmd.Command, before: Match) -> Line:
        match command:
            case cmd.Start() if before.moved:
                return "start", command.mode
            case cmd.Start():
                return "start", f"{command.mode}, mano {self._names[command.mano]}"
            case cmd.Deal():
                return "deal", ", ".join(self._hands(command.hands))
            case cmd.Show():
                return "show", ", ".join([*self._hands(command.hands), *map(_paid, command.paid)])
            case cmd.Stones():
                return "tally", f"{self._names[command.side]} {command.stones}"
            case cmd.WinGame():
                return "tally", f"{self._names[command.side]} game"
            case cmd.Undo():
                return "undo", self._reason(command.reason).strip()
            case cmd.Rule():
                return "rule", _ruling(command) + self._reason(command.reason)
            case cmd.EnterResult():
                return "result", _result(command.outcome) + self._reason(command.reason)
        raise ValueError(f"a record has no line for {command}")

    def _hands(self, hands: Hands | None) -> list[str]:
        return [
            " ".join([self._names[seat], *hand]) for seat, hand in enumerate(hands or ()) if hand
        ]

    def _reason(self, reason: TextRef | None) -> str:
        return f" {quote(self._read(reason))}" if reason else ""


def _paid(paid: ev.TablePayment) -> str:
    stones = "" if paid.stones is None else f" {paid.stones}"
    return f"paid {paid.round} side {paid.side}{stones}"


def _ruling(rule: cmd.Rule) -> str:
    parts = {"side ": rule.side, "": rule.stones, "about ": rule.about}
    return " ".join([rule.award, *(f"{word}{n}" for word, n in parts.items() if n is not None)])


def _result(outcome: Outcome) -> str:
    if outcome.absent:
        return "absent " + ", ".join(f"side {side}" for side in outcome.absent)
    if outcome.all_stones:
        return "stones " + ", ".join(map(_score, outcome.all_stones))
    if outcome.vacas:
        return "vacas " + ", ".join(map(_score, outcome.vacas))
    return f"games {_score(outcome.games)}"
