"""Check a list of stages, and count the matches and rounds that it takes, before any draw."""

from collections.abc import Sequence

from msgspec.structs import replace

from mus.rules.refusal import Refusal
from mus.rules.ruleset import RuleOptions, Ruleset, resolve
from mus.tournament import limits
from mus.tournament.formats import FORMATS, with_usual_options
from mus.tournament.formats.base import Size
from mus.tournament.limits import Limits
from mus.tournament.ranking_rule import check_one_order, check_ranking_rule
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
        if stage.source or number > 1:
            _check_source(stages, number)
            _check_cut(stages, number)


def check_options(stage: Stage, number: int, most: Limits) -> None:
    _check_format(stage, number)
    _check_lengths(stage, number, most)
    check_ranking_rule(stage, number)


def reckon(stages: Sequence[Stage], pairs: int) -> list[tuple[int, Size]]:
    """How many pairs each stage has, and what it takes."""
    reckoned: list[tuple[int, Size]] = []
    for number, stage in enumerate(map(with_usual_options, stages), 1):
        if source := stage.source_number(number):
            before = reckoned[source - 1][1]
            pairs = before.rest if stage.take == "rest" else before.qualifiers
        reckoned.append((pairs, FORMATS[stage.format].size(stage, pairs) if pairs else _NOTHING))
    return reckoned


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


def _check_source(stages: Sequence[Stage], number: int) -> None:
    stage = stages[number - 1]
    source = stage.source_number(number)
    if not 1 <= source < number:
        raise Refusal(
            "invalid_stages",
            "stage {stage} can take its pairs only from an earlier stage",
            stage=number,
        )
    for earlier, other in enumerate(stages[: number - 1], 1):
        if (other.source_number(earlier), other.take) == (source, stage.take):
            raise Refusal(
                "invalid_stages",
                "stages {first} and {second} take the same pairs",
                first=earlier,
                second=number,
            )


def _check_cut(stages: Sequence[Stage], number: int) -> None:
    stage = stages[number - 1]
    source_number = stage.source_number(number)
    source = stages[source_number - 1]
    if "qualifiers" not in FORMATS[source.format].options:
        if stage.take != "rest":
            raise Refusal(
                "invalid_stages",
                "stage {source} is a knockout, so stage {stage} can take only its rest",
                source=source_number,
                stage=number,
            )
    elif not source.qualifiers and not source.qualifiers_total:
        raise Refusal(
            "invalid_stages",
            "stage {source} needs qualifiers, because stage {stage} takes its pairs from it",
            source=source_number,
            stage=number,
        )
