"""Mark work as a viewer's, which may use only a share of the connections to Postgres."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_viewing: ContextVar[bool] = ContextVar("viewing", default=False)


@contextmanager
def viewing(is_viewer: bool) -> Iterator[None]:
    before = _viewing.set(is_viewer)
    try:
        yield
    finally:
        _viewing.reset(before)


def stop_viewing() -> None:
    """Let the rest of this block queue with the writes."""
    _viewing.set(False)


def is_viewing() -> bool:
    return _viewing.get()
