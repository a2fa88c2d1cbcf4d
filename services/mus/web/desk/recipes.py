"""The formats that clubs usually choose, fitted to the number of pairs."""

from collections.abc import Iterator
from typing import NamedTuple

from flask_babel import gettext, ngettext

from mus.rules.text import Json

_KNOCKOUT: Json = {"format": "single_elimination"}
_GROUP_SIZES = range(3, 9)


class Recipe(NamedTuple):
    name: str
    about: str
    stages: list[Json]


def recipes(pairs: int) -> Iterator[Recipe]:
    yield Recipe(gettext("Knockout"), gettext("One loss and you are out."), [_KNOCKOUT])
    yield from _groups_then_knockout(pairs)
    if pairs >= 4:
        yield Recipe(
            gettext("Knockout with consolation"),
            gettext("Those who lose their first match get a bracket of their own."),
            [_KNOCKOUT, _KNOCKOUT | {"from": {"take": "rest"}}],
        )
    yield Recipe(
        gettext("Double elimination"),
        gettext("A bracket in which you are out on the second loss."),
        [{"format": "double_elimination"}],
    )
    yield Recipe(
        gettext("Ceros"),
        gettext("A new draw each round; out on the second loss."),
        [{"format": "ceros", "lives": 2}],
    )
    yield Recipe(
        gettext("Swiss"),
        gettext("Nobody is out; each round, like meets like."),
        [{"format": "swiss"}],
    )
    yield Recipe(
        gettext("League"), gettext("Everyone meets everyone."), [{"format": "round_robin"}]
    )


def _groups_then_knockout(pairs: int) -> Iterator[Recipe]:
    """A power of two of groups, so that the knockout has no byes."""
    for groups in (2**power for power in range(9, 0, -1)):
        if pairs // groups in _GROUP_SIZES:
            yield Recipe(
                ngettext(
                    "%(num)s group, then a knockout", "%(num)s groups, then a knockout", groups
                ),
                gettext("The best two of each group go on."),
                [{"format": "round_robin", "groups": groups, "qualifiers": 2}, _KNOCKOUT],
            )
