"""Check a list of stages, and count the matches and rounds that it takes, before any draw."""

from collections.abc import Sequence

from msgspec.structs import replace

from mus.rules.refusal import Refusal
from mus.rules.ruleset import RuleOptions, Ruleset, resolve
from mus.tournament import limits
from mus.tournament.formats import FORMATS, with_usual_options
from mus.tournament.formats.base import Size
from mus.tournament.formats.lives import likely_fields
from mus.tournament.limits import Limits
from mus.tournament.link_checks import check_links
from mus.tournament.links import Link, links_to
from mus.tournament.ranking_rule import check_one_order, check_ranking_rule
from mus.tournament.round_clock import MAX_MINUTES
from mus.tournament.stage import Stage, StageRules

_OPTIONS = sorted({option for format_ in FORMATS.values() for option in format_.options})
_NOTHING = Size(matches=0, rounds=0, qualifiers=0, rest=0)


def stage_rules(stage: Stage, inherited: Ruleset, recorded: StageRules | None = None) -> StageRules:
    """Resolve the stage's three rulesets. `recorded` says what a preset meant at the draw."""
    own = _laid_over(stage.rules, inherited, recorded.stage if recorded else None)
    return StageRules(
        own,
        _laid_over(stage.semifinal_rules, own, recorded.semifinal if recorded else None),
        _laid_over(stage.final_rules, own, recorded.final if recorded else None),
    )


def _laid_over(given: RuleOptions | None, inherited: Ruleset, recorded: Ruleset | None) -> Ruleset:
    options = given.copy() if given else RuleOptions()
    if recorded and "preset" in options:
        inherited = replace(recorded, preset=options.pop("preset"))
    return resolve(options, inherited)


def check_stages(stages: Sequence[Stage], rules: Ruleset, most: Limits | None = None) -> None:
    """Refuse what is wrong however many pairs come. The limits are today's unless given."""
    most = most or limits.today()
    if not 1 <= len(stages) <= most.stages:
        raise Refusal("invalid_stages", "there must be 1 to {most} stages", most=most.stages)
    for number, stage in enumerate(stages, 1):
        check_options(stage, number, most)
        check_one_order(stage, number)
        stage_rules(stage, rules)
    check_links(stages)


def check_options(stage: Stage, number: int, most: Limits) -> None:
    _check_format(stage, number)
    _check_lengths(stage, number, most)
    check_ranking_rule(stage, number)
    _check_times(stage, number)


def reckon(stages: Sequence[Stage], pairs: int) -> list[tuple[int, Size]]:
    """How many pairs each stage has, and what it takes."""
    reckoned: list[tuple[int, Size]] = []
    for number, stage in enumerate(map(with_usual_options, stages), 1):
        if links := links_to(stages, number):
            pairs = sum(_leaving(stages, link, *reckoned[link.source - 1]) for link in links)
        reckoned.append((pairs, FORMATS[stage.format].size(stage, pairs) if pairs else _NOTHING))
    return reckoned


def _leaving(stages: Sequence[Stage], link: Link, pairs: int, size: Size) -> int:
    """How many pairs leave by the link, from a stage of this size. Of dropouts, an estimate."""
    if link.dropouts:
        fields = likely_fields(with_usual_options(stages[link.source - 1]), pairs)
        return pairs - max(size.qualifiers, [pairs, *fields[: link.until_round]][-1])
    if link.take:
        return size.rest if link.take == "rest" else size.qualifiers
    first, last = link.places or (1, pairs)
    groups = (
        n for group, n in enumerate(size.groups or (pairs,), 1) if link.group in (None, group)
    )
    return sum(max(0, min(members, last) - first + 1) for members in groups)


def check_size(stages: Sequence[Stage], pairs: int) -> None:
    matches = sum(size.matches + size.extra_matches for _, size in reckon(stages, pairs))
    check_match_count(matches, limits.today())


def check_match_count(matches: int, most: Limits) -> None:
    if matches > most.matches:
        raise Refusal(
            "too_many_matches",
            "this plan would make {matches} matches, and the most is {most}",
            matches=matches,
            most=most.matches,
        )


def check_start(stages: Sequence[Stage], pairs: int) -> None:
    """Refuse a plan that cannot start today with this many pairs."""
    check_enough(pairs)
    check_size(stages, pairs)
    # Later stages make do with those who reach them: a night must not stop halfway.
    FORMATS[stages[0].format].check(with_usual_options(stages[0]), pairs)


def check_enough(pairs: int) -> None:
    if pairs < 2:
        raise Refusal(
            "too_few_pairs", "at least 2 pairs are needed, and {pairs} are entered", pairs=pairs
        )


def _check_format(stage: Stage, number: int) -> None:
    if stage.format not in FORMATS:
        raise Refusal("unknown_format", "there is no format {format}", format=stage.format)
    for option in _OPTIONS:
        if getattr(stage, option) is not None and option not in FORMATS[stage.format].options:
            raise Refusal(
                "invalid_stages",
                "stage {stage}: {format} has no option {option}",
                stage=number,
                format=stage.format,
                option=option,
            )
    if stage.third_place and (stage.qualifiers or 1) > 1:
        raise Refusal(
            "invalid_stages",
            "stage {stage} stops at its qualifiers, so it has no match for third place",
            stage=number,
        )
    if stage.qualifiers and stage.qualifiers_total:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: give qualifiers or qualifiers_total, not both",
            stage=number,
        )


def _check_lengths(stage: Stage, number: int, allowed: Limits) -> None:
    """Refuse too many legs, rounds or lives: no request schema has seen a verified file."""
    for option in ("legs", "rounds", "lives", "tiers", "cycles"):
        value, most = getattr(stage, option), getattr(allowed, option)
        if value is not None and not 1 <= value <= most:
            raise Refusal(
                "invalid_stages",
                "stage {stage}: {option} must be from 1 to {most}",
                stage=number,
                option=option,
                most=most,
            )


def _check_times(stage: Stage, number: int) -> None:
    spans = [] if stage.minutes is None else [stage.minutes]
    if stage.lateness:
        spans += [stage.lateness.every, stage.lateness.grace or 1]
    if not all(1 <= span <= MAX_MINUTES for span in spans):
        raise Refusal(
            "invalid_stages",
            "stage {stage}: a time must be from 1 to {most} minutes",
            stage=number,
            most=MAX_MINUTES,
        )
