"""The reader's language and time zone. Catalogues are read as .po files, with no build step."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, tzinfo
from functools import cache, cached_property
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_percent
from babel.support import NullTranslations, Translations
from flask import Flask, Response, g, has_request_context, request
from flask_babel import Babel, Domain, force_locale, get_locale, gettext, pgettext
from markupsafe import escape

from mus.app.core.texts import ERASED
from mus.app.tournaments.calendar import zones

NAMES = {"en": "English", "es": "Español", "eu": "Euskara", "fr": "Français", "sv": "Svenska"}
COOKIE = "mus_language"
CATALOGUES = Path(__file__).with_name("translations")


class _Catalogues(Domain):  # type: ignore[misc]
    """One request's. It is asked for every text of the page, so it looks the language up once."""

    def get_translations(self) -> NullTranslations:
        return self._translations

    @cached_property
    def _translations(self) -> NullTranslations:
        return catalogue(current())


def install(app: Flask) -> None:
    Babel(app, locale_selector=_chosen)
    # Jinja's own `_` looks `gettext` up anew at each call.
    app.jinja_env.globals["_"] = app.jinja_env.globals["gettext"]


def load_catalogue() -> None:
    _Catalogues().as_default()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use this language for a while, whatever the request's is."""
    try:
        with force_locale(language):
            load_catalogue()
            yield
    finally:
        load_catalogue()


def current() -> str:
    return str(get_locale())


@cache
def catalogue(language: str) -> NullTranslations:
    path = CATALOGUES / f"{language}.po"
    if not path.exists():
        return NullTranslations()
    compiled = BytesIO()
    write_mo(compiled, read_po(BytesIO(path.read_bytes()), language))
    compiled.seek(0)
    return Translations(compiled)


def translate_erasures(response: Response) -> Response:
    """Translate the mark of an erased name in a finished page, as stored documents hold it too."""
    if response.mimetype == "text/html" and current() != "en" and not response.content_encoding:
        response.set_data(with_erasures_translated(response.get_data()))
    return response


def with_erasures_translated(html: bytes) -> bytes:
    return html.replace(ERASED.encode(), escape(gettext("(erased)")).encode())


def colon() -> str:
    """Give the colon between a label and its value, which French sets off with a space."""
    return str(pgettext("after a label", ":"))


def listed(items: Iterable[str]) -> str:
    """Join words as the language does: "a, b and c"."""
    return format_list(list(items), locale=current())


def zone() -> tzinfo | None:
    """Give the tournament's time zone, or else the browser's. None stands for the server's."""
    return zones.zone_named(g.get("timezone") or unquote(request.cookies.get("mus_zone", "")))


def use_zone(name: str) -> None:
    """Show and read this request's times in a tournament's zone. Empty leaves the browser's."""
    if has_request_context():
        g.timezone = name


def in_zone(moment: str | datetime) -> datetime:
    return zones.in_zone(moment, zone())


def local_time(moment: str | datetime) -> str:
    local = in_zone(moment)
    return f"{format_skeleton('MMMEd', local, locale=current())} {local:%H:%M}"


def long_time(moment: str, timezone: str | None = None) -> str:
    """Write a moment with its weekday and year: in this zone, or else in the request's."""
    local = zones.in_zone(moment, zones.zone_named(timezone or "") or zone())
    return f"{_declined(format_date(local, 'full', locale=current()), local)}, {local:%H:%M}"


def _declined(text: str, day: datetime) -> str:
    """Settle the endings that Babel leaves open in Basque, as in "2027(e)ko uztailaren 6(a)"."""
    ends_in_consonant = day.year % 20 in (1, 5, 10, 15)
    text = text.replace("(e)ko", "eko" if ends_in_consonant else "ko")
    return text.replace("(a)", "" if day.day in (11, 31) else "a")


def local_day(day: str) -> str:
    """Write a day, such as 2027-03-23, in the reader's language; anything else stays as typed."""
    with suppress(ValueError):
        date = datetime.fromisoformat(day)
        return _declined(format_skeleton("yMMMEd", date, locale=current()), date)
    return day


def _chosen() -> str:
    """Choose the language: by `?lang=`, then by the cookie, then as the browser asks."""
    for wish in (request.args.get("lang"), request.cookies.get(COOKIE)):
        if wish in NAMES:
            return wish
    spoken = (tag.replace("_", "-").partition("-")[0] for tag in request.accept_languages.values())
    return next((language.lower() for language in spoken if language.lower() in NAMES), "en")


def local_number(number: float) -> str:
    """A number with the reader's decimal sign."""
    return str(number) if current() == "en" else str(number).replace(".", ",")


def percent(share: float, decimals: int = 0) -> str:
    """A share as the reader writes it. Only what is certain is written as 0% or 100%."""
    least = 0.01 / 10**decimals
    rounded = round(share, 2 + decimals)
    sign = "<" if rounded == 0 < share else ">" if share < 1 == rounded else ""
    shown = min(max(rounded, least), 1 - least) if sign else rounded
    return sign + format_percent(round(shown, 6), locale=current(), decimal_quantization=False)
