"""A stage's clock, lateness and calendar, in sentences."""

from collections.abc import Iterator, Sequence

from babel.dates import get_day_names
from flask_babel import gettext as _

from mus.tournament.stage import Stage
from mus.tournament.timetable import WEEKDAYS, Timetable, date_of_round
from mus.web.i18n import languages


def of_clock(stage: Stage) -> Iterator[str]:
    if stage.minutes:
        yield _(
            "A match may last %(minutes)s min. When time is up, the pair ahead in vacas wins, else"
            " in games, else in the unfinished game. If all is level, one more deal is played.",
            minutes=stage.minutes,
        )
    if late := stage.lateness:
        yield _(
            "A late pair has %(grace)s min of grace, and then loses a game for each %(every)s min:"
            " the first at %(first)s min. The organiser awards them.",
            grace=late.grace,
            every=late.every,
            first=late.grace + late.every,
        )


def of_calendar(timetables: Sequence[Timetable]) -> Iterator[str]:
    names = get_day_names(locale=languages.current())
    for each in timetables:
        # From the date, not from `first`: the tournament's zone may have changed since.
        first = languages.in_zone(date_of_round([each], each.from_round) or each.first)
        weekdays = (names[n] for n, day in enumerate(WEEKDAYS) if day in each.weekdays)
        hour = f"{first:%H:%M}"
        yield _(
            "From round %(round)s, on %(day)s, a round is played each %(weekdays)s at %(time)s.",
            round=each.from_round,
            day=languages.local_day(first.date().isoformat()),
            weekdays=languages.listed(weekdays),
            time=hour,
        )
        if each.skip:
            days = " · ".join(map(languages.local_day, sorted(each.skip)))
            yield _("There is no play on: %(days)s.", days=days)
    if timetables:
        yield _("Two pairs may agree on another date, from their own pages.")
