"""The plans that clubs usually choose, fitted to the number of pairs."""

from collections.abc import Iterator

from flask_babel import gettext, ngettext
from msgspec import Struct

from mus.tournament.formats import FORMATS
from mus.tournament.stage import Source, Stage
from mus.web.common.titles import translate

_KNOCKOUT = Stage("single_elimination")
_CONSOLATION = Stage("single_elimination", Source(take="rest"))
_GROUP_SIZES = range(3, 9)


class Recipe(Struct, frozen=True):
    name: str
    about: str
    stages: tuple[Stage, ...]


def recipes(pairs: int) -> list[Recipe]:
    """The usual plans, and then every other format on its own."""
    usual = list(_usual(pairs))
    used = {stage.format for recipe in usual for stage in recipe.stages}
    used |= {name for name, format_ in FORMATS.items() if not format_.offered_alone}
    return usual + [_alone(Stage(name)) for name in FORMATS if name not in used]


def _usual(pairs: int) -> Iterator[Recipe]:
    yield _alone(_KNOCKOUT)
    yield from _groups_then_knockout(pairs)
    if pairs >= 4:
        yield Recipe(
            gettext("Knockout with consolation"),
            gettext("Those who lose their first match get a bracket of their own."),
            (_KNOCKOUT, _CONSOLATION),
        )
    yield _alone(Stage("double_elimination"))
    yield _alone(Stage("ceros", lives=2))
    yield _alone(Stage("swiss"))
    yield _alone(Stage("round_robin"))


def _alone(stage: Stage) -> Recipe:
    format_ = FORMATS[stage.format]
    return Recipe(translate(format_.title), translate(format_.about), (stage,))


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
