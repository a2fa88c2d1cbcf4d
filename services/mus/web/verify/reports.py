"""Put a report's interventions, scores and draws into the reader's words."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from flask_babel import gettext as _
from msgspec import Raw, ValidationError, json

from mus.audit.chance import ReportedSeed
from mus.audit.faults import SignedMoment
from mus.audit.interventions import ReportedIntervention
from mus.audit.report import Report, ReportedStatement
from mus.audit.verdict import Verdict, from_json
from mus.rules.outcome import Outcome
from mus.rules.terms import SIDES
from mus.web.common.interventions import SENTENCES, Sentence, Subjects
from mus.web.i18n import holders, languages, words

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

ALL_SENTENCES: dict[str, Sentence] = SENTENCES | {
    "correction": SENTENCES["fixture_corrected"],
    "voided": SENTENCES["fixture_voided"],
    "result_over_unfinished_log": lambda it: _(
        "Result entered before the recorded play was over: %(result)s", result=it.result()
    ),
}
"""Those of Records, and the findings that only a report lists."""


class OpenedVerdict(NamedTuple):
    """A verdict whose interventions are decoded only when shown, as there may be thousands."""

    verdict: Verdict
    since_receipts: list[Raw]
    interventions: list[Raw]

    @classmethod
    def of(cls, data: Raw) -> "OpenedVerdict":
        parts = json.decode(data, type=dict[str, Raw])
        lists = [json.decode(parts.pop(name, b"[]"), type=list[Raw]) for name in cls._fields[1:]]
        return cls(from_json(json.encode(parts)), *lists)

    def other_interventions(self) -> list[Raw]:
        """Those that are not told first, as being since the receipts."""
        since = set(map(bytes, self.since_receipts))
        return [each for each in self.interventions if bytes(each) not in since]


def decoded(act: Raw) -> ReportedIntervention:
    return json.decode(act, type=ReportedIntervention)


def shown(text: object) -> str:
    """A forger chooses the names, and must not get to turn the sentence around them backwards."""
    return _CONTROLS.sub(" ", str(text))


def sentence(act: ReportedIntervention) -> str:
    # Whoever holds a key can sign a date that no calendar has.
    with suppress(LookupError, TypeError, ValueError, OverflowError, ValidationError):
        return shown(ALL_SENTENCES[act.kind](_ReportedSubjects(act)))
    return str(_("A change that cannot be put into words: %(kind)s", kind=act.kind))


def concerns(act: ReportedIntervention) -> str:
    """The match's two sides, or else the pairs that it bears on, by the names that they had."""
    return shown(" – ".join(act.sides) or ", ".join(pair.name for pair in act.pairs))


def made_by(act: ReportedIntervention) -> str:
    role = act.by.role
    who = _("The server itself") if role == "worker" else holders.holder(role, act.by.label)
    with suppress(ValueError, OverflowError, OSError):
        return shown(f"{who} · {languages.long_time(act.at)}")
    return shown(f"{who} · {act.at}")


def last_statements(report: Report) -> list[ReportedStatement]:
    """A phone keeps one for each deal, and the last of a match covers those before it."""
    in_order = sorted(report.statements, key=lambda each: each.seq)
    return [*{each.match: each for each in in_order}.values()]


def score(it: ReportedStatement | SignedMoment) -> str:
    """What a signed statement says."""
    if it.games is None:
        return ""
    stones = f" ({words.scores(it.stones, int(it.winner == 1))})" if it.stones else ""
    if it.winner is None or it.winner not in SIDES:
        games = words.score(it.games) + stones
        return str(_("No winner at that moment. Games: %(score)s", score=games))
    games = words.scores([it.games], it.winner) + stones
    if it.names:
        return shown(_("%(pair)s won %(score)s", pair=it.names[it.winner], score=games))
    if it.winner:
        return str(_("The second pair won %(score)s", score=games))
    return str(_("The first pair won %(score)s", score=games))


def draw(seed: ReportedSeed) -> str:
    told = {
        "sealed": _("by lot, from the server’s secret alone"),
        "called_number": _("by lot, with %(number)s called in the hall", number=seed.called_number),
        "by_seeding": _("by the pairs’ seeding"),
        "by_hand": _("by hand"),
    }
    return str(_("Draw %(number)s: %(how)s", number=seed.number, how=told[seed.kind]))


class _ReportedSubjects(Subjects):
    def __init__(self, act: ReportedIntervention) -> None:
        super().__init__(act.facts)
        self._act = act

    def called(self, pair_id: str) -> str:
        return {pair.id: pair.name for pair in self._act.pairs}[pair_id]

    def sides(self) -> Sequence[str]:
        return self._act.sides

    def player(self) -> str:
        return self._act.player or ""

    def stage_title(self) -> str:
        return str(_("Stage %(number)s", number=self["stage"]))

    def score(self, outcome: Outcome, winner: int) -> str:
        return words.scores(outcome.vacas or [outcome.games], winner)
