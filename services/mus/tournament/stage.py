"""A stage as the organiser describes it, and the rules that its matches are played under."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from mus.rules.ruleset import RuleOptions, Ruleset
from mus.tournament.scoring import Points, TieRule

Take = Literal["qualifiers", "rest"]
Level = Literal["stage", "semifinal", "final"]
"""Which of a stage's three rulesets a match is played under."""


class Source(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    stage: int | None = None
    """None means the stage before."""

    take: Take = "qualifiers"


class Stage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stage's format, source, rules and options. An option left at None takes the default."""

    format: str
    source: Source | None = field(default=None, name="from")
    rules: RuleOptions | None = None
    semifinal_rules: RuleOptions | None = None
    final_rules: RuleOptions | None = None
    keep_clubs_apart: bool | None = None
    """Every format takes it. Left at None, only groups do so."""

    third_place: bool | None = None
    reset: bool | None = None
    groups: int | tuple[int, ...] | None = None
    legs: int | None = None
    rounds: int | None = None
    lives: int | None = None
    tiers: int | None = None
    cycles: int | None = None
    qualifiers: int | None = None
    qualifiers_total: int | None = None
    tiebreaks: tuple[str, ...] | None = None
    rank_by: tuple[str, ...] | None = None
    points: Points | None = None
    ties: TieRule | None = None

    @property
    def take(self) -> Take:
        return self.source.take if self.source else "qualifiers"

    def source_number(self, own_number: int) -> int:
        """The stage that this one takes its pairs from; 0 is the entry list."""
        return (self.source and self.source.stage) or own_number - 1

    def with_defaults(self, defaults: "Stage") -> "Stage":
        """This stage, with whatever it leaves open taken from `defaults`."""
        return replace(defaults, **{k: v for k, v in asdict(self).items() if v is not None})

    def options_only(self) -> "Stage":
        """The format and the options that the draw fixes. The qualifiers may still change."""
        rules = {"rules": None, "semifinal_rules": None, "final_rules": None}
        return replace(self, source=None, qualifiers=None, qualifiers_total=None, **rules)


class StageRules(Struct, frozen=True):
    stage: Ruleset
    semifinal: Ruleset
    final: Ruleset

    def at(self, level: Level) -> Ruleset:
        return {"stage": self.stage, "semifinal": self.semifinal, "final": self.final}[level]


ONE_KNOCKOUT = (Stage("single_elimination"),)
