"""Import a file's new results, or show what that would add.

Reading and comparing run in a thread, and storing in batches, so that no move waits for them.
"""

from collections.abc import Sequence

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.associations.past.matching import Edition, by_edition, compare, edition_key, pair_key
from mus.app.associations.past.reading import ResultChoices, ResultsFile, read_results
from mus.app.associations.past.results import ListedResult, Side
from mus.app.associations.past.views import ImportOutcome, ResultsPreview, outcome_of, preview_of
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.service import Service
from mus.app.core.slices import in_thread, sliced
from mus.app.core.texts import read_texts
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import AddPastResults, BeginImport
from mus.association.past import PastPair, PastResult, PastTournament, PastYears
from mus.rules.refusal import TooLarge
from mus.store.batches import batches

MAX_TOURNAMENTS = 2500


def read_file(
    context: RequestContext, association: str, data: bytes, choices: ResultChoices
) -> ResultsFile:
    roles.require_secretary(context, association)
    find_association(context.service, association)
    today = context.service.clock.now().date()
    return in_thread(lambda: read_results(data, choices, today))


def preview_results(context: RequestContext, association: str, file: ResultsFile) -> ResultsPreview:
    roles.require_secretary(context, association)
    past = find_association(context.service, association).now.past
    editions = _additions(context.service, past, file.results)
    return in_thread(lambda: preview_of(file, editions))


def import_results(context: RequestContext, association: str, file: ResultsFile) -> ImportOutcome:
    """Add all the new results, or none. A file with nothing new leaves no trace."""

    def work(unit: UnitOfWork, writer: AssociationWriter) -> int | None:
        if not (editions := _additions(unit.service, writer.state.past, file.results)):
            return None
        writer.decide(BeginImport(timestamp(unit.now)))
        for edition in sliced(editions):
            _EditionWriter(unit, writer, edition).write()
        return len(writer.state.past.imports)

    done = administer(context, association, work)
    past = done.association.past
    added = past.numbered(done.result).results if done.result else 0
    return in_thread(lambda: outcome_of(file, done.result, added))


def _additions(service: Service, past: PastYears, results: Sequence[ListedResult]) -> list[Edition]:
    listed = in_thread(lambda: by_edition(results))
    if len(listed) > MAX_TOURNAMENTS:
        raise TooLarge(
            "too_many_tournaments",
            "the file has more than {most} tournaments: import it in parts",
            most=MAX_TOURNAMENTS,
        )
    tournaments = past.tournaments.values()
    names = read_texts(service.texts, [each.name for each in tournaments])
    held = {edition_key(names[each.name], each.day): each for each in sliced(tournaments)}
    pairs = (pair for key in listed if key in held for pair in held[key].pairs.values())
    names |= read_texts(service.texts, [name for pair in sliced(pairs) for name in pair.names])
    editions = in_thread(
        lambda: [compare(own, held.get(key), names) for key, own in listed.items()]
    )
    return [edition for edition in editions if edition.results]


class _EditionWriter:
    """Adds one tournament's new results, and each pair when it first plays."""

    def __init__(self, unit: UnitOfWork, writer: AssociationWriter, edition: Edition) -> None:
        self._unit, self._writer, self._results = unit, writer, edition.results
        state = writer.state
        self._held = edition.held or PastTournament(
            f"{state.id}-i{state.past.tournaments_made + 1}", unit.text(edition.name)
        )
        self._numbers = dict(edition.pairs)
        self._pairs_made = self._held.pairs_made
        self._new_pairs: list[PastPair] = []

    def write(self) -> None:
        held, source = self._held, len(self._writer.state.past.imports)
        first = held.results[-1].number + 1 if held.results else 1
        for batch in batches(list(enumerate(self._results, first))):
            results = tuple(self._result(number, source, it) for number, it in sliced(batch))
            self._writer.decide(AddPastResults(held.id, held.name, tuple(self._new_pairs), results))
            self._new_pairs.clear()

    def _result(self, number: int, source: int, listed: ListedResult) -> PastResult:
        pairs = self._pair(listed.sides[0]), self._pair(listed.sides[1])
        return PastResult(number, source, listed.day, pairs, listed.games, listed.walkover)

    def _pair(self, side: Side) -> int:
        if (key := pair_key(side)) not in self._numbers:
            self._numbers[key] = self._pairs_made = self._pairs_made + 1
            names = self._unit.text(side[0]), self._unit.text(side[1])
            self._new_pairs.append(PastPair(self._pairs_made, names))
        return self._numbers[key]
