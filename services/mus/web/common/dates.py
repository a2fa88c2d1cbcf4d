"""Dates on pages: typed into a form, warned of, and offered to a calendar."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from flask import flash
from flask_babel import gettext

from mus.app.tournaments.calendar.feeds import FeedWording
from mus.app.tournaments.calendar.warnings import DateWarning
from mus.app.tournaments.calendar.zones import moment_of
from mus.rules.refusal import Refusal
from mus.schemas.times import zone_names
from mus.web.common import fields, titles
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages

MOST_FLASHED = 3


def typed_date(name: str, standing: str | None = None) -> str | None:
    """Read a field's local time. Left as it was shown, it is exactly the date that stands."""
    typed, zone = fields.text(name), languages.zone()
    if typed is None:
        return None
    if typed == as_typed(standing):
        return standing
    try:
        return moment_of(datetime.fromisoformat(typed).replace(tzinfo=None), zone)
    except (ValueError, OverflowError):
        raise Refusal("not_a_time", "“{text}” is not a date and time", text=typed[:40]) from None


def as_typed(date: str | None) -> str | None:
    """A date as a `datetime-local` field holds it."""
    return date and languages.in_zone(date).replace(tzinfo=None).isoformat(timespec="minutes")


def zone_choices() -> list[tuple[str, str]]:
    return [("", "–"), *((name, name.replace("_", " ")) for name in zone_names())]


def warning_text(page: TournamentPage, warning: DateWarning) -> str:
    dates = warning.dates or [page.matches[match].scheduled_at for match in warning.matches]
    matches = "; ".join(map(partial(_described, page), warning.matches, dates))
    if warning.pair:
        pair = page.pair(warning.pair).name
        return str(gettext("%(pair)s are booked twice: %(matches)s", pair=pair, matches=matches))
    if table := warning.table:
        return str(
            gettext("Table %(number)s is booked twice: %(matches)s", number=table, matches=matches)
        )
    if number := warning.round:
        return str(
            gettext(
                "The clocks change that night: check the time of round %(number)s.", number=number
            )
        )
    return str(gettext("This match keeps its own date: %(match)s", match=matches))


def flash_warnings(page: TournamentPage, warnings: Iterable[DateWarning]) -> None:
    """Show the first few on the next page. They travel in a cookie, which holds little."""
    for warning in list(warnings)[:MOST_FLASHED]:
        flash(warning_text(page, warning)[:300], "warning")


def feed_wording() -> FeedWording:
    return FeedWording(
        languages.current(),
        titles.match_title,
        lambda number: gettext("Table %(number)s", number=number),
    )


def _described(page: TournamentPage, match: str, date: str | None) -> str:
    card = page.matches[match]
    when = languages.local_time(date) if date else card.title
    return f"{' – '.join(card.names)} ({when})"
