"""Short stories that a clerk acts out. Between them they make every write in `kinds.py`."""

from inspect import getmembers, isfunction

from tests.chaos.errands import associations, book, draws, pages, pairs, results, timing

ERRANDS = [
    errand
    for module in (associations, book, draws, pages, pairs, results, timing)
    for name, errand in getmembers(module, isfunction)
    if errand.__module__ == module.__name__ and not name.startswith("_")
]
