"""Cut the matches into pages, round by round."""

from collections.abc import Iterator

from msgspec import Struct

from mus.web.common.paging import ListPage, one_of, page_size
from mus.web.common.tournament_page import TournamentPage

MATCHES_A_PAGE = 192


class RoundPart(Struct, frozen=True):
    """A round, or as much of it as fits a page."""

    stage: int
    round: int
    matches: tuple[str, ...]
    is_last: bool


def round_page(
    page: TournamentPage, rounds: list[tuple[int, int]], parameter: str = "page"
) -> ListPage[RoundPart]:
    """The page of these rounds that is asked for, or else the first with a match to play."""
    size = page_size(sum(len(page.rounds.get(key, ())) for key in rounds), MATCHES_A_PAGE)
    pages = list(_packed(_parts(page, rounds, size), size))
    with_stage = len({stage for stage, _ in rounds}) > 1

    def label(number: int) -> str:
        return _label(page, pages[number - 1], with_stage=with_stage)

    return one_of(pages, label, parameter, _current(page, pages))


def _parts(page: TournamentPage, rounds: list[tuple[int, int]], size: int) -> Iterator[RoundPart]:
    for stage, number in rounds:
        matches = tuple(page.rounds.get((stage, number), ()))
        for start in range(0, len(matches) or 1, size):
            end = start + size
            yield RoundPart(stage, number, matches[start:end], is_last=end >= len(matches))


def _packed(parts: Iterator[RoundPart], size: int) -> Iterator[list[RoundPart]]:
    together: list[RoundPart] = []
    count = 0
    for part in parts:
        if count + len(part.matches) > size:
            yield together
            together, count = [], 0
        together.append(part)
        count += len(part.matches)
    if together:
        yield together


def _label(page: TournamentPage, parts: list[RoundPart], *, with_stage: bool) -> str:
    def title(part: RoundPart) -> str:
        own = page.round_title(part.stage, part.round)
        return f"{page.stage_title(part.stage)} · {own}" if with_stage else own

    return f"{title(parts[0])} – {title(parts[-1])}" if parts[1:] else title(parts[0])


def _current(page: TournamentPage, pages: list[list[RoundPart]]) -> int:
    """The number of the first page with a pair's next match on it, or else the last."""
    coming = {turns[0].match for turns in page.state.hall.turns.values()}
    rounds = {(each.stage, each.round) for each in map(page.state.fixture, coming)}
    for number, parts in enumerate(pages, 1):
        if any((p.stage, p.round) in rounds and not coming.isdisjoint(p.matches) for p in parts):
            return number
    return len(pages)
