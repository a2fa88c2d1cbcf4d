"""Checks of uploaded files, for an app in this process."""

import threading

import msgspec
import pytest

from mus.app.history.checking import uploads
from mus.app.history.checking.orders import carry_out


@pytest.fixture
def without_a_child(monkeypatch):
    """Does the child's work in the check's own thread, which spares starting Python each time."""
    monkeypatch.setattr(
        uploads, "run_child", lambda order, *_: carry_out(msgspec.json.encode(order))
    )


def finish_checks():
    for thread in threading.enumerate():
        if thread.name == "check":
            thread.join()
