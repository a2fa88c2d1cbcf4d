"""What the Pairs tab shows of a large tournament, and where a pair is found on it."""

from mus.tournament.fixture import Fixture
from mus.tournament.views.byes import RoundOff
from mus.tournament.views.pairs import PairView
from mus.web.common.paging import ListPage, page_size, paged
from mus.web.common.tournament_page import TournamentPage

PAIRS_A_PAGE = 96
LONGEST_PATH = 32
AROUND_NEXT = 2


def shown(page: TournamentPage) -> ListPage[PairView]:
    return paged(list(page.pairs.values()), PAIRS_A_PAGE)


def addresses(page: TournamentPage) -> dict[str, str]:
    """The address of each pair's card."""
    tab, listed = f"/t/{page.state.id}/pairs", page.state.listed_pairs
    size = page_size(len(listed), PAIRS_A_PAGE)
    return {
        pair.id: f"{tab}?page={at // size + 1}#{pair.id}" if at >= size else f"{tab}#{pair.id}"
        for at, pair in enumerate(listed)
    }


def path_shown(page: TournamentPage, pair: str) -> tuple[list[Fixture | RoundOff], bool]:
    """A pair's path, and whether that is all of it. A long one is cut around the next match."""
    steps = page.path(pair)
    if len(steps) <= LONGEST_PATH:
        return steps, True
    live = (at for at, step in enumerate(steps) if isinstance(step, Fixture) and step.live)
    start = max(0, min(next(live, len(steps)), len(steps) - AROUND_NEXT) - AROUND_NEXT)
    return steps[start : start + 2 * AROUND_NEXT], False
