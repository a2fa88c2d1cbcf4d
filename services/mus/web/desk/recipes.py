"""The plans that clubs usually choose, fitted to the number of pairs."""

from collections.abc import Iterator

from flask_babel import gettext, ngettext
from msgspec import Struct

from mus.tournament.stage import Source, Stage

_KNOCKOUT = Stage("single_elimination")
_CONSOLATION = Stage("single_elimination", Source(take="rest"))
_GROUP_SIZES = range(3, 9)


class Recipe(Struct, frozen=True):
    name: str
    about: str
    stages: tuple[Stage, ...]


def recipes(pairs: int) -> Iterator[Recipe]:
    yield Recipe(gettext("Knockout"), gettext("One loss and you are out."), (_KNOCKOUT,))
    yield from _groups_then_knockout(pairs)
    if pairs >= 4:
        yield Recipe(
            gettext("Knockout with consolation"),
            gettext("Those who lose their first match get a bracket of their own."),
            (_KNOCKOUT, _CONSOLATION),
        )
    yield Recipe(
        gettext("Double elimination"),
        gettext("A bracket in which you are out on the second loss."),
        (Stage("double_elimination"),),
    )
    yield Recipe(
        gettext("Ceros"),
        gettext("A new draw each round; out on the second loss."),
        (Stage("ceros", lives=2),),
    )
    yield Recipe(
        gettext("Swiss"), gettext("Nobody is out; each round, like meets like."), (Stage("swiss"),)
    )
    yield Recipe(gettext("League"), gettext("Everyone meets everyone."), (Stage("round_robin"),))


def _groups_then_knockout(pairs: int) -> Iterator[Recipe]:
    """A recipe for each fitting number of groups: a power of two, so that there are no byes."""
    for groups in (2**power for power in range(9, 0, -1)):
        if pairs // groups in _GROUP_SIZES:
            yield Recipe(
                ngettext(
                    "%(num)s group, then a knockout", "%(num)s groups, then a knockout", groups
                ),
                gettext("The best two of each group go on."),
                (Stage("round_robin", groups=groups, qualifiers=2), _KNOCKOUT),
            )
