"""Compute the rankings of an association's seasons from all of its final ranks."""

from typing import get_args

from mus.app.core.service import Service
from mus.association.seasons.ranking import Ranked, rank_season
from mus.association.state import Association
from mus.store.ledger import Ledger


def store_seasons(service: Service, state: Association, ledger: Ledger) -> None:
    service.seasons.keep_only(state.id, state.seasons)
    for season in state.seasons.values():
        weights = state.weights_in(season.id)
        for of in get_args(Ranked):
            lines = rank_season(season, weights, ledger.places, of)
            service.seasons.replace(state.id, season.id, of, lines)
