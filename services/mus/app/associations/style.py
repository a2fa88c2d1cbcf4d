"""A person's style over all their tournaments, and their luck in each season."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from mus.analysis.style import Habits, LuckTotal, StyleCounts, habits_of, luck_of
from mus.app.access import roles
from mus.app.associations.people import name_of
from mus.app.associations.reading import careers_for
from mus.app.associations.seasons.defining import public_state, season_view
from mus.app.core.context import RequestContext
from mus.app.projections.freshness import wait_until_analysed


class SeasonLuck(Struct, frozen=True):
    season: str
    name: str
    luck: LuckTotal


class PersonStyle(Habits, frozen=True):
    luck: LuckTotal | None
    seasons: list[SeasonLuck]
    """Newest first. Like a season's ranking, they hold nothing private, whoever reads."""


def get_style(context: RequestContext, association: str, person: str) -> PersonStyle:
    careers = careers_for(context, association)
    name_of(context, careers, association, person)
    if context.fresh:
        wait_until_analysed(context.service, [it.tournament for it in careers.entries(person)])
    public = not roles.administers(context.grant, association)
    counts = context.service.styles.by_tournament(person, public=public)
    total = sum(counts.values(), StyleCounts())
    in_public = {tournament: it for (tournament, private), it in counts.items() if not private}
    seasons = _seasons(context, association, in_public)
    return PersonStyle(**asdict(habits_of(total)), luck=luck_of(total), seasons=seasons)


def _seasons(
    context: RequestContext, association: str, counts: Mapping[str, StyleCounts]
) -> list[SeasonLuck]:
    state = public_state(context, association)
    totals: defaultdict[str, StyleCounts] = defaultdict(StyleCounts)
    for tournament, own in counts.items():
        if counting := state.countings.get(tournament):
            totals[counting.season] += own
    return [
        SeasonLuck(season.id, season_view(context.service, state, season).name, luck)
        for season in reversed(list(state.seasons.values()))
        if (luck := luck_of(totals[season.id]))
    ]
