"""The public pages as a zip of plain files, made by following their links from the first.

Each page is rendered by its own view for a bystander without cookies, so it can hold no token.
"""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from flask import current_app, g, render_template

from mus.app.core.archives import TimelessZip
from mus.app.core.context import RequestContext
from mus.app.core.shared_work import BLOCK_BYTES, SharedFile
from mus.app.core.slices import sliced
from mus.store.grants import Grant
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.public import pairs_tab
from mus.web.publishing.relinking import Destination, relinked

MOST_PAGES = {"tab": 400, "review": 600}
MOST_MATCHES_REVIEWED = 256
"""A larger tournament's copy has its results, but no reviews."""

_TABS = ("bracket", "standings", "matches", "pairs", "rules")
_SHEETS = ("standings.csv", "standings.xlsx", "results.csv")


def site_zip(context: RequestContext, tournament_id: str) -> SharedFile:
    page = TournamentPage(context, tournament_id)
    version = page.state.seq, page.tag("standings"), page.tag("live")
    name = tournament_id, languages.current(), languages.zone()
    # A queue of its own, since it asks for spreadsheets in the tournament's.
    return context.service.shared_work.file(
        f"{tournament_id}/site", name, version, partial(_zipped, page)
    )


def _zipped(page: TournamentPage) -> Iterator[bytes]:
    with TemporaryFile() as file:
        with TimelessZip(file, "w") as archive:
            for name, content in sliced(_SiteCopy(page).files()):
                archive.writestr(name, content)
        file.seek(0)
        yield from iter(partial(file.read, BLOCK_BYTES), b"")


class _SiteCopy:
    def __init__(self, page: TournamentPage) -> None:
        self._page = page
        self._home = f"/t/{page.state.id}"
        self._cards = {f"{self._home}/pairs/{p}": a for p, a in pairs_tab.addresses(page).items()}
        self._names = {self._home: "index.html"}
        self._waiting = deque([self._home])
        self._counts = Counter[str]()
        self._was_cut = False

    def files(self) -> Iterator[tuple[str, bytes]]:
        while self._waiting:
            address = self._waiting.popleft()
            name, content = self._names[address], self._fetch(address)
            yield name, self._static(address, content) if name.endswith(".html") else content

    def _static(self, address: str, page: bytes) -> bytes:
        self._was_cut = False
        html = relinked(page.decode(), lambda link: self._destination(urljoin(address, link)))
        notice = render_template("publishing/cut.html") if self._was_cut else ""
        page = html.replace("</main>", f"{notice}</main>").encode()
        return languages.with_erasures_translated(page)

    def _destination(self, link: str) -> Destination | None:
        """Where a link leads in the copy. What it leads to is queued, while there is room."""
        parts = urlsplit(self._cards.get(link, link))
        query = sorted(parse_qsl(parts.query))
        address = f"{parts.path}?{urlencode(query)}".removesuffix("?")
        if parts.scheme:
            return None
        if address not in self._names:
            if not (found := self._file_for(parts.path, "".join(f"-{k}-{v}" for k, v in query))):
                return None
            kind, name = found
            self._counts[kind] += 1
            if self._counts[kind] > MOST_PAGES.get(kind, self._counts[kind]):
                self._was_cut = True
                return None
            self._names[address] = name
            self._waiting.append(address)
        return Destination(self._names[address] + (f"#{parts.fragment}" if parts.fragment else ""))

    def _file_for(self, path: str, suffix: str) -> tuple[str, str] | None:
        """The kind and name of the file that stands for a page, if the copy has such pages."""
        own, fixtures = path.removeprefix(f"{self._home}/"), self._page.state.fixtures
        if path.startswith("/static/"):
            return "asset", path.removeprefix("/")
        if own in _SHEETS:
            return "asset", own
        if path == self._home or own in _TABS:
            return "tab", f"{own if own in _TABS else 'index'}{suffix}.html"
        match = fixtures.get(path.removeprefix("/m/"))
        if match and match.status != "scheduled" and len(fixtures) <= MOST_MATCHES_REVIEWED:
            return "review", f"match-{match.number}{suffix}.html"
        return None

    def _fetch(self, address: str) -> bytes:
        """Run a page's view, in a request that shares only the reader's language and time zone."""
        zone, scope = languages.zone(), self._page.state.id
        bystander = RequestContext(self._page.context.service)
        bystander.grant = Grant("", "viewer", scope)
        app = current_app._get_current_object()  # type: ignore[attr-defined]
        cookie = f"{languages.COOKIE}={languages.current()}; mus_zone={zone or ''}"
        with app.app_context(), app.test_request_context(address, headers={"Cookie": cookie}):
            g.copied_by, g.for_everyone = bystander, True
            languages.load_catalogue()
            with app.make_response(app.dispatch_request()) as response:
                return b"".join(response.iter_encoded())
