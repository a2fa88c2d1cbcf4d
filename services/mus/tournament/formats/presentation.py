"""The terms in which a format tells the pages how to name and draw it."""

from typing import Literal

from msgspec import Struct

Layout = Literal["trees", "cross_tables", "rounds"]
"""How a stage is drawn: a tree for each section, a table for each group, or a list a round."""


class Phrase(Struct, frozen=True):
    """English text, and the values to put into it once it is translated."""

    text: str
    values: dict[str, int | str]


def phrase(text: str, **values: int | str) -> Phrase:
    """Mark a text for translation. `make messages` finds it if it is written out in the call."""
    return Phrase(text, values)


class Section(Struct, frozen=True):
    """How the slots of one section are drawn as a tree."""

    heading: Phrase | None = None
    continues: str | None = None
    """The section whose tree these slots extend, if they have none of their own."""
