"""What a sheet says in words: the API's keys and notation, unless a page gives a language's."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from mus.app.tournaments.spreadsheets.writing import Cell
from mus.tournament.formats.base import CycleRecord
from mus.tournament.standings.fates import LastRound
from mus.tournament.standings.reasons import RankingStep


class SheetWording(Struct, frozen=True):
    language: str = ""
    headings: Mapping[str, str] = {}
    """By key. A title is its own key, in English."""

    cells: Mapping[str, Mapping[str, str]] = {}
    """By column and then by value, so that a pair called "yes" keeps its name."""

    def of(self, key: Cell) -> str:
        return self.headings.get(str(key), str(key))

    def worded(self, table: Iterable[list[Cell]]) -> Iterator[list[Cell]]:
        """Reword a table whose first row holds the keys."""
        rows = iter(table)
        keys = next(rows)
        yield [self.of(key) for key in keys]
        columns = [self.cells.get(str(key), {}) for key in keys]
        for row in rows:
            cells = zip(columns, row, strict=True)
            yield [known.get(it, it) if isinstance(it, str) else it for known, it in cells]

    def step(self, step: RankingStep) -> str:
        if step.why:
            return f"{step.rule} skipped: {step.why}"
        figure = "" if step.figure is None else f" {step.figure}"
        per = "" if step.matches is None else f"/{step.matches}"
        verdict = "decided" if step.verdict == "decided" else f"{step.level} level"
        return f"{step.rule}{figure}{per} among {step.among}: {verdict}"

    def last_round(self, last: LastRound) -> str:
        return f"round {last.round}: {last.how}"

    def cycle(self, record: CycleRecord, number: int) -> str:
        move = f" to tier {record.moved_to}" if record.moved_to else ""
        return f"tier {record.tier}: {record.won}–{record.lost}{move}"

    def substitution(self, substitute: str, player: str) -> str:
        return f"{substitute} for {player}"


FOR_PROGRAMS = SheetWording()
