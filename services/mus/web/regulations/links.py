"""Where a stage gets its pairs, and who goes on from it, in sentences."""

from collections.abc import Iterator

from flask_babel import gettext as _
from flask_babel import ngettext

from mus.tournament.limits import MAX_PAIRS
from mus.tournament.links import Link, is_rolling, links_from, links_to
from mus.tournament.stage import Stage
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n.languages import listed


def of_sources(page: TournamentPage, number: int) -> Iterator[str]:
    for link in links_to(page.stages, number):
        yield _taken(page, link, _named(page, link.source))
    if is_rolling(page.stages, number):
        yield _("Each pair joins the next round here as it goes out there.")
    if page.stages[number - 1].carry:
        yield _("Pairs bring along their wins and losses from the stage that they come from.")


def of_going_on(page: TournamentPage, number: int, stage: Stage) -> Iterator[str]:
    if total := stage.qualifiers_total:
        yield _(
            "Pairs that go on: %(count)s in all, by place. Equal places of different groups are"
            " compared per match played.",
            count=total,
        )
    elif (count := stage.qualifiers) and _is_divided(stage):
        yield _("Pairs that go on: %(count)s from each group or tier.", count=count)
    elif count:
        if stage.tiebreaks is None:
            yield _("Play stops once the pairs left are no more than %(count)s.", count=count)
        yield ngettext("The best %(num)s pair goes on.", "The best %(num)s pairs go on.", count)
    if later := dict.fromkeys(link.target for link in links_from(page.stages, number)):
        yield _("From here, pairs go to %(stages)s.", stages=listed(_named(page, n) for n in later))


def _named(page: TournamentPage, number: int) -> str:
    return str(_("stage %(number)s (%(name)s)", number=number, name=page.stage_title(number)))


def _is_divided(stage: Stage) -> bool:
    groups = len(stage.groups) if isinstance(stage.groups, tuple) else stage.groups
    return (groups or stage.tiers or 1) > 1


def _taken(page: TournamentPage, link: Link, source: str) -> str:
    if link.take is None:
        return _by_place(page, link, source)
    if link.take == "qualifiers":
        return str(_("It takes the pairs that go on from %(stage)s.", stage=source))
    if until := link.until_round:
        return str(
            _(
                "It takes the pairs that go out of %(stage)s in round %(round)s or before.",
                stage=source,
                round=until,
            )
        )
    if link.dropouts:
        return str(_("It takes the pairs that go out of %(stage)s.", stage=source))
    if page.format(link.source).follows_results:
        return str(_("It takes the pairs that lose their first match in %(stage)s.", stage=source))
    return str(_("It takes the pairs that do not go on from %(stage)s.", stage=source))


def _by_place(page: TournamentPage, link: Link, source: str) -> str:
    if link.group:
        source = f"{source}, {page.group_title(link.source, link.group).lower()}"
    elif _is_divided(page.options(link.source)):
        source = _("%(stage)s, in each group or tier", stage=source)
    first, last = link.places or (1, MAX_PAIRS)
    if (first, last) == (1, MAX_PAIRS):
        return str(_("It takes all the pairs of %(stage)s.", stage=source))
    if first == last:
        return str(_("It takes place %(first)s of %(stage)s.", first=first, stage=source))
    if last >= MAX_PAIRS:
        return str(_("It takes place %(first)s and below of %(stage)s.", first=first, stage=source))
    return str(
        _(
            "It takes places %(first)s to %(last)s of %(stage)s.",
            first=first,
            last=last,
            stage=source,
        )
    )
