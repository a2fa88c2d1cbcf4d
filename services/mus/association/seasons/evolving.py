"""Apply the events of seasons to an association."""

from msgspec.structs import replace

from mus.association.seasons.terms import Counting, Season
from mus.association.state import Association


def with_season(state: Association, season: Season) -> Association:
    made = state.seasons_made + (season.id not in state.seasons)
    return replace(state, seasons={**state.seasons, season.id: season}, seasons_made=made)


def without_season(state: Association, season: str) -> Association:
    for tournament in state.weights_in(season):
        state = with_counting(state, tournament, None)
    return replace(state, seasons={key: it for key, it in state.seasons.items() if key != season})


def with_counting(state: Association, tournament: str, counting: Counting | None) -> Association:
    if counting:
        return replace(state, countings=state.countings.set(tournament, counting))
    if tournament in state.countings:
        return replace(state, countings=state.countings.delete(tournament))
    return state
