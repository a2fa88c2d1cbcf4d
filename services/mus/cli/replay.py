"""`mus replay`: play a text record through the rules and explain every stone."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

import click
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from mus.analysis.match_analysis import MatchAnalysis, analyse
from mus.cli.replay_analysis import analysis_text
from mus.rules import events as ev
from mus.rules.cards import Hands
from mus.rules.match import fold
from mus.rules.outcome import Score
from mus.rules.record.language import faults_of
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone
from mus.rules.record.words import MAX_BYTES
from mus.rules.refusal import Refusal
from mus.rules.review import game_number, ledger, states, undone_indexes
from mus.rules.ruleset import Ruleset
from mus.rules.terms import Mode, Phase
from mus.rules.views.events import plain
from mus.rules.views.ledger import LedgerLine, ledger_line
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer

_WHY = {
    "declined": "the bet was declined",
    "deje": "the deje, for a declined raise",
    "passed": "all passed, and {who} had the best hand",
    "unopposed": "only this side held any",
    "accepted": "the bet was accepted, and {who} had the best hand",
    "ordago": "the órdago was accepted, and {who} had the best hand",
    "par": "{who} held a par",
    "medias": "{who} held medias",
    "duples": "{who} held duples",
    "juego": "{who} held juego",
    "31": "{who} held 31",
    "punto": "the bonus for punto",
    "table": "as the table paid",
    "tally": "tallied",
    "game": "the game was tallied as won",
    "ruling": "the referee's ruling",
    "redeal": "returned for a redeal",
}


class ExplainedPayment(LedgerLine, frozen=True):
    why: str


class ExplainedDeal(Struct, frozen=True):
    """A deal with the hands as they were last held, and the stones after it."""

    number: int
    seq: int
    game: int
    mano: int
    hands: Hands
    stones: Score


class Awaited(Struct, frozen=True):
    """Where a record stops, if that is in the middle of a deal."""

    phase: Phase
    to_act: tuple[int, ...]


class Explanation(Struct, frozen=True, omit_defaults=True, kw_only=True):
    players: tuple[str, ...]
    rules: Ruleset
    mode: Mode | None
    stones: Score
    games: Score
    vacas: Score | None = None
    finished_games: tuple[Score, ...]
    winner: int | None
    mano: int | None
    awaits: Awaited | None
    deals: tuple[ExplainedDeal, ...]
    ledger: tuple[ExplainedPayment, ...]
    score: Score
    total_games: Score
    vaca_games: Score
    rules_named: bool
    """False if the record names no preset, so that `rules` rests on the default."""

    analysis: MatchAnalysis | UnsetType | None = UNSET
    """Set if it was asked for, and then None if the record has no result."""


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
@click.option("--analyse", "analysed", is_flag=True, help="Add the chances, odds, luck and play.")
def replay(file: BinaryIO, as_json: bool, analysed: bool) -> None:
    """Play a match's text record through the rules, and explain each stone.

    Needs no server. FILE may be - for standard input.
    """
    data = file.read(MAX_BYTES + 1)
    try:
        with faults_of(data):
            record = read_record(data)
            events = play_alone(record)
    except Refusal as refusal:
        raise click.ClickException(_in_its_language(refusal)) from refusal
    report = explain(events, rules_named=record.names_its_rules)
    if analysed:
        report = replace(report, analysis=analyse(events) if fold(events).outcome else None)
    click.echo(json.dumps(plain(report), indent=2) if as_json else "\n".join(_as_text(report)))


def _in_its_language(refusal: Refusal) -> str:
    if refusal.language is None:
        return refusal.detail
    # The pages' catalogues are slow to import, and a record that reads well needs none.
    from mus.web.i18n.refusals import explain_without_a_page

    return explain_without_a_page(refusal)


def explain(events: Sequence[ev.Event], *, rules_named: bool) -> Explanation:
    view = match_view(fold(events), Viewer(), str)
    names = tuple(player.name for player in view.players)
    return Explanation(
        players=names,
        rules=view.rules,
        mode=view.mode,
        stones=view.stones,
        games=view.vaca_games,
        vacas=view.vacas,
        finished_games=view.finished_games,
        winner=view.winner,
        mano=view.mano,
        awaits=Awaited(view.deal.phase, view.deal.to_act) if view.deal else None,
        deals=_deals(events),
        ledger=tuple(_payment(ledger_line(e), names) for e in ledger(events) if not e.undone),
        score=view.score,
        total_games=view.total_games,
        vaca_games=view.vaca_games,
        rules_named=rules_named,
    )


def _payment(line: LedgerLine, names: Sequence[str]) -> ExplainedPayment:
    why = _WHY[line.reason].format(who="this side" if line.seat is None else names[line.seat])
    if line.due != line.stones:
        why += f" ({line.due} were due)"
    if not line.verified:
        why += " (unverified: hands not recorded)"
    return ExplainedPayment(**asdict(line), why=why)


def _deals(events: Sequence[ev.Event]) -> tuple[ExplainedDeal, ...]:
    undone = undone_indexes(events)
    begun: dict[int, tuple[int, int]] = {}
    deals: dict[int, ExplainedDeal] = {}
    for index, _, state in states(events):
        if index not in undone and (deal := state.deal):
            seq, game = begun.setdefault(deal.number, (state.seq, game_number(state)))
            deals[deal.number] = ExplainedDeal(
                deal.number, seq, game, deal.mano, deal.hands, state.score.stones
            )
    return tuple(deals.values())


def _as_text(report: Explanation) -> Iterator[str]:
    names = report.players
    sides = [f"{names[side]} and {names[side + 2]}" for side in (0, 1)]
    yield f"{sides[0]} against {sides[1]}, {report.rules.preset} rules"
    if not report.rules_named:
        yield (
            f"The record names no rules, so it is scored by the {report.rules.preset} ones. "
            "For others, add a line such as `rules: standard`."
        )
    story: list[ExplainedDeal | ExplainedPayment] = [*report.deals, *report.ledger]
    story.sort(key=lambda part: part.seq)
    for game, parts in groupby(story, key=lambda part: part.game):
        yield f"\nGame {game}"
        for part in parts:
            if isinstance(part, ExplainedDeal):
                yield from _deal_text(part, names)
            else:
                yield _payment_text(part, sides)
    yield ""
    yield _standing(report, sides)
    if report.analysis is not UNSET:
        yield from analysis_text(report.analysis, names)


def _deal_text(deal: ExplainedDeal, names: Sequence[str]) -> Iterator[str]:
    yield f"  Deal {deal.number}, mano {names[deal.mano]}"
    held = zip(names, deal.hands, strict=True)
    if hands := [f"{name} {' '.join(hand)}" for name, hand in held if hand]:
        yield f"    {', '.join(hands)}"


def _payment_text(paid: ExplainedPayment, sides: Sequence[str]) -> str:
    amount = f"{paid.round or '':<6} {paid.stones:>2}"
    return f"    {_score(paid.score):>5}  {amount} to {sides[paid.side]}: {paid.why}"


def _standing(report: Explanation, sides: Sequence[str]) -> str:
    score = f"Stones {_score(report.stones)}, games {_score(report.vaca_games)}"
    if report.vacas:
        score += f", vacas {_score(report.vacas)}"
    if report.winner is not None:
        return f"{score}. {sides[report.winner]} win the match."
    if report.awaits:
        return f"{score}. The record stops in the middle of a deal, at {report.awaits.phase}."
    if report.mano is not None:
        return f"{score}. The next mano is {report.players[report.mano]}."
    return f"{score}."


def _score(score: Score) -> str:
    return f"{score[0]}–{score[1]}"
