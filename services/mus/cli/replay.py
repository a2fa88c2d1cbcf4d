"""`mus replay`: play a text record through the rules and explain every stone."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

import click
from msgspec.structs import asdict

from mus.rules import events as ev
from mus.rules.match import fold
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone
from mus.rules.record.words import MAX_BYTES
from mus.rules.refusal import Refusal
from mus.rules.review import LedgerEntry, game_number, ledger, states, undone_indexes
from mus.rules.text import Json
from mus.rules.views.events import plain
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer

_WHY = {
    "declined": "the bet was declined",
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
_SUMMARY = (
    "players",
    "rules",
    "mode",
    "stones",
    "games",
    "vacas",
    "finished_games",
    "winner",
    "mano",
)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
def replay(file: BinaryIO, as_json: bool) -> None:
    """Play a match's text record through the rules, and explain each stone.

    Needs no server. FILE may be - for standard input.
    """
    try:
        report = explain(play_alone(read_record(file.read(MAX_BYTES + 1))))
    except Refusal as refusal:
        raise click.ClickException(refusal.detail) from refusal
    click.echo(json.dumps(report, indent=2) if as_json else "\n".join(_as_text(report)))


def explain(events: Sequence[ev.Event]) -> Json:
    view = match_view(fold(events), Viewer(), str)
    names = [player["name"] for player in view["players"]]
    payments = [_payment(entry, names) for entry in ledger(events) if not entry.undone]
    summary = {key: view[key] for key in _SUMMARY if key in view}
    return summary | {
        "players": names,
        "awaits": view["deal"] and {key: view["deal"][key] for key in ("phase", "to_act")},
        "deals": _deals(events),
        "ledger": payments,
    }


def _payment(entry: LedgerEntry, names: list[str]) -> Json:
    payment = entry.payment
    who = "this side" if payment.seat is None else names[payment.seat]
    why = _WHY[payment.reason].format(who=who)
    if payment.due != payment.stones:
        why += f" ({payment.due} were due)"
    if not payment.verified:
        why += " (unverified: hands not recorded)"
    place = {"seq": entry.seq, "game": entry.game, "deal": entry.deal}
    return place | asdict(payment) | {"why": why, "score": list(entry.score)}


def _deals(events: Sequence[ev.Event]) -> list[Json]:
    """Each deal with the hands as they were last held."""
    undone = undone_indexes(events)
    deals: dict[int, Json] = {}
    for index, _, state in states(events):
        if index not in undone and (deal := state.deal):
            begun = {"number": deal.number, "seq": state.seq, "game": game_number(state)}
            latest = {"mano": deal.mano, "hands": deal.hands, "stones": state.score.stones}
            deals.setdefault(deal.number, begun).update(latest)
    return list(plain(list(deals.values())))


def _as_text(report: Json) -> Iterator[str]:
    names = report["players"]
    sides = [f"{names[side]} and {names[side + 2]}" for side in (0, 1)]
    yield f"{sides[0]} against {sides[1]}, {report['rules']['preset']} rules"
    story = sorted([*report["deals"], *report["ledger"]], key=lambda part: part["seq"])
    for game, parts in groupby(story, key=lambda part: part["game"]):
        yield f"\nGame {game}"
        for part in parts:
            yield from _deal_text(part, names) if "hands" in part else [_payment_text(part, sides)]
    yield ""
    yield _standing(report, sides)


def _deal_text(deal: Json, names: list[str]) -> Iterator[str]:
    yield f"  Deal {deal['number']}, mano {names[deal['mano']]}"
    held = zip(names, deal["hands"], strict=True)
    if hands := [f"{name} {' '.join(hand)}" for name, hand in held if hand]:
        yield f"    {', '.join(hands)}"


def _payment_text(paid: Json, sides: list[str]) -> str:
    amount = f"{paid['round'] or '':<6} {paid['stones']:>2}"
    return f"    {_score(paid['score']):>5}  {amount} to {sides[paid['side']]}: {paid['why']}"


def _standing(report: Json, sides: list[str]) -> str:
    parts = [
        f"{key} {_score(report[key])}" for key in ("stones", "games", "vacas") if key in report
    ]
    score = ", ".join(parts).capitalize()
    if report["winner"] is not None:
        return f"{score}. {sides[report['winner']]} win the match."
    if awaits := report["awaits"]:
        return f"{score}. The record stops in the middle of a deal, at {awaits['phase']}."
    if report["mano"] is not None:
        return f"{score}. The next mano is {report['players'][report['mano']]}."
    return f"{score}."


def _score(score: list[int]) -> str:
    return f"{score[0]}–{score[1]}"
