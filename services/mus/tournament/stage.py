"""A stage as the organiser describes it, and the rules that its matches are played under."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from mus.rules.ruleset import RuleOptions, Ruleset
from mus.rules.text import TextRef
from mus.tournament.round_clock import Lateness
from mus.tournament.scoring import Points, TieRule

Take = Literal["qualifiers", "rest"]
Level = Literal["stage", "semifinal", "final"]
"""Which of a stage's three rulesets a match is played under."""


class Source(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    stage: int | None = None
    """None means the stage before."""

    take: Take = "qualifiers"
    places: tuple[int, int] | None = None
    """In place of `take`: the first and the last place, in each group."""

    group: int | None = None
    """In place of `take`: that group, whole or only its `places`."""

    until_round: int | None = None
    """Of the rest of ceros: only those who go out in this round or before."""


class Stage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stage's format, source, rules and options. An option left at None takes the default."""

    format: str
    source: Source | tuple[Source, ...] | None = field(default=None, name="from")
    rules: RuleOptions | None = None
    semifinal_rules: RuleOptions | None = None
    final_rules: RuleOptions | None = None
    minutes: int | None = None
    lateness: Lateness | None = None
    keep_clubs_apart: bool | None = None
    """Every format takes it. Left at None, only groups do so."""
    name: TextRef | None = None
    """In a request or a view, the text itself."""

    carry: bool | None = None
    """Whether pairs bring along the wins and losses of the stage that they come from."""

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
    def sources(self) -> tuple[Source, ...]:
        """The sources that it names. See `links.py` for what they mean."""
        return (self.source,) if isinstance(self.source, Source) else self.source or ()

    def with_defaults(self, defaults: "Stage") -> "Stage":
        """This stage, with whatever it leaves open taken from `defaults`."""
        return replace(defaults, **{k: v for k, v in asdict(self).items() if v is not None})

    @property
    def is_timed(self) -> bool:
        return bool(self.minutes or self.lateness)

    def timed_as(self, other: "Stage") -> "Stage":
        """This stage with the other's times, which no draw fixes."""
        return replace(self, minutes=other.minutes, lateness=other.lateness)

    def options_only(self) -> "Stage":
        """The format and the options that the draw fixes. The qualifiers may still change."""
        rules = {"rules": None, "semifinal_rules": None, "final_rules": None}
        return replace(
            self.timed_as(Stage("")),
            source=None,
            name=None,
            qualifiers=None,
            qualifiers_total=None,
            **rules,
        )


class StageRules(Struct, frozen=True):
    stage: Ruleset
    semifinal: Ruleset
    final: Ruleset

    def at(self, level: Level) -> Ruleset:
        return {"stage": self.stage, "semifinal": self.semifinal, "final": self.final}[level]


ONE_KNOCKOUT = (Stage("single_elimination"),)
