"""Narrow an assignment problem down to the cells that a cheapest solution can use.

It needs numpy, which most processes never load. So import it where it is used, and keep it out of
`formats/`, all of which is imported at the start. The libraries that solve this work in floating
point, which would round away the lesser costs.
"""

import numpy as np
from numpy.typing import NDArray

Costs = NDArray[np.int64]

_FAR = 2**62


def candidates(costs: Costs) -> list[tuple[int, int]]:
    """The rows and columns of the cells that cost no more than their prices, in a square table.

    An assignment is among the cheapest exactly if it uses only these cells.
    """
    prices = _column_prices(costs)
    reduced = costs - prices
    rows, columns = np.nonzero(reduced == reduced.min(axis=1, keepdims=True))
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def _column_prices(costs: Costs) -> Costs:
    """Prices at which each row can have a column of its own that is cheapest for it.

    This is the Hungarian method: each row in turn is given a column along a shortest path.
    """
    prices = np.zeros(len(costs), np.int64)
    holders: dict[int, int] = {}
    for row in range(len(costs)):
        _assign(row, costs, prices, holders)
    return prices


def _assign(row: int, costs: Costs, prices: Costs, holders: dict[int, int]) -> None:
    """Find the nearest free column, move the holders along the way, and adjust the prices."""
    distances = costs[row] - prices
    reached_from = np.full(len(costs), -1)
    is_open = np.ones(len(costs), bool)
    passed: dict[int, int] = {}
    while (column := int(distances.argmin())) in holders:
        passed[column] = distance = int(distances[column])
        distances[column], is_open[column] = _FAR, False
        onward = costs[holders[column]] - prices
        onward += distance - onward[column]
        nearer = (onward < distances) & is_open
        np.putmask(distances, nearer, onward)
        np.putmask(reached_from, nearer, column)
    nearest = int(distances[column])
    for each, distance in passed.items():
        prices[each] += distance - nearest
    while (before := int(reached_from[column])) >= 0:
        holders[column], column = holders[before], before
    holders[column] = row
