"""What a link to a tournament unfolds into in a chat: its Open Graph properties."""

from hashlib import sha256

from flask_babel import gettext, ngettext

from mus.tournament.views.overview import TournamentView
from mus.web.common.links import public_url
from mus.web.i18n import languages

COVER_SIZE = 1200, 630


def link_preview(tournament: TournamentView) -> dict[str, str]:
    """A private tournament has none, not even for a reader who is let in."""
    if tournament.private:
        return {}
    description = " · ".join(filter(None, (occasion(tournament), progress(tournament))))
    # Chats keep a picture by its address, so that changes with what is said.
    digest = sha256(f"{tournament.name} {description}".encode()).hexdigest()[:8]
    query = f"show=cover&lang={languages.current()}&v={digest}"
    return {
        "og:type": "website",
        "og:site_name": "Mus",
        "og:title": tournament.name,
        "og:description": description,
        "og:image": public_url(f"/t/{tournament.id}/summary.png?{query}"),
        "og:image:width": str(COVER_SIZE[0]),
        "og:image:height": str(COVER_SIZE[1]),
    }


def occasion(tournament: TournamentView) -> str:
    """When and where it is held, as far as that is announced."""
    date = tournament.starts_at and languages.long_time(tournament.starts_at, tournament.timezone)
    return " · ".join(filter(None, (date, tournament.venue)))


def progress(tournament: TournamentView) -> str:
    pairs = ngettext("%(num)s pair", "%(num)s pairs", tournament.pair_count)
    status = {"running": gettext("Under way"), "finished": gettext("Finished")}
    return " · ".join(filter(None, (pairs, status.get(tournament.status))))
