"""Compute an association's ratings from all of its results."""

from mus.app.core.service import Service
from mus.association.ratings.table import RatingTable, rated_wins
from mus.association.state import Association
from mus.store.ledger import Ledger


def store_ratings(service: Service, state: Association, ledger: Ledger) -> None:
    pace = service.right_of_way.giving_way
    wins = rated_wins(pace(ledger.each_result()))
    service.ratings.replace(state.id, RatingTable(wins, pace=pace))
