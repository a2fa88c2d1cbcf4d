"""The report of `mus verify`, as text."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import msgspec

from mus.audit.chance import ReportedSeed, SeedKind
from mus.audit.faults import ReportedFault, SignedMoment
from mus.audit.interventions import ReportedIntervention
from mus.audit.report import Report, ReportedStatement
from mus.audit.verdict import Verdict
from mus.rules.outcome import Outcome, Score
from mus.rules.terms import SIDES

_SAID_ALREADY = ("match", "pair", "pairs", "now", "disqualified")
_ID = re.compile(r'"[0-9a-z]+-p[0-9]+"')
_DRAWS: dict[SeedKind, str] = {
    "sealed": "by lot from the server's seed alone",
    "called_number": "by lot with a number from the hall",
    "by_seeding": "by the pairs' seeding",
    "by_hand": "by hand",
}


def told(verdict: Verdict) -> str:
    lines = _lines(verdict) if isinstance(verdict, Report) else _failure(verdict)
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """A forger chooses the names, and must not get to move the terminal's cursor or add a line."""
    return "".join(filter(str.isprintable, text))


def _failure(it: ReportedFault) -> Iterator[str]:
    yield f"NOT VERIFIED: {it.fault}"
    # These are the statements whose signatures were checked along with the export.
    signed = (each for each in it.signed if each.games and each.in_export is not None)
    yield from _section("The server signed:", map(_signed, signed))


def _signed(it: SignedMoment) -> str:
    sides = it.names or ("the first pair", "the second pair")
    result = _result(it.games, it.stones, it.winner, sides)
    return f"{' v '.join(sides)}: {result} [{it.stream}, seq {it.seq}, in {it.source}]"


def _lines(report: Report) -> Iterator[str]:
    yield _verdict(report)
    yield from _section("CHANGED SINCE YOUR RECEIPTS:", map(_intervention, report.since_receipts))
    counts = {
        "events whose chain, rules and actors' rights hold": report.events,
        "matches played again": report.matches,
        "shuffles repeated": report.shuffles,
        "texts erased on the record": report.erased_texts,
        "receipts that agree": report.receipts,
        "commitments that agree": report.commitments,
        "phones' contributions found in the shuffles": report.contributions,
        "interventions": len(report.interventions),
    }
    yield from (f"{count:>9,} {what}" for what, count in counts.items())
    yield from _section("Statements that agree:", map(_statement, report.statements))
    yield from _section("Seeds:", map(_seed, report.seeds))
    for each in report.hand_draws:
        yield f"Drawn by hand: stage {each.stage}" + (f", round {each.round}" if each.round else "")
    yield from (f"Champion: {name}" for name in report.champions)
    since = set(map(msgspec.json.encode, report.since_receipts))
    others = (each for each in report.interventions if msgspec.json.encode(each) not in since)
    heading = "Other interventions:" if since else "Interventions:"
    yield from _section(heading, map(_intervention, others))
    yield from _section("Warnings:", (each.detail for each in report.warnings))
    yield from _section("Not established:", report.not_established)


def _verdict(report: Report) -> str:
    signed = f"{report.scope}, signed by key {report.key_id}"
    if not report.events:
        return f"Verified only the signature of {signed}: its whole history is withheld"
    return f"Verified {signed}" + (", but with later changes" if report.since_receipts else "")


def _section(heading: str, items: Iterable[str]) -> list[str]:
    lines = [f"  - {item}" for item in items]
    return [heading, *lines] if lines else []


def _seed(it: ReportedSeed) -> str:
    called = "" if it.called_number is None else f"; number called: {it.called_number}"
    commitment = f"commitment {it.commitment}" + (", as kept" if it.kept else "")
    return f"seed {it.number}, drawn {_DRAWS[it.kind]}{called}; {commitment}"


def _statement(it: ReportedStatement) -> str:
    result = _result(it.games, it.stones, it.winner, it.names)
    return f"{' v '.join(it.names)}: {result} [{it.match}, seq {it.seq}]"


def _result(
    games: Score | None, stones: Sequence[Score] | None, winner: int | None, sides: Sequence[str]
) -> str:
    parts = [f"{games[0]}-{games[1]} in games"] if games else []
    parts += [f"({', '.join(f'{first}-{second}' for first, second in stones)})"] if stones else []
    return " ".join(parts) + (f", won by {sides[winner]}" if winner in SIDES else "")


def _intervention(it: ReportedIntervention) -> str:
    kind = "pair_disqualified" if it.facts.get("disqualified") else it.kind
    names = " v ".join(it.sides) or ", ".join(pair.name for pair in it.pairs)
    about = ", ".join(filter(None, [names, it.match]))
    by = it.by.role + (f" ({it.by.label})" if it.by.label else "")
    facts = "".join(
        f"; {key.replace('_', ' ')}: {_fact(key, value, it)}"
        for key, value in it.facts.items()
        if key not in _SAID_ALREADY and value is not False and value not in (None, [], ())
    )
    what = kind.replace("_", " ") + (f": {about}" if about else "")
    return f"{it.at[:10]} {it.at[11:19]} UTC {what}; by the {by}{facts} [{it.stream}, seq {it.seq}]"


def _fact(key: str, value: object, it: ReportedIntervention) -> str:
    """A result in words, and anything else as JSON with names in the place of pairs' ids."""
    if key in ("outcome", "previous") and it.sides:
        # Whoever holds a key can sign any outcome for a match that the export withholds.
        with suppress(msgspec.ValidationError, IndexError):
            return _outcome(msgspec.convert(value, Outcome), it.sides)
    names = {json.dumps(pair.id): json.dumps(pair.name, ensure_ascii=False) for pair in it.pairs}
    text = msgspec.json.encode(value).decode()
    return _ID.sub(lambda found: names.get(found[0], found[0]), text)


def _outcome(it: Outcome, sides: Sequence[str]) -> str:
    if it.winner is None:
        return "both absent"
    if it.absent:
        return f"walkover, won by {sides[it.winner]}"
    return _result(it.games, it.stones, it.winner, sides)
