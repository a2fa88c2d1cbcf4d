"""Short stories that a clerk acts out. Between them they make every write in `kinds.py`."""

from functools import partial, update_wrapper
from inspect import getmembers, isfunction

from tests.chaos.errands import associations, book, draws, mirrors, pages, pairs, results, timing


def errands(peer):
    """Each takes a clerk. Without a `peer`, the API of a second server, nothing is mirrored."""
    own = _defined_in(associations, book, draws, pages, pairs, results, timing)
    mirrored = _defined_in(mirrors) if peer else []
    return [update_wrapper(partial(each, peer=peer), each) for each in mirrored] + own


def _defined_in(*modules):
    return [
        errand
        for module in modules
        for name, errand in getmembers(module, isfunction)
        if errand.__module__ == module.__name__ and not name.startswith("_")
    ]
