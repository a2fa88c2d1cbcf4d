"""A stage's format and its options, in sentences."""

from collections.abc import Callable, Iterable, Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from mus.tournament.formats.base import Format
from mus.tournament.stage import Stage
from mus.web.common.titles import translate
from mus.web.i18n.languages import colon, listed


def of_format(format_: Format, stage: Stage) -> Iterator[str]:
    """A format that has no sentences of its own here is described by its `about`."""
    own = _SENTENCES.get(stage.format)
    first, *rest = own(stage) if own else [translate(format_.about)]
    yield f"{translate(format_.title)}{colon()} {first}"
    yield from rest
    yield _clubs(format_, stage)


def _knockout(stage: Stage) -> Iterator[str]:
    yield _("a pair is out on its first loss. Any byes go to the first in the draw.")
    if stage.third_place:
        yield _("The beaten semi-finalists play for third place.")


def _double_elimination(stage: Stage) -> Iterator[str]:
    yield _("a pair goes to the losers’ bracket on its first loss, and is out on its second.")
    if stage.reset:
        yield _("If the unbeaten pair loses the final, a second final is played.")
    else:
        yield _("One final decides, even if the unbeaten pair loses it.")


def _league(stage: Stage) -> Iterator[str]:
    if (legs := stage.legs or 1) > 1:
        yield _("each pair meets every other %(legs)s times.", legs=legs)
    else:
        yield _("each pair meets every other once.")
    if isinstance(stage.groups, tuple):
        sizes = listed(map(str, stage.groups))
        yield _("This is within groups, of %(sizes)s pairs.", sizes=sizes)
    elif (stage.groups or 1) > 1:
        yield _("This is within %(count)s groups, as even in size as can be.", count=stage.groups)
    yield from _stop(stage)


def _swiss(stage: Stage) -> Iterator[str]:
    yield _(
        "nobody is out. Each round, pairs with equal wins meet, with as few rematches as possible."
        " A bye counts as a win."
    )
    if not stage.rounds:
        yield _("There are as many rounds as a knockout of the same pairs would have.")
    yield from _stop(stage)


def _ceros(stage: Stage) -> Iterator[str]:
    yield _(
        "each round is drawn anew. Pairs with equal losses meet, with as few rematches as possible."
        " A bye is neither a win nor a loss."
    )
    yield ngettext(
        "A pair is out after %(num)s loss.", "A pair is out after %(num)s losses.", stage.lives or 1
    )
    if stage.rounds or stage.qualifiers:
        yield _("Pairs that are still in at the end rank by fewest losses.")
    yield from _stop(stage)


def _tiers(stage: Stage) -> Iterator[str]:
    yield _(
        "each tier plays Swiss rounds, and is ranked by the current cycle. A bye counts as a win."
    )
    yield _(
        "Tiers: %(tiers)s. Cycles: %(cycles)s. Rounds in each cycle: %(rounds)s.",
        tiers=stage.tiers,
        cycles=stage.cycles,
        rounds=stage.rounds,
    )
    yield _(
        "Who wins every round of a cycle is due to go up, and who loses every one to go down."
        " Neighbouring tiers trade as many as both have due."
    )


def _stop(stage: Stage) -> Iterator[str]:
    if rounds := stage.rounds:
        yield ngettext(
            "Play stops after %(num)s round.", "Play stops after %(num)s rounds.", rounds
        )


def _clubs(format_: Format, stage: Stage) -> str:
    in_groups = format_.layout == "cross_tables"
    if not (in_groups if stage.keep_clubs_apart is None else stage.keep_clubs_apart):
        return str(_("The draw takes no account of clubs."))
    if in_groups:
        return str(
            _(
                "The draw spreads each club’s pairs over any groups; after an earlier group stage,"
                " former group mates instead."
            )
        )
    if format_.follows_results:
        return str(_("Pairs of one club do not meet in the first round, where that is possible."))
    return str(_("Pairs of one club do not meet, where the rest of the draw allows it."))


_SENTENCES: dict[str, Callable[[Stage], Iterable[str]]] = {
    "single_elimination": _knockout,
    "double_elimination": _double_elimination,
    "round_robin": _league,
    "swiss": _swiss,
    "ceros": _ceros,
    "tiers": _tiers,
}
