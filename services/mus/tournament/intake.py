"""Who is due in a later stage, as its sources stand."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.tournament.draw import Carried, Entrant, is_pair
from mus.tournament.formats import format_of
from mus.tournament.formats.base import Share
from mus.tournament.links import Link, links_from, links_to, sources_of
from mus.tournament.play import StagePlay
from mus.tournament.standings.rows import annulled
from mus.tournament.state import Tournament


class Intake(Struct, frozen=True):
    entrants: tuple[Entrant, ...]
    """Those who are certain, in order of seeding: source by source, and then by place."""

    open_sources: frozenset[int]
    """The sources that have yet to say who comes."""

    @property
    def complete(self) -> bool:
        return not self.open_sources


def intake(state: Tournament, stage: int) -> Intake:
    sources = sources_of(state.stages, stage)
    shares = {source: share_of(state, source, stage) for source in sources}
    entrants: dict[str, Entrant] = {}
    for source, each in shares.items():
        for entrant in each.entrants:
            entrants[entrant.pair] = replace(entrant, stage=source) if sources[1:] else entrant
    still_open = frozenset(source for source, each in shares.items() if not each.complete)
    return Intake(tuple(entrants.values()), still_open)


def share_of(state: Tournament, source: int, stage: int) -> Share:
    """Who goes from one stage to another, by all the links between the two."""
    play = StagePlay.of(state, source)
    shares = [share(play, link) for link in links_to(state.stages, stage) if link.source == source]
    entrants = [entrant for each in shares for entrant in each.entrants]
    if shares[1:] and not format_of(play).groups_are_ranked:
        entrants.sort(key=lambda entrant: (not entrant.place, entrant.place))
    return Share(tuple(entrants), all(each.complete for each in shares))


def share(play: StagePlay, link: Link) -> Share:
    """Who leaves the stage by this link."""
    format_ = format_of(play)
    if link.dropouts:
        return format_.dropouts(play, link.until_round)
    out = annulled(play).union(play.departed)
    if link.take is None:
        return _by_place(play, link, out)
    cut = format_.cut(play, out)
    if link.take == "rest":
        return Share(cut.rest, cut.complete)
    # A knockout knows its rest long before its qualifiers.
    return Share(cut.qualifiers, format_.is_over(play) if format_.follows_results else cut.complete)


def _by_place(play: StagePlay, link: Link, out: set[str]) -> Share:
    """Those in the link's group and places. Uneven groups may let qualifiers reach that far."""
    cuts = (each for each in links_from(play.state.stages, play.number) if each.take)
    taken = {entrant.pair for each in cuts for entrant in share(play, each).entrants}
    placed = format_of(play).places(play, out)
    own = (e for e in placed.entrants if link.group in (None, e.group) and link.covers(e.place))
    return Share(tuple(each for each in own if each.pair not in taken), placed.complete)


def is_ready(state: Tournament, link: Link) -> bool:
    """Whether it is known who leaves by the link. Cheap to ask while its source is being played."""
    if link.source not in state.drawn:
        return False
    play = StagePlay.of(state, link.source)
    if link.dropouts:
        return share(play, link).complete
    format_ = format_of(play)
    return format_.is_cut(play) if link.take == "rest" else format_.is_over(play)


def origin(state: Tournament, stage: int, entrant: Entrant) -> int:
    """The stage that an entrant of this one came from."""
    return entrant.stage or sources_of(state.stages, stage)[0]


def sent_on(state: Tournament, source: int, stages: Iterable[int]) -> dict[str, int]:
    """The pairs that came from `source` to one of these drawn stages, each with that stage."""
    return {
        entrant.pair: stage
        for stage in stages
        for first in sources_of(state.stages, stage)[:1]
        for entrant in state.drawn[stage].draw.entrants
        if (entrant.stage or first) == source
    }


def uprooted(state: Tournament, stage: int) -> set[str]:
    """The stage's pairs that their source no longer has, or has since sent to an earlier stage."""
    found: set[str] = set()
    for source in sources_of(state.stages, stage):
        earlier = (other for other in state.followers(source) if other < stage)
        rooted = set(state.drawn[source].draw.pairs).difference(sent_on(state, source, earlier))
        found.update(filter(is_pair, sent_on(state, source, [stage]).keys() - rooted))
    return found


def with_carried(state: Tournament, stage: int, entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """The entrants with the wins and losses of their sources, if the stage carries those."""
    if not state.stages[stage - 1].carry:
        return tuple(entrants)
    plays = (StagePlay.of(state, source) for source in sources_of(state.stages, stage))
    records = {
        (play.number, row.pair): Carried(row.won, row.lost)
        for play in plays
        for group in format_of(play).standings(play)
        for row in group
    }
    return tuple(
        replace(each, carried=records.get((origin(state, stage, each), each.pair)))
        for each in entrants
    )
