"""What a link to a tournament unfolds into in a chat: its Open Graph properties."""

from flask_babel import gettext, ngettext

from mus.tournament.views.overview import TournamentView
from mus.web.common.links import public_url
from mus.web.i18n import languages

COVER_SIZE = 1200, 630


def link_preview(tournament: TournamentView) -> dict[str, str]:
    """A private tournament has none, not even for a reader who is let in."""
    if tournament.private:
        return {}
    # Chats keep a picture by its address, so the status is in it.
    query = f"show=cover&lang={languages.current()}&v={tournament.status}"
    return {
        "og:type": "website",
        "og:site_name": "Mus",
        "og:title": tournament.name,
        "og:description": " · ".join(filter(None, (occasion(tournament), progress(tournament)))),
        "og:image": public_url(f"/t/{tournament.id}/summary.png?{query}"),
        "og:image:width": str(COVER_SIZE[0]),
        "og:image:height": str(COVER_SIZE[1]),
    }


def occasion(tournament: TournamentView) -> str:
    """When and where it is held, as far as that is announced."""
    return ""


def progress(tournament: TournamentView) -> str:
    pairs = ngettext("%(num)s pair", "%(num)s pairs", tournament.pair_count)
    status = {"running": gettext("Under way"), "finished": gettext("Finished")}
    return " · ".join(filter(None, (pairs, status.get(tournament.status))))
