"""Spell out the text references in a struct. A field holds them if its type names `TextRef`."""

from functools import cache
from typing import TypeVar, get_args

from msgspec import Struct
from msgspec.structs import fields, replace

from mus.rules.text import Reader, TextRef

S = TypeVar("S", bound=Struct)


def spelt_out(value: S, read: Reader) -> S:
    """A copy with each reference, however deep, replaced by its text. Only for showing."""
    names = _text_fields(type(value))
    if not names:
        return value
    return replace(value, **{name: _spell(getattr(value, name), read) for name in names})


def _spell(value: object, read: Reader) -> object:
    if isinstance(value, Struct):
        return spelt_out(value, read)
    if isinstance(value, tuple):
        return tuple(_spell(item, read) for item in value)
    return read(TextRef(value)) if isinstance(value, str) else value


@cache
def _text_fields(kind: type[Struct]) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind) if _holds_text(field.type))


def _holds_text(hint: object) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return bool(_text_fields(hint))
    return hint is TextRef or any(map(_holds_text, get_args(hint)))
