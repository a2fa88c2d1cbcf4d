"""Write imported results into the tables that every other tournament's results are in."""

from collections.abc import Sequence
from datetime import UTC, datetime, time

from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.core.texts import ERASED, read_texts
from mus.association.facts import PlayerFacts, ResultFacts, TournamentFacts
from mus.association.past import PastResult, PastTournament, PastYears
from mus.store.batches import batches

_NOON = time(12, tzinfo=UTC)


def store_past(service: Service, before: PastYears, after: PastYears) -> None:
    """Store what changed. A tournament that is gone loses its rows as any released one does."""
    changed = after.tournaments.changed_since(before.tournaments)
    kept = [after.tournaments[key] for key in sorted(changed) if key in after.tournaments]
    names = read_texts(service.texts, [each.name for each in kept])
    for now in kept:
        was = before.tournaments.get(now.id) or PastTournament(now.id, now.name)
        facts = TournamentFacts(now.id, names[now.name], now.day, verified=False)
        service.facts.put_tournament(facts)
        for pairs in batches(sorted(was.pairs.keys() ^ now.pairs.keys())):
            _store_pairs(service, now, pairs)
        _store_results(service, was, now)


def _store_pairs(service: Service, tournament: PastTournament, numbers: Sequence[int]) -> None:
    pairs = [tournament.pairs[number] for number in numbers if number in tournament.pairs]
    names = read_texts(service.texts, [name for pair in pairs for name in pair.names])
    known = {ref: name for ref, name in names.items() if name != ERASED}
    players = [
        PlayerFacts(player, _pair_id(tournament, pair.number), ref, known.get(ref))
        for pair in sliced(pairs)
        for player, ref in zip(tournament.players(pair.number), pair.names, strict=True)
    ]
    among = [_pair_id(tournament, number) for number in numbers]
    service.facts.put_players(tournament.id, players, among)


def _store_results(service: Service, was: PastTournament, now: PastTournament) -> None:
    old, new = ({result.number: result for result in each.results} for each in (was, now))
    for numbers in batches(sorted(old.keys() ^ new.keys())):
        results = [_facts(now, new[number]) for number in sliced(numbers) if number in new]
        service.facts.put_results(now.id, results, [_result_id(now, number) for number in numbers])


def _facts(tournament: PastTournament, result: PastResult) -> ResultFacts:
    first, second = result.pairs
    return ResultFacts(
        id=_result_id(tournament, result.number),
        number=result.number,
        played_at=datetime.combine(result.day, _NOON),
        day=result.day,
        pairs=(_pair_id(tournament, first), _pair_id(tournament, second)),
        players=(tournament.players(first), tournament.players(second)),
        games=result.games,
        winner=int(result.games[1] > result.games[0]),
        walkover=result.walkover,
    )


def _pair_id(tournament: PastTournament, number: int) -> str:
    return f"{tournament.id}-p{number}"


def _result_id(tournament: PastTournament, number: int) -> str:
    return f"{tournament.id}-m{number}"
