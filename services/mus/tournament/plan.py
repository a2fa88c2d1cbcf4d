"""Checking a list of stages, and reckoning what it takes before anything is drawn."""

from collections.abc import Sequence

from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset, resolve
from mus.tournament import limits
from mus.tournament.formats import FORMATS
from mus.tournament.formats.base import Size
from mus.tournament.stage import Stage, StageRules
from mus.tournament.standings.tiebreaks import TIEBREAKS

_OPTIONS = sorted({option for format_ in FORMATS.values() for option in format_.options})
_MOST = {"legs": limits.MAX_LEGS, "rounds": limits.MAX_ROUNDS, "lives": limits.MAX_LIVES}
_NOTHING = Size(matches=0, rounds=0, qualifiers=0, rest=0)


def stage_rules(stage: Stage, inherited: Ruleset) -> StageRules:
    own = resolve(stage.rules or {}, inherited)
    semifinal, final = stage.semifinal_rules or {}, stage.final_rules or {}
    return StageRules(own, resolve(semifinal, own), resolve(final, own))


def check_stages(stages: Sequence[Stage], rules: Ruleset) -> None:
    """Refuse what is wrong however many pairs come."""
    if not 1 <= len(stages) <= limits.MAX_STAGES:
        raise Refusal("invalid_stages", "there must be 1 to {most} stages", most=limits.MAX_STAGES)
    for number, stage in enumerate(stages, 1):
        _check_options(stage, number)
        _check_lengths(stage, number)
        _check_tiebreaks(stage, number)
        stage_rules(stage, rules)
        if stage.source or number > 1:
            _check_source(stages, number)
            _check_cut(stages, number)


def reckon(stages: Sequence[Stage], pairs: int) -> list[tuple[int, Size]]:
    """How many pairs each stage has, and what it takes."""
    reckoned: list[tuple[int, Size]] = []
    for number, stage in enumerate(stages, 1):
        if source := stage.source_number(number):
            before = reckoned[source - 1][1]
            pairs = before.rest if stage.take == "rest" else before.qualifiers
        reckoned.append((pairs, FORMATS[stage.format].size(stage, pairs) if pairs else _NOTHING))
    return reckoned


def check_size(stages: Sequence[Stage], pairs: int) -> None:
    matches = sum(size.matches + size.extra_matches for _, size in reckon(stages, pairs))
    check_match_count(matches)


def check_match_count(matches: int) -> None:
    if matches > limits.MAX_MATCHES:
        raise Refusal(
            "too_many_matches",
            "this plan would make {matches} matches, and the most is {most}",
            matches=matches,
            most=limits.MAX_MATCHES,
        )


def check_start(stages: Sequence[Stage], pairs: int) -> None:
    if pairs < 2:
        raise Refusal(
            "too_few_pairs", "at least 2 pairs are needed, and {pairs} are entered", pairs=pairs
        )
    check_size(stages, pairs)
    # Later stages make do with those who reach them: a night must not stop halfway.
    FORMATS[stages[0].format].check(stages[0], pairs)


def _check_options(stage: Stage, number: int) -> None:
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


def _check_lengths(stage: Stage, number: int) -> None:
    """Stages also come from files under verification, which no request schema has seen."""
    for option, most in _MOST.items():
        value = getattr(stage, option)
        if value is not None and not 1 <= value <= most:
            raise Refusal(
                "invalid_stages",
                "stage {stage}: {option} must be from 1 to {most}",
                stage=number,
                option=option,
                most=most,
            )


def _check_tiebreaks(stage: Stage, number: int) -> None:
    names = stage.tiebreaks or ()
    if len(TIEBREAKS.keys() & set(names)) < len(names) or "lots" in names[:-1]:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: name each tie-break once, from {known}, with lots only last",
            stage=number,
            known=", ".join(TIEBREAKS),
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
