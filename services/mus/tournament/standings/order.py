"""Put the pairs of all stages in one order: each by the last stage that it reached."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from mus.tournament.formats import format_of
from mus.tournament.intake import sent_on
from mus.tournament.links import Link, links_from, links_to
from mus.tournament.play import StagePlay
from mus.tournament.standings.rows import annulled
from mus.tournament.state import Tournament

Tier = list[tuple[str, int]]
"""Pairs that share a rank, each with the stage that gave it to them."""


def in_order(state: Tournament, own: Mapping[int, list[Tier]]) -> list[Tier]:
    """Merge the stages' own tiers, best first. A pair may recur, and its first place counts."""
    seen: set[int] = set()

    def visit(stage: int) -> Iterator[Tier]:
        seen.add(stage)
        went_on = sent_on(state, stage, state.followers(stage))
        for link in sorted(links_from(state.stages, stage), key=_precedence):
            if link.target not in seen and _ranks_its_target(state, link):
                yield from without(_ahead_of(state, link, own[stage]), went_on)
                yield from visit(link.target)
        yield from without(own[stage], went_on)

    return list(visit(1))


def _precedence(link: Link) -> tuple[bool, int, int]:
    return link.take == "rest", link.places[0] if link.places else 1, link.group or 0


def _ranks_its_target(state: Tournament, link: Link) -> bool:
    """A stage that takes winners ranks by its first source, and any other below its last."""
    links = links_to(state.stages, link.target)
    return any(each.leads for each in links) or link.source == max(each.source for each in links)


def _ahead_of(state: Tournament, link: Link, own: list[Tier]) -> list[Tier]:
    """The source's pairs that did better there than those who left by this link."""
    play = StagePlay.of(state, link.source)
    if link.group and format_of(play).groups_are_ranked:
        lower = format_of(play).standings(play)[link.group - 1 :]
        return without(own, annulled(play).union(row.pair for rows in lower for row in rows))
    if link.leads:
        return []
    if link.take == "rest" and not link.dropouts:
        rest = {entrant.pair for entrant in format_of(play).cut(play, ()).rest}
        return without(own, rest | annulled(play))
    taken = sent_on(state, link.source, [link.target])
    firsts = (n for n, tier in enumerate(own, 1) if any(pair in taken for pair, _ in tier))
    return own[: next(firsts, 0)]


def without(tiers: Iterable[Tier], pairs: Collection[str]) -> list[Tier]:
    return [[entry for entry in tier if entry[0] not in pairs] for tier in tiers]
