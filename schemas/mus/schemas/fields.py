"""Fields that every schema shares."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields, validate

from mus.rules.refusal import Refusal

MAX_NAME = 200
MAX_REASON = 1000
MAX_DESCRIPTION = 4000
CONTROL_CHARACTERS = "Must not hold control characters."

# Postgres cannot store NUL or lone surrogates, and XML cannot carry most control characters.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class RefusalMessage(str):
    """A refusal's sentence as a field's error. It keeps the refusal, for a page to translate."""

    refusal: Refusal

    def __new__(cls, refusal: Refusal) -> "RefusalMessage":
        message = super().__new__(cls, refusal.detail)
        message.refusal = refusal
        return message


class Text(fields.String):
    """One line as a person typed it, with its spacing tidied."""

    def __init__(self, longest: int = MAX_NAME, *, shortest: int = 1, **kwargs: Any) -> None:
        super().__init__(validate=validate.Length(min=shortest, max=longest), **kwargs)

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> str:
        text = super()._deserialize(value, attr, data, **kwargs)
        if _UNSTORABLE.search(text):
            raise ValidationError(CONTROL_CHARACTERS)
        return self._tidied(unicodedata.normalize("NFC", text))

    def _tidied(self, text: str) -> str:
        return " ".join(text.split())


class Paragraphs(Text):
    """Plain text that keeps its line breaks, with one blank line at most between paragraphs."""

    def _tidied(self, text: str) -> str:
        lines = "\n".join(map(super()._tidied, text.splitlines()))
        return re.sub(r"\n{3,}", "\n\n", lines).strip()


class Reason(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MAX_REASON, **kwargs)


class Whole(fields.Integer):
    """A JSON integer within bounds: not 2.5, "2" or true."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(strict=True, validate=validate.Range(least, most), **kwargs)


class Flag(fields.Boolean):
    """JSON's true or false, and nothing that merely looks like them."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class Id(fields.String):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(validate=validate.Regexp(r"^[\w-]{1,64}$", re.ASCII), **kwargs)


class OneOrList(fields.Field[Any]):
    """A single value or a list, each checked by a field of its own."""

    def __init__(self, one: fields.Field[Any], many: fields.List[Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._one, self._many = one, many

    def field_for(self, value: Any) -> fields.Field[Any]:
        return self._many if isinstance(value, list) else self._one

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> Any:
        return self.field_for(value).deserialize(value)
