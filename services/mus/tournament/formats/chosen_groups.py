"""Move pairs into the groups that they were entered for."""

from collections.abc import Mapping, Sequence

from mus.rules.refusal import Refusal
from mus.tournament.formats.base import Groups


def with_chosen_groups(drawn: Groups, order: Sequence[str], chosen: Mapping[str, int]) -> Groups:
    """Give each pair its chosen group. Others stay where they were drawn, while that has room.

    A group grows beyond its planned size only for those who chose it. `order` is the seeding.
    """
    if (highest := max(chosen.values())) > len(drawn):
        raise Refusal(
            "groups_do_not_fit",
            "pairs are entered for group {group}, but the stage has {groups} groups",
            group=highest,
            groups=len(drawn),
        )
    homes = {pair: group - 1 for pair, group in chosen.items()}
    room = [len(group) - [*homes.values()].count(at) for at, group in enumerate(drawn)]
    as_drawn = {pair: at for at, group in enumerate(drawn) for pair in group}
    for displaced in (False, True):
        for pair in (pair for pair in order if pair not in homes):
            home = room.index(max(room)) if displaced else as_drawn[pair]
            if displaced or room[home] > 0:
                homes[pair] = home
                room[home] -= 1
    groups = tuple(tuple(p for p in order if homes[p] == at) for at in range(len(drawn)))
    for number, group in enumerate(groups, 1):
        if len(group) < 2:
            raise Refusal(
                "groups_do_not_fit", "group {group} would have fewer than 2 pairs", group=number
            )
    return groups
