"""The lines of the Records page: every intervention and every link, newest first."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from flask_babel import gettext as _
from flask_babel import ngettext
from msgspec import Struct

from mus.app.access.actors import Actor
from mus.app.access.tokens import TokenView
from mus.app.core.slices import sliced
from mus.app.history.audit import Intervention
from mus.web.common.match_cards import MatchCard
from mus.web.common.paging import ListPage, paged
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.interventions import sentence
from mus.web.desk.past_names import PastNames
from mus.web.i18n import holders

LINES_A_PAGE = 192
_PRINTED = ("table", "pair")


class RecordsEntry(Struct, frozen=True):
    sentence: str
    at: str
    by: Actor | None
    """None for a link revoked by a release that did not note who did it."""
    match: MatchCard | None = None
    reason: str | None = None
    seq_before: int | None = None
    """The tournament's `seq` just before it, if it is an event of the tournament."""


def record_lines(
    page: TournamentPage, acts: Sequence[Intervention], links: Sequence[TokenView]
) -> tuple[list[RecordsEntry], ListPage[RecordsEntry | Intervention]]:
    """The lines of the page that is asked for, and that page. Only its acts are put into words."""
    names = PastNames(page, acts)
    entries: list[RecordsEntry | Intervention]
    entries = [*_made(names, links), *acts, *_revoked(names, links)]
    shown = paged(sorted(entries, key=attrgetter("at"))[::-1], LINES_A_PAGE)
    lines = (_line_of(names, e) if isinstance(e, Intervention) else e for e in shown.items)
    return list(sliced(lines)), shown


def _line_of(names: PastNames, act: Intervention) -> RecordsEntry:
    page = names.page
    return RecordsEntry(
        sentence(names, act),
        act.at,
        act.by,
        match=page.matches.get(act.facts.get("match", "")),
        reason=act.facts.get("reason"),
        seq_before=act.seq - 1 if act.stream == page.state.id else None,
    )


def _made(names: PastNames, links: Sequence[TokenView]) -> Iterator[RecordsEntry]:
    for _key, together in groupby(links, _batch):
        made = list(together)
        text = ngettext(
            "Link made for %(holders)s",
            "Links made for %(holders)s",
            len(made),
            holders=", ".join(_holder(names, link, link.made_at) for link in made),
        )
        yield RecordsEntry(text, made[-1].made_at, made[-1].made_by)


def _batch(link: TokenView) -> object:
    """Cards and slips are made by the dozen, so those of one maker and minute share a line."""
    minute = link.made_at[:16]
    return (link.role, link.made_by, minute) if link.role in _PRINTED else link.id


def _revoked(names: PastNames, links: Sequence[TokenView]) -> Iterator[RecordsEntry]:
    for link in links:
        if link.revoked_at:
            text = _("Link revoked: %(holder)s", holder=_holder(names, link, link.revoked_at))
            yield RecordsEntry(text, link.revoked_at, link.revoked_by)


def _holder(names: PastNames, link: TokenView, at: str) -> str:
    pair = names.of(link.pair, at) if link.pair else None
    return holders.holder(link.role, link.label, link.table, pair)
