"""Refuse links between stages that make no sense, or could put a pair in two stages at once."""

from collections.abc import Sequence
from itertools import combinations

from mus.rules.refusal import Refusal
from mus.tournament.formats import FORMATS, with_usual_options
from mus.tournament.limits import CEILING
from mus.tournament.links import Link, links_from, links_to
from mus.tournament.stage import Source, Stage


def check_links(stages: Sequence[Stage]) -> None:
    """A pair leaves a stage by one link at most, so it is never due in two stages."""
    for number, stage in enumerate(stages, 1):
        for source in stage.sources or ([Source()] if stage.carry else []):
            _check_source(source, number)
        for link in links_to(stages, number):
            _check_fit(link, stages[link.source - 1])
            _check_cut(link, stages[link.source - 1])
    for number, stage in enumerate(stages, 1):
        for first, second in combinations(links_from(stages, number), 2):
            if _overlap(first, second, stage):
                raise _same_pairs(first, second)


def _check_source(source: Source, number: int) -> None:
    if not 1 <= (source.stage or number - 1) < number:
        raise Refusal(
            "invalid_stages",
            "stage {stage} can take its pairs only from an earlier stage",
            stage=number,
        )
    if source.take == "rest" and (source.places or source.group):
        raise Refusal(
            "invalid_stages",
            "stage {stage}: a source gives its rest, or a group or places, but not both",
            stage=number,
        )
    if source.places and not 1 <= source.places[0] <= source.places[1]:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: the first of the places cannot come after the last",
            stage=number,
        )


def _check_fit(link: Link, source: Stage) -> None:
    if link.until_round is not None and not link.dropouts:
        raise Refusal(
            "invalid_stages",
            "stage {stage}: only the rest of ceros can be taken until a round",
            stage=link.target,
        )
    if link.group is not None and not 1 <= link.group <= _group_count(source):
        raise Refusal(
            "invalid_stages",
            "stage {stage} takes group {group} of stage {source}, which has no such group",
            stage=link.target,
            group=link.group,
            source=link.source,
        )


def _check_cut(link: Link, source: Stage) -> None:
    if link.take is None or link.dropouts or source.qualifiers or source.qualifiers_total:
        return
    if not FORMATS[source.format].follows_results:
        raise Refusal(
            "invalid_stages",
            "stage {source} needs qualifiers, because stage {stage} takes its pairs from it",
            source=link.source,
            stage=link.target,
        )
    if link.take == "qualifiers":
        raise Refusal(
            "invalid_stages",
            "stage {source} is a knockout without qualifiers, so stage {stage} can take only"
            " its rest or its places",
            source=link.source,
            stage=link.target,
        )


def _overlap(first: Link, second: Link, source: Stage) -> bool:
    """Whether one pair could leave the source by both links."""
    if first.take and second.take:
        return first.take == second.take
    if first.group and second.group and first.group != second.group:
        return False
    one, other = _reach(first, source), _reach(second, source)
    return one[0] <= other[1] and other[0] <= one[1]


def _reach(link: Link, source: Stage) -> tuple[int, int]:
    """The first and the last place in a group that the link may take."""
    if link.take is None:
        return link.places or (1, CEILING.pairs)
    whole, part = divmod(source.qualifiers_total or 0, _group_count(source))
    certain = source.qualifiers or whole
    if link.take == "qualifiers":
        return 1, certain + bool(part)
    # These leave before the places are known.
    early = link.dropouts or FORMATS[source.format].follows_results
    return 1 if early else certain + 1, CEILING.pairs


def _group_count(stage: Stage) -> int:
    return len(FORMATS[stage.format].size(with_usual_options(stage), CEILING.pairs).groups) or 1


def _same_pairs(first: Link, second: Link) -> Refusal:
    if first.target == second.target:
        return Refusal(
            "invalid_stages",
            "stage {stage} takes the same pairs twice from stage {source}",
            stage=first.target,
            source=first.source,
        )
    return Refusal(
        "invalid_stages",
        "stages {first} and {second} take the same pairs from stage {source},"
        " so a pair could be in both at once",
        first=first.target,
        second=second.target,
        source=first.source,
    )
