"""Fields for moments, local times and time zones."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from marshmallow import ValidationError, fields

from mus.tournament.timetable import as_date

_YEARS = range(1970, 3000)


@cache
def zone_names() -> tuple[str, ...]:
    """The IANA names, less two files that lie among them and are no place's."""
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


class Moment(fields.AwareDateTime):
    """A time with its offset, loaded as RFC 3339 text in UTC, to the second."""

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> Any:
        try:
            return as_date(super()._deserialize(value, attr, data, **kw))
        except OverflowError as error:
            raise self.make_error("invalid", obj_type=self.OBJ_TYPE) from error


class LocalTime(fields.DateTime):
    """A date and time on the club's clock, loaded as text."""

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> Any:
        local = super()._deserialize(value, attr, data, **kw)
        if local.tzinfo or len(value) <= len("2027-01-12") or local.year not in _YEARS:
            raise ValidationError("Must be a local date and time, as in 2027-01-12T19:00.")
        return local.isoformat(timespec="seconds" if local.second else "minutes")


class MomentOrLocalTime(fields.String):
    """Loaded as a `Moment` if it has an offset, and otherwise as a `LocalTime`."""

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> Any:
        has_offset = fields.DateTime().deserialize(value).tzinfo
        return (Moment() if has_offset else LocalTime()).deserialize(value)


class Day(fields.Date):
    """A date, loaded as text."""

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> Any:
        return super()._deserialize(value, attr, data, **kw).isoformat()


class ZoneName(fields.String):
    def __init__(self, *, may_be_empty: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._may_be_empty = may_be_empty

    def _deserialize(self, value: Any, attr: Any, data: Mapping[str, Any] | None, **kw: Any) -> str:
        name = super()._deserialize(value, attr, data, **kw)
        if (name or not self._may_be_empty) and name not in zone_names():
            raise ValidationError("Must be the IANA name of a time zone, as in Europe/Madrid.")
        return name
