"""How the API asks the pages for files that need their translations and templates.

The two may not import each other, so the pages leave a `Publications` with the application.
"""

from typing import Protocol

from flask import Response, current_app
from msgspec import Struct

from mus.app.core.context import RequestContext
from mus.schemas.publishing import SummaryKind

EXTENSION = "mus.publications"


class SummaryWanted(Struct, frozen=True):
    show: SummaryKind | None = None
    stage: int | None = None
    round: int | None = None


class Publications(Protocol):
    """Each checks that the caller may read the tournament, and speaks the request's language."""

    def text(self, context: RequestContext, t: str, wanted: SummaryWanted) -> Response: ...

    def picture(self, context: RequestContext, t: str, wanted: SummaryWanted) -> Response: ...

    def site(self, context: RequestContext, t: str) -> Response: ...


def publications() -> Publications:
    found: Publications = current_app.extensions[EXTENSION]
    return found
