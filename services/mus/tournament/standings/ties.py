"""The full ties of a stage that draws no lots, and which of them the organiser must split."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from mus.tournament.links import links_from
from mus.tournament.play import StagePlay
from mus.tournament.standings.between_groups import EqualPlaces
from mus.tournament.standings.rows import Row, annulled


class FullTie(Struct, frozen=True):
    """Pairs that have played all their matches, and that no measure tells apart."""

    group: int | None
    """None for pairs in the same place of different groups."""

    place: int
    """The best place that they tie for."""

    pairs: tuple[str, ...]
    """In the organiser's order, once it is `decided`."""

    decided: bool
    waiting: bool
    """The stage cannot end until the organiser has put them in order."""


def full_ties(
    play: StagePlay,
    finished: Mapping[int, list[Row]],
    going_on: Collection[str],
    places: Iterable[EqualPlaces] = (),
) -> list[FullTie]:
    """The ties in the `finished` groups and then, once none of those waits, any across the cut.

    A place that the stage's rules let pairs share is none of the organiser's business.
    """
    across = {equal.tie_at_cut: equal.place for equal in places if equal.tie_at_cut}
    at_stake = set(going_on).union(*across, _sent_on_by_place(play, finished))
    if not at_stake and play.stage.ties == "organiser" and not _feeds_a_stage(play):
        at_stake = set(play.draw.pairs)
    ties = [
        _tie(play, group, row.rank, row.tie, at_stake)
        for group, table in finished.items()
        for row in table
        if row.tie and row.pair == row.tie[0]
    ]
    if not any(tie.waiting for tie in ties):
        ties += (_tie(play, None, place, pairs, at_stake) for pairs, place in across.items())
    return [tie for tie in ties if tie.waiting or tie.decided or play.stage.ties == "organiser"]


def in_doubt(ties: Iterable[FullTie]) -> set[str]:
    """The pairs whose places wait for the organiser."""
    return {pair for tie in ties if tie.waiting for pair in tie.pairs}


def _tie(
    play: StagePlay, group: int | None, place: int, pairs: tuple[str, ...], at_stake: set[str]
) -> FullTie:
    decided = bool(play.order_for(pairs))
    present = set(pairs).difference(play.departed)
    waiting = not decided and len(present) > 1 and not at_stake.isdisjoint(present)
    return FullTie(group, place, pairs, decided, waiting)


def _sent_on_by_place(play: StagePlay, finished: Mapping[int, list[Row]]) -> set[str]:
    links = [link for link in links_from(play.state.stages, play.number) if link.take is None]
    out = annulled(play).union(play.departed)
    return {
        pair
        for group, table in finished.items()
        for place, pair in enumerate((row.pair for row in table if row.pair not in out), 1)
        if any(link.group in (None, group) and link.covers(place) for link in links)
    }


def _feeds_a_stage(play: StagePlay) -> bool:
    links = links_from(play.state.stages, play.number)
    return bool(play.stage.qualifiers or play.stage.qualifiers_total or links)
