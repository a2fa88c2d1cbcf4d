"""The links between the stages of a plan: which pairs each stage takes from which earlier one."""

from collections.abc import Sequence

from msgspec import Struct

from mus.tournament.stage import Source, Stage, Take


class Link(Struct, frozen=True, gc=False):
    """One source of a stage, with no default left out."""

    source: int
    target: int
    take: Take | None
    """None if it goes by `places` or `group`."""

    places: tuple[int, int] | None
    group: int | None
    until_round: int | None
    dropouts: bool
    """Whether it takes pairs as they go out of ceros, rather than when that stage has ended."""

    @property
    def leads(self) -> bool:
        """Whether it takes the winner of its source, or of a group there."""
        return self.covers(1) if self.take is None else self.take == "qualifiers"

    def covers(self, place: int) -> bool:
        return self.places is None or self.places[0] <= place <= self.places[1]


def links_to(stages: Sequence[Stage], target: int) -> list[Link]:
    """The sources of a stage, as they are listed. The first stage has none."""
    if target == 1:
        return []
    return [_link(stages, target, each) for each in stages[target - 1].sources or (Source(),)]


def links_from(stages: Sequence[Stage], source: int) -> list[Link]:
    later = range(source + 1, len(stages) + 1)
    return [link for n in later for link in links_to(stages, n) if link.source == source]


def sources_of(stages: Sequence[Stage], target: int) -> list[int]:
    """The stages that this one takes pairs from, each once, as they are listed."""
    return list(dict.fromkeys(link.source for link in links_to(stages, target)))


def dropouts_to(stages: Sequence[Stage], target: int) -> list[Link]:
    return [link for link in links_to(stages, target) if link.dropouts]


def is_rolling(stages: Sequence[Stage], target: int) -> bool:
    """Whether pairs join the stage round by round. Only ceros can take them so."""
    return stages[target - 1].format == "ceros" and bool(dropouts_to(stages, target))


def _link(stages: Sequence[Stage], target: int, given: Source) -> Link:
    number = given.stage or target - 1
    take = None if given.places or given.group else given.take
    source = stages[number - 1]
    at_once = given.until_round is not None or not source.qualifiers
    dropouts = source.format == "ceros" and take == "rest" and at_once
    return Link(number, target, take, given.places, given.group, given.until_round, dropouts)
