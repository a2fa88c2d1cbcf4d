"""Give a record's refusal its line and its player."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from mus.rules.refusal import Malformed, Refusal


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Say of a refusal whether its line is unreadable or against the rules."""
    try:
        yield
    except Refusal as cause:
        refuse_line(line, cause)


def refuse_line(line: int, cause: Refusal, speaker: str | None = None) -> NoReturn:
    """Raise `cause` as the line's. The speaker is named if the cause names nobody."""
    said = {"line": line, "cause": _with_names(cause)}
    if isinstance(cause, Malformed):
        refusal: Refusal = Malformed(
            "malformed_record", "line {line} is malformed: {cause}", **said
        )
    elif speaker and "seat" not in cause.params:
        refusal = Refusal(
            "illegal_record", "line {line} is illegal for {name}: {cause}", name=speaker, **said
        )
    else:
        refusal = Refusal("illegal_record", "line {line} is illegal: {cause}", **said)
    refusal.players = cause.players
    raise refusal from cause


def _with_names(cause: Refusal) -> str:
    template, params = cause.template, dict(cause.params)
    for key in ("seat", "turn"):
        if isinstance(seat := params.get(key), int) and seat in range(len(cause.players)):
            template, params[key] = (
                template.replace(f"seat {{{key}}}", f"{{{key}}}"),
                cause.players[seat],
            )
    return template.format(**params)
