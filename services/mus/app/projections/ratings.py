"""Compute an association's ratings from all of its results."""

from mus.app.core.service import Service
from mus.association.ratings.table import RatingTable, rated_wins
from mus.association.state import Association
from mus.store.ledger import Ledger


def store_ratings(service: Service, state: Association, ledger: Ledger) -> None:
    service.ratings.replace(state.id, RatingTable(rated_wins(ledger.each_result())))
