"""Define, amend and remove seasons, and say which tournaments count towards them."""

from mus.association import commands as c
from mus.association import events as e
from mus.association.seasons.terms import ONE, Counting, Season
from mus.association.state import Association
from mus.rules.refusal import Conflict, NotFound

Events = list[e.AssociationEvent]


def define(state: Association, command: c.DefineSeason) -> Events:
    known = state.season(command.season) if command.season else None
    season_id = known.id if known else f"{state.id}-s{state.seasons_made + 1}"
    season = Season(season_id, command.name, command.points, command.best)
    return [] if season == known else [e.SeasonDefined(season)]


def count(state: Association, command: c.CountTournament) -> Events:
    if command.tournament not in state.tournaments:
        raise NotFound("tournament_not_found", "there is no such tournament")
    was, counting = state.countings.get(command.tournament), None
    if command.season:
        weight = command.weight or (was.weight if was else ONE)
        counting = Counting(state.season(command.season).id, weight)
    elif command.weight:
        raise no_season_to_weigh_in()
    return [] if counting == was else [e.TournamentCounted(command.tournament, counting)]


def no_season_to_weigh_in() -> Conflict:
    return Conflict("no_season", "only a tournament that counts towards a season has a weight")
