from msgspec import to_builtins

from mus.rules.outcome import Outcome
from mus.rules.series import wins
from mus.rules.text import Json, Reader
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views.pairs import pair_name, players_view


def fixture_view(state: Tournament, fixture: Fixture, read: Reader) -> Json:
    pairs = [state.pairs[pair] for pair in fixture.pairs]
    # A name put right after the match began is put right here too.
    known = {p.id: p for pair in pairs for p in (*pair.players, *pair.former_players)}
    return {
        "id": fixture.id,
        "number": fixture.number,
        "tournament": state.id,
        **schedule_view(fixture),
        "slot": fixture.slot,
        "status": fixture.status,
        "pairs": list(fixture.pairs),
        "names": [pair_name(pair, read) for pair in pairs],
        "players": players_view((known[player.id] for player in state.lineup(fixture)), read),
        "rules": to_builtins(fixture.rules),
        **outcome_view(fixture.outcome or fixture.provisional),
        **_vacas(fixture),
        "reports": _reports(fixture),
        "disputed": fixture.disputed,
        "corrections": fixture.corrections,
    }


def schedule_view(fixture: Fixture) -> Json:
    """What a match's own view shows of its fixture."""
    return {
        "stage": fixture.stage,
        "group": fixture.group,
        "round": fixture.round,
        "table": fixture.table,
        "scheduled_at": fixture.scheduled_at,
        "report": next(iter(_reports(fixture)), None),
    }


def outcome_view(outcome: Outcome | None) -> Json:
    outcome = outcome or Outcome(winner=None, games=(0, 0))
    return {
        "winner": outcome.winner,
        "games": list(outcome.games),
        "finished_games": None if outcome.stones is None else [*map(list, outcome.stones)],
        "finished_vacas": [*map(list, outcome.vacas)],
        "absent": list(outcome.absent),
    }


def _vacas(fixture: Fixture) -> Json:
    outcome, rules = fixture.outcome or fixture.provisional, fixture.rules
    if rules.vacas_to_win == 1:
        return {}
    return {"vacas": list(wins(outcome.vacas if outcome else (), rules.games_to_win))}


def _reports(fixture: Fixture) -> list[Json]:
    said = zip(fixture.pairs, fixture.reports, strict=True)
    return [{"pair": pair, **outcome_view(told)} for pair, told in said if told and fixture.live]
