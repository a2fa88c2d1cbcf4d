"""Remember which address went onto paper, to warn the desk when the server no longer has it."""

from contextlib import suppress

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.ops.addresses import public_urls
from mus.rules.refusal import Unavailable


def note_printed(
    context: RequestContext, tournament_id: str, sheet: str, url: str, *, whole: bool = True
) -> None:
    """Note a sheet that an organiser opened. A `whole` one replaces all earlier copies."""
    if roles.organises(context.grant, tournament_id):
        with suppress(Unavailable):  # A full disk must not stop the printing.
            context.service.printed_codes.add(tournament_id, sheet, url, replacing=whole)


def stale_sheets(context: RequestContext, tournament_id: str) -> list[str]:
    """The sheets whose codes lead to an address that the server does not have."""
    roles.require_organiser(context, tournament_id)
    urls = public_urls(context.service.settings)
    return context.service.printed_codes.sheets_elsewhere(tournament_id, urls) if urls else []


def forget_stale(context: RequestContext, tournament_id: str) -> None:
    roles.require_organiser(context, tournament_id)
    if urls := public_urls(context.service.settings):
        context.service.printed_codes.drop_elsewhere(tournament_id, urls)
