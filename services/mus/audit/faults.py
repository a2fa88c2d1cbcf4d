"""What the verifier has to say. Each has a code and parameters, so that a page can translate it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from mus.rules.outcome import Score

Parameter = str | bool | int | None


class Fault(Exception):
    """What is wrong with an export. With `event`, a stream and a version, it is said of that."""

    def __init__(
        self, code: str, template: str, event: tuple[str, int] | None = None, /, **params: Parameter
    ) -> None:
        cause = template.format(**params)
        super().__init__(f"event {event[1]} of {event[0]} {cause}" if event else cause)
        self.code = code
        self.params = params
        self.stream = event[0] if event else None
        self.version = event[1] if event else None


class SignedMoment(Struct, frozen=True):
    """What something that a player kept says, and where it came from."""

    source: str
    kind: Literal["receipt", "commitment"]
    stream: str
    seq: int
    """For a commitment, the number of its seed."""

    hash: str
    games: Score | None = None
    """None without a statement."""

    stones: tuple[Score, ...] = ()
    winner: int | None = None
    names: tuple[str, ...] = ()
    """By side, if the export has them."""

    in_export: bool | None = None
    """Whether the export bears it out or contradicts it. None if it does neither."""


class ReportedFault(Struct, frozen=True):
    """A `Fault` as data."""

    fault: str
    stream: str | None
    version: int | None
    code: str
    params: dict[str, Parameter]
    signed: tuple[SignedMoment, ...] = ()
    """The receipts that it is about."""

    @classmethod
    def of(cls, fault: Fault, signed: Iterable[SignedMoment] = ()) -> "ReportedFault":
        return cls(str(fault), fault.stream, fault.version, fault.code, fault.params, (*signed,))


class Remark(Struct, frozen=True):
    """What fails nothing, but belongs in the report."""

    code: str
    detail: str
    params: dict[str, Parameter]

    @classmethod
    def of(cls, code: str, template: str, /, **params: Parameter) -> "Remark":
        return cls(code, template.format(**params), params)
