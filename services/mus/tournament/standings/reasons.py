"""The steps by which a pair came to its place. They are derived, and never stored."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["level", "narrowed", "decided", "skipped"]
WhySkipped = Literal["not_all_met", "stones_missing", "not_in_use"]

LAST_RESORTS = ("lots", "shared", "organiser")
"""The rules that end a full tie. They have no figure that would mean anything to a reader."""


class RankingStep(Struct, frozen=True, gc=False, omit_defaults=True):
    """One rule, as it was applied to a pair and those level with it until then."""

    rule: str
    among: int
    """How many pairs were compared."""

    level: int = 1
    """How many of them are still level afterwards, this pair included."""

    figure: int | None = None
    matches: int | None = None
    """What `figure` is divided by, under a rule that compares per match."""

    why: WhySkipped | None = None
    """Why the rule was skipped, if it was."""

    @property
    def verdict(self) -> Verdict:
        if self.why:
            return "skipped"
        return "decided" if self.level == 1 else "level" if self.level == self.among else "narrowed"


Reasons = tuple[RankingStep, ...]


def measured(
    rule: str, among: int, level: int, figure: int | None, matches: int | None = None
) -> RankingStep:
    return RankingStep(rule, among, level, None if rule in LAST_RESORTS else figure, matches)


def skipped(rule: str, among: int, why: WhySkipped) -> RankingStep:
    return RankingStep(rule, among, among, why=why)


def extended(chain: Reasons, step: RankingStep) -> Reasons:
    """Add a step, unless it only repeats one: after each split the rules start from the top."""
    repeats = step.level == step.among and any(
        (each.rule, each.figure, each.why) == (step.rule, step.figure, step.why) for each in chain
    )
    return chain if repeats else (*chain, step)
