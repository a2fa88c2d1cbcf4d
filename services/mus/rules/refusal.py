"""Refusals: a stable code, and a sentence with parameters that can be translated."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct, field


class RowTexts(Struct):
    """The text of each row of a list or a record, by its number, for a page to quote."""

    rows: dict[int, str] = field(default_factory=dict)
    numbered: bool = False
    """Whether a row is also known by its number, as in a workbook. In a pasted list it is not."""


class Refusal(Exception):
    """The request is invalid or against the rules.

    `template` is always a literal at the place of the refusal, because it is also the key
    under which translations are looked up. `params` are part of the API; `source` and `players`
    are only for pages.
    """

    source: RowTexts | None = None
    players: Sequence[str] = ()
    """By seat, if they sit otherwise than in the stored match."""

    language: str | None = None
    """The language of the file that is refused, if it is to be told in that one."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.template = template
        self.params = params

    @property
    def detail(self) -> str:
        return self.template.format(**self.params)

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The input cannot be read at all."""


class Unauthenticated(Refusal):
    """A token is needed, or the one given is not valid."""


class Forbidden(Refusal):
    """The caller's token does not allow this."""


class NotFound(Refusal):
    """No such thing exists."""


class Conflict(Refusal):
    """The request might be fine, but not as things stand."""


class TooLarge(Refusal):
    """The input is past a stated limit."""


class TooFrequent(Refusal):
    """The caller is past a stated rate."""


class Unavailable(Refusal):
    """The service cannot answer just now; the same request may work later."""


@contextmanager
def quoting(source: RowTexts) -> Iterator[RowTexts]:
    """Let a refusal that names a row carry the rows' texts."""
    try:
        yield source
    except Refusal as refusal:
        refusal.source = source
        raise
