"""The steps by which a pair came to its place. They are derived, and never stored."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["level", "narrowed", "decided", "skipped"]
WhySkipped = Literal["not_all_met", "stones_missing", "not_in_use"]


class RankingStep(Struct, frozen=True, gc=False):
    """One rule, as it was applied to a pair and those level with it until then."""

    rule: str
    verdict: Verdict
    among: int
    """How many pairs were compared."""

    level: int
    """How many of them are still level afterwards, this pair included."""

    figure: int | None = None
    matches: int | None = None
    """What `figure` is divided by, under a rule that compares per match."""

    why: WhySkipped | None = None


def measured(
    rule: str, among: int, level: int, figure: int | None, matches: int | None = None
) -> RankingStep:
    verdict: Verdict = "decided" if level == 1 else "level" if level == among else "narrowed"
    # A lot's number says nothing to a reader.
    return RankingStep(rule, verdict, among, level, None if rule == "lots" else figure, matches)


def skipped(rule: str, among: int, why: WhySkipped) -> RankingStep:
    return RankingStep(rule, "skipped", among, among, why=why)


def extend(chain: list[RankingStep], step: RankingStep) -> None:
    """Add a step, unless it only repeats one: after each split the rules start from the top."""
    repeats = step.level == step.among and any(
        (each.rule, each.figure, each.why) == (step.rule, step.figure, step.why) for each in chain
    )
    if not repeats:
        chain.append(step)
