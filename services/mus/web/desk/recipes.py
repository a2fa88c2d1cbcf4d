"""The plans that clubs usually choose, fitted to the number of pairs."""

from collections.abc import Iterator

from flask_babel import gettext, ngettext
from msgspec import Struct
from msgspec.structs import replace

from mus.rules.text import TextRef
from mus.tournament.formats import FORMATS
from mus.tournament.formats.seeding import depth
from mus.tournament.stage import Source, Stage
from mus.web.common.titles import translate
from mus.web.desk.sources_form import EVERYBODY

_KNOCKOUT = Stage("single_elimination")
_CONSOLATION = Stage("single_elimination", Source(take="rest"))
_GROUP_SIZES = range(3, 9)
_MOST_IN_TWO_GROUPS = 40


class Recipe(Struct, frozen=True):
    name: str
    about: str
    stages: tuple[Stage, ...]
    folded: bool = False
    """Whether it is offered only under "More formats", which keeps the first evening short."""


def recipes(pairs: int) -> list[Recipe]:
    """The usual plans, every other format on its own, and then the linked plans, folded."""
    usual = list(_usual(pairs))
    used = {stage.format for recipe in usual for stage in recipe.stages}
    used |= {name for name, format_ in FORMATS.items() if not format_.offered_alone}
    others = [_alone(Stage(name)) for name in FORMATS if name not in used]
    return usual + others + [replace(each, folded=True) for each in _linked(pairs)]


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


def _linked(pairs: int) -> Iterator[Recipe]:
    """The shapes that published regulations ask for most, where there are pairs enough."""
    if pairs < 6:
        return
    yield Recipe(
        gettext("Ceros with a B group"),
        gettext("Out on the third loss, and then two more lives in a B group alongside."),
        (
            Stage("ceros", lives=3, name=TextRef(gettext("Group A"))),
            Stage("ceros", Source(take="rest"), lives=2, name=TextRef(gettext("Group B"))),
        ),
    )
    rounds = depth(pairs) + 1
    yield Recipe(
        gettext("Ceros, then semi-finals"),
        gettext("%(rounds)s rounds, out on the second loss; the best four go on.", rounds=rounds),
        (Stage("ceros", lives=2, rounds=rounds, qualifiers=4), _KNOCKOUT),
    )
    if pairs // 2 not in _GROUP_SIZES and pairs <= _MOST_IN_TWO_GROUPS:
        yield Recipe(
            gettext("Two groups, then crossed semi-finals"),
            gettext("Each group’s winner meets the other’s runner-up."),
            (Stage("round_robin", groups=2, qualifiers=2), _KNOCKOUT),
        )
    if pairs >= 8:
        yield Recipe(
            gettext("Swiss, then two knockouts"),
            gettext("After three rounds, each half of the table plays for its own prizes."),
            (
                Stage("swiss", rounds=3, qualifiers=pairs // 2),
                _KNOCKOUT,
                Stage("single_elimination", Source(1, "rest")),
            ),
        )
        yield _tiers_then_ceros(pairs)


def _tiers_then_ceros(pairs: int) -> Recipe:
    tiers = min(4, pairs // 4)
    return Recipe(
        gettext("Tiers, then ceros"),
        gettext(
            "Three rounds sort the pairs into tiers. After five cycles, each has its own ceros."
        ),
        (
            Stage("swiss", rounds=3),
            Stage("tiers", EVERYBODY, tiers=tiers, cycles=5, rounds=2),
            *(Stage("ceros", Source(2, group=tier), lives=3) for tier in range(1, tiers + 1)),
        ),
    )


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
                gettext("The best two of each group go on.")
                if groups > 2
                else gettext("Each group’s winner meets the other’s runner-up."),
                (Stage("round_robin", groups=groups, qualifiers=2), _KNOCKOUT),
            )
